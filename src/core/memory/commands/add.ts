import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import type { Project } from '../../base/project/project';
import { transact } from '../../base/store/transaction';
import type { Context, Outcome } from '../../operation';
import type { FullFragment } from '../entries';
import { splitList } from '../header';
import { addressOf } from '../names';
import type { Listing } from '../outline';
import { leftOutAmong, parseLink, parseReference, resolveReference } from '../references';
import { similarFragments } from '../similar';
import { fragmentFilesBefore, readCard } from '../store';
import { addFragmentIn, type NewFragment } from '../write';
import { marked } from './describe';
import { bodyFrom, docsFrom } from './input';

interface AddInput extends Omit<NewFragment, 'body' | 'links' | 'relatedDocs' | 'anchors'> {
  body?: string;
  bodyFile?: string;
  docs?: string | string[];
  links?: string;
}

interface Added {
  id: string;
  topic: string;
  path: string;
  similar: { topic: string; id: string; title: string; status: string }[];
}

export async function addToMemory(input: AddInput, context: Context): Promise<Outcome<Added>> {
  const body = bodyFrom(context, input.body, input.bodyFile);
  if (!body) throw new LeftoffError('bad-input', t`The fragment has no body. Give --body or --body-file.`);
  const lists = { links: splitList(input.links), relatedDocs: docsFrom(context, input.docs) };
  const { project } = context;
  const { added, listing } = await transact(project, (transaction) => {
    const planned = addFragmentIn(context, transaction, { ...input, ...lists, body });
    const folder = posix.dirname(planned.path);
    return { added: planned, listing: [folder, fragmentFilesBefore(project, transaction, folder)] as Listing };
  });
  const similar = similarFragments(project, added.title, listing).map(({ topic, id, title, status }) => ({
    topic,
    id,
    title,
    status,
  }));
  const lines = [t`Added ${addressOf(added)} in ${added.path}.`, ...deadEnds(project, added)];
  if (readCard(project, listing[0]).status === 'archived') lines.push(t`Note: the topic ${added.topic} is archived.`);
  if (similar.length > 0) {
    lines.push(t`Warning: these have a similar title. If one says the same, link or supersede it.`);
    lines.push(...similar.map((other) => marked(`- ${addressOf(other)}: ${other.title}`, other.status)));
  }
  return { data: { id: added.id, topic: added.topic, path: added.path, similar }, text: lines.join('\n') };
}

/** They are kept, because their targets may be yet to come. */
function deadEnds(project: Project, { links, relatedDocs, topic }: FullFragment): string[] {
  const absent = relatedDocs.filter((doc) => resolveReference(project, parseReference(doc)).kind === 'missing');
  const leftOut = leftOutAmong(project, absent);
  return [
    ...links.filter((link) => resolveReference(project, parseLink(link), topic).kind === 'missing'),
    ...absent.filter((doc) => !leftOut.has(doc)),
  ].map((reference) => t`Note: ${reference} leads nowhere yet.`);
}
