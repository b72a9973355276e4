/** What notes and plans such as HANDOFF.md say, for work whose task has no steps of its own. */
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { readHead } from '../../base/git/status';
import { clip } from '../../base/secrets/mask';
import { CachedAnswer } from '../../base/store/cache';
import { modifiedAt } from '../../base/store/glance';
import { findNotes } from '../../notes/find';
import type { Context } from '../../operation';
import type { Proposal } from '../../reconstruct/proposal';
import type { Task } from '../../task/tasks';
import { lastFinishedAt } from '../../task/vault';
import type { Work } from '../conversation/conversation';
import { type BriefEntry, type BriefPart, part } from '../sections/part';

/** A live session outranks a plan: a note that nobody has touched since the session began is left to `reconstruct`. */
export async function notesPart(
  context: Context,
  task: Task | undefined,
  work: Work | undefined,
): Promise<BriefPart[]> {
  const { project } = context;
  if (!project.isTrusted || task?.goal || task?.items.some(({ kind }) => kind === 'step')) return [];
  const since = Math.max(lastFinishedAt(project), Date.parse(work?.startedAt ?? '') || 0);
  const notes = (await findNotes(project))
    .map((path) => ({ path, at: modifiedAt(join(project.root, path)) }))
    .filter(({ at }) => at >= since);
  if (notes.length === 0) return [];
  const cache = new CachedAnswer<Proposal>(project, 'notes in the brief', [await readHead(project), since, notes]);
  const paths = notes.map(({ path }) => path);
  const { goal, constraints, steps, questions, sources } =
    cache.read() ??
    cache.keep(await (await import('../../reconstruct/propose')).proposeFromNotes(context, paths, since));
  const labelled = (label: string, quotes: { text: string }[], most: number): BriefEntry[] =>
    quotes.slice(0, most).map(({ text }) => ({ label, text }));
  const entries = [
    ...labelled(t`Goal`, goal ? [{ text: goal }] : [], 1),
    ...labelled(t`Constraint`, constraints, 2),
    ...labelled(t`Next`, steps, work ? 3 : 6),
    ...labelled(t`Open question`, questions, 1),
  ];
  const action = { command: 'leftoff reconstruct', fix: { operation: 'reconstruct', input: {} } };
  const all = entries.length > 0 ? [...entries, { text: t`See it all, and keep what is right`, action }] : [];
  const head = {
    id: 'notes',
    title: t`From ${clip(sources.join(', '), 120)}`,
    priority: 'next',
    essential: 5,
  } as const;
  return [part(head, all, (entry) => ({ ...entry, text: clip(entry.text, 200) }))];
}
