/** Tells from the commits whether the work has moved on from a task that nobody finished. */

import { commitsSince } from '../base/git/changes';
import type { Commit } from '../base/git/history';
import { tryGit } from '../base/git/run';
import { groupBy } from '../base/group';
import type { Project } from '../base/project/project';
import { isCovered } from '../base/store/containment';
import { wordsOf } from '../text/words';
import { citedPaths } from './citations';
import { liveItems } from './item';
import { readStamp } from './records';
import type { Task } from './tasks';

/** Stems that any commit may have, numbers, and words of one or two letters. */
const UNTELLING = /^(?:add|fix|use|mak|feat|chor|test|updat|remov|chang|refactor|when|not|[a-z]{1,2}|\d+)$/;

/** Only a word's start counts, so that "authenticate" finds "authentication". */
function termsOf(text: string): string[] {
  return [...wordsOf(text)].filter((word) => !UNTELLING.test(word)).map((word) => word.slice(0, 5));
}

/** The user's latest commits, if at least `least` of them share neither a word with the task nor one of its files. */
export async function unrelatedCommits(
  project: Project,
  task: Task,
  { commits, least, files = [] }: { commits: readonly Commit[]; least: number; files?: string[] },
): Promise<Commit[] | undefined> {
  if (commits.length < least) return undefined;
  const paths = [...task.items.flatMap((item) => citedPaths(item)), ...files];
  const terms = new Set(
    termsOf([task.goal, task.document.doneWhen.text, ...task.items.map(({ text }) => text)].join('\n')),
  );
  const isRelated = ({ subject, files }: Commit): boolean =>
    files.some((file) => paths.some((path) => isCovered(file, path))) ||
    termsOf(`${subject} ${files.join(' ').replace(/\b(src|lib|app)\/|\.\w+\b/g, ' ')}`).some((term) => terms.has(term));
  const byAuthor = groupBy(
    commits.filter(({ parents }) => parents.length < 2),
    ({ author }) => author,
  );
  const runs = [...byAuthor.values()].flatMap((own) => {
    const lastRelated = own.findIndex(isRelated);
    const run = own.slice(0, lastRelated < 0 ? undefined : lastRelated);
    return run.length >= least ? [run] : [];
  });
  if (runs.length === 0) return undefined;
  // What a pull brought in is other people's work.
  const user = (await tryGit(project.root, ['var', 'GIT_AUTHOR_IDENT']))?.replace(/ <.*/s, '');
  return runs.find(([latest]) => !user || latest?.author === user);
}

/** Of a task that has been idle for days. One other commit may be a detour, unless no step is left to come back to. */
export async function isLeftBehind(project: Project, task: Task): Promise<boolean> {
  const stamps = task.items.map(({ id }) => readStamp(task.document.meta, id)).filter((stamp) => stamp !== undefined);
  const lastWritten = stamps.sort((a, b) => Date.parse(b.at) - Date.parse(a.at))[0];
  const commits = (await commitsSince(project, lastWritten?.commit ?? task.record?.startCommit ?? '')) ?? [];
  const committed = commits.flatMap(({ files }) => files);
  const isCommitted = (path: string): boolean => committed.some((file) => isCovered(file, path));
  const hasSteps = task.items.some(({ kind }) => kind === 'step');
  const seemsDone = hasSteps && liveItems(task.items, 'step').every((step) => citedPaths(step).some(isCommitted));
  return Boolean(await unrelatedCommits(project, task, { commits, least: seemsDone ? 1 : 2 }));
}
