import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { transact } from '../../base/store/transaction';
import type { Context, Outcome } from '../../operation';
import { placeFinder } from '../citations/places';
import { refreshIndex } from '../index-file';
import { addressOf, typeNamed } from '../names';
import { requireFragment } from '../store';
import { addLink, changeHeader, planFragment } from '../write';
import { marked } from './describe';
import { bodyFrom } from './input';
import { fragmentAt } from './link';

interface SupersedeInput {
  topic: string;
  id: string;
  by?: string;
  newId?: string;
  newTitle?: string;
  newBody?: string;
  newBodyFile?: string;
  newBy?: string;
  /** In place of the old fragment's type and references. */
  newType?: string;
  newDocs?: string[];
  undo?: boolean;
}

interface Superseded {
  id: string;
  topic: string;
  /** The successor as `<topic>/<id>`, and its file. */
  by?: string;
  path?: string;
}

export async function supersedeFragment(input: SupersedeInput, context: Context): Promise<Outcome<Superseded>> {
  const { project } = context;
  const { by, newId, newTitle: title } = input;
  const body = bodyFrom(context, input.newBody, input.newBodyFile);
  if (input.undo) {
    if (by || newId || title || body) throw new LeftoffError('bad-input', t`--undo takes no successor.`);
    return reinstate(input, context);
  }
  if ((newId || title || body) && !(title && body)) {
    throw new LeftoffError('bad-input', t`A new fragment needs --new-title, and --new-body or --new-body-file.`);
  }
  return transact(project, async (transaction) => {
    const old = requireFragment(project, input.topic, input.id);
    const { id, topic } = old;
    const inherited = title && !input.newDocs ? await placeFinder(project)(old) : undefined;
    const successor = title
      ? planFragment(context, transaction, {
          topic,
          type: input.newType ?? typeNamed(old.type) ?? 'state',
          id: newId,
          title,
          body,
          by: input.newBy ?? old.createdBy,
          links: [addressOf(old)],
          relatedDocs: inherited?.map(({ now }) => now) ?? input.newDocs,
          anchors: inherited?.flatMap(({ anchors }) => anchors),
        })
      : by
        ? fragmentAt(project, by.includes('/') ? by : `${topic}/${by}`)
        : undefined;
    if (successor?.path === old.path) throw new LeftoffError('bad-input', t`${addressOf(old)} cannot replace itself.`);
    changeHeader(transaction, old.path, { status: 'superseded' });
    if (successor) addLink(transaction, old, successor);
    refreshIndex(project, transaction, posix.dirname(old.path));
    const text = successor
      ? t`${addressOf(old)} is superseded by ${marked(addressOf(successor), successor.status)}.`
      : t`${addressOf(old)} is superseded.`;
    return { data: { id, topic, by: successor && addressOf(successor), path: successor?.path }, text };
  });
}

/** A successor stays in force and linked, as it may have been built on since. */
function reinstate({ topic, id }: SupersedeInput, { project }: Context): Promise<Outcome<Superseded>> {
  return transact(project, (transaction) => {
    const old = requireFragment(project, topic, id);
    if (old.status !== 'superseded') throw new LeftoffError('bad-input', t`${addressOf(old)} is not superseded.`);
    changeHeader(transaction, old.path, { status: 'active' });
    refreshIndex(project, transaction, posix.dirname(old.path));
    return { data: { id: old.id, topic: old.topic }, text: t`${addressOf(old)} is in force again.` };
  });
}
