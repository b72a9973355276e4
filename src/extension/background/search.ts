/** What the search pick asks of the core, beside the operation itself. */
import { basename } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../core/base/errors';
import { maskSecrets } from '../../core/base/secrets/mask';
import { readBytes, sizeOf } from '../../core/base/store/append';
import { describeFacts } from '../../core/facts/commands/describe';
import { factsWithId } from '../../core/facts/commands/manage';
import type { Context } from '../../core/operation';
import { withCorpus } from '../../core/search/index/open';
import type { Hit } from '../../core/search/model';
import { renderSession } from '../../core/transcripts/commands/render';
import { findTranscripts } from '../../core/transcripts/find';
import { readSession } from '../../core/transcripts/read';

export interface Facets {
  agent: string[];
  branch: string[];
}

interface Page {
  /** Its extension chooses the language. */
  name: string;
  text: string;
  /** Of the hit, from 1. */
  line: number;
}

/** Brings the index up to date, and says what there is to filter by. */
export function prepareSearch(context: Context): Promise<Facets> {
  return withCorpus(context.project, context, ({ segments }) => {
    const facets = segments.flatMap(({ segment }) => segment.root.facets);
    const names = (place: 0 | 1): string[] => [...new Set(facets.map((facet) => facet[place]))].filter(Boolean).sort();
    return { agent: names(0), branch: names(1) };
  });
}

/** For a hit that is in no file of the work tree. */
export async function readHitPage(context: Context, hit: Hit): Promise<Page> {
  if (hit.kind === 'session') return sessionPage(context, hit);
  if (hit.kind === 'fact') return factPage(hit);
  const text = maskSecrets(readBytes(hit.path, 0, sizeOf(hit.path)).toString());
  return { name: basename(hit.path), text, line: hit.line };
}

/** Its task may be finished, or on another machine. */
function factPage({ id }: Hit): Page {
  return { name: `${t`Fact`}.txt`, text: maskSecrets(describeFacts(factsWithId(id ?? ''))), line: 1 };
}

async function sessionPage({ project }: Context, hit: Hit): Promise<Page> {
  const transcript = (await findTranscripts(project)).find(
    ({ id, agent }) => id === hit.session && agent === hit.agent,
  );
  if (!transcript) throw new LeftoffError('bad-input', t`The transcript ${hit.path} is gone.`);
  const { text, line } = renderSession(await readSession(project, transcript), hit.line);
  // A hit that is in no turn is among the commits, pull requests or changed files, at the top.
  const start = hit.role ? line : 1;
  const [from, to] = hit.highlights[0] ?? [0, 0];
  const match = hit.snippet.slice(from, to);
  const found = text.split('\n').findIndex((shown, index) => index >= start && shown && shown.includes(match));
  const name = `${t`Session`} ${transcript.id.slice(0, 8).replace(/\W/g, '-')}.md`;
  return { name, text, line: found < 0 ? start : found + 1 };
}
