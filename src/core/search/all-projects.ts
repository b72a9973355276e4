import { attempt } from '../base/attempt';
import { listingOf } from '../base/store/marks';
import { readText } from '../base/store/read';
import type { Scope } from '../facts/store/scope';
import { scopeOf } from '../facts/store/scope';
import { shelfPaths } from '../facts/store/shelves';
import type { Context } from '../operation';
import type { Item } from '../task/item';
import { type Found, findHits, foundIn, type Question } from './hits';
import { factIndexFolder } from './index/folder';
import { withIndex } from './index/open';
import type { Hit, Source } from './model';
import { UNKNOWN_LINE } from './model';

/** The facts have one index for all projects. Its scores and this project's cannot be compared, so the two take turns. */
export async function findInAllProjects(question: Question, context: Context): Promise<Found> {
  const scope = scopeOf(context);
  const here = await findHits(question, context);
  // Room for those that turn out to be this project's hits again.
  const wider = { ...question, limit: question.limit + here.hits.length };
  const all = await withIndex(factIndexFolder(scope.only), {
    find: () => factSources(scope),
    scope: context,
    use: (corpus) => foundIn(corpus, wider, context.now),
  });
  const known = new Set(here.hits.map(({ id }) => id));
  const facts = all.hits.filter(({ id }) => !known.has(id));
  const inTurns = Array.from({ length: question.limit }, (_, rank) => [here.hits[rank] ?? [], facts[rank] ?? []]);
  const hits = inTurns.flat(2).slice(0, question.limit);
  return { hits: await withLines(hits), problems: [...here.problems, ...all.problems, ...scope.notes] };
}

/** An open task's lines shift with each save, so only those of hits are looked up. */
async function withLines(hits: Hit[]): Promise<Hit[]> {
  const inTasks = hits.filter(({ kind, line }) => kind === 'fact' && line === UNKNOWN_LINE);
  if (!inTasks[0]) return hits;
  const { parseTask } = await import('../task/format/document');
  // A fact outlives its project's files.
  const itemsIn = (path: string): Item[] => attempt(() => parseTask(readText(path) ?? '').items) ?? [];
  const items = new Map([...new Set(inTasks.map(({ path }) => path))].map((path) => [path, itemsIn(path)]));
  for (const hit of inTasks) hit.line = items.get(hit.path)?.find(({ id }) => id === hit.id)?.line ?? 1;
  return hits;
}

/** Which version of a fact counts depends on all the store's files, so they are one source. */
async function factSources(scope: Scope): Promise<Source[]> {
  const files = shelfPaths();
  const { version } = listingOf(files);
  const split = async () => (await import('./readers/fact-store')).factParts(scope);
  return files[0] ? [{ kind: 'fact', key: 'all', version, split }] : [];
}
