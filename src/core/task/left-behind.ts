/** Tells from the commits whether the work has moved on from a task that nobody finished. */

import { commitsSince } from '../base/git/changes';
import type { Commit } from '../base/git/history';
import { tryGit } from '../base/git/run';
import { groupBy } from '../base/group';
import type { Project } from '../base/project/project';
import { isCovered } from '../base/store/containment';
import { wordsOf } from '../text/words';
import { citedPaths } from './citations';
import type { NewItem } from './draft';
import { liveItems } from './item';
import { readStamp } from './records';
import type { Task } from './tasks';

/** Stems that any commit may have, numbers, and words of one or two letters. */
const UNTELLING = /^(?:add|fix|use|mak|feat|chor|test|updat|remov|chang|refactor|when|not|[a-z]{1,2}|\d+)$/;

/** Only a word's start counts, so that "authenticate" finds "authentication". Usual folders and endings say nothing. */
function termsOf(text: string): string[] {
  return [...wordsOf(text.replace(/\b(src|lib|app)\/|\.\w+\b/g, ' '))]
    .filter((word) => !UNTELLING.test(word))
    .map((word) => word.slice(0, 5));
}

/** Whether a text, with the files that it is about, shares a word or a file with the task. */
function kinshipWith(task: Task, ownFiles: string[] = []): (text: string, files: string[]) => boolean {
  const paths = [...task.items.flatMap((item) => citedPaths(item)), ...ownFiles];
  const terms = new Set(
    termsOf([task.goal, task.document.doneWhen.text, ...task.items.map(({ text }) => text)].join('\n')),
  );
  return (text, files) =>
    files.some((file) => paths.some((path) => isCovered(file, path))) ||
    termsOf(`${text} ${files.join(' ')}`).some((term) => terms.has(term));
}

/** The user's latest commits, if at least `least` of them have nothing in common with the task. */
export async function unrelatedCommits(
  project: Project,
  task: Task,
  { commits, least, files }: { commits: readonly Commit[]; least: number; files?: string[] },
): Promise<Commit[] | undefined> {
  if (commits.length < least) return undefined;
  const isAkin = kinshipWith(task, files);
  const isRelated = (commit: Commit): boolean => isAkin(commit.subject, commit.files);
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

async function commitsSinceLastItem(project: Project, { items, document, record }: Task): Promise<Commit[]> {
  const stamps = items.map(({ id }) => readStamp(document.meta, id)).filter((stamp) => stamp !== undefined);
  const [last] = stamps.sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  return (await commitsSince(project, last?.commit ?? record?.startCommit ?? '')) ?? [];
}

/** It had steps, and a commit has the file, or most of the words, of each one that is still open. */
async function seemsDone(project: Project, { items, record }: Task): Promise<boolean> {
  if (!items.some(({ kind }) => kind === 'step')) return false;
  const commits = (await commitsSince(project, record?.startCommit ?? '')) ?? [];
  return liveItems(items, 'step').every((step) => {
    const [paths, terms] = [citedPaths(step), termsOf(step.text)];
    return commits.some(({ subject, files }) => {
      const shared = termsOf(subject).filter((term) => terms.includes(term));
      return shared.length * 2 > terms.length || files.some((file) => paths.some((path) => isCovered(file, path)));
    });
  });
}

/** Of a task that has been idle for days. One other commit may be a detour, unless no step is left to come back to. */
export async function isLeftBehind(project: Project, task: Task): Promise<boolean> {
  const commits = await commitsSinceLastItem(project, task);
  const unrelated = await unrelatedCommits(project, task, { commits, least: 1 });
  return unrelated !== undefined && (unrelated.length > 1 || (await seemsDone(project, task)));
}

/** Of an idle task too: these items begin other work, which must not come under its goal and constraints. */
export async function isOtherWork(project: Project, task: Task, items: readonly NewItem[]): Promise<boolean> {
  const isAkin = kinshipWith(task);
  if (items.some(({ text, why = '', files = [] }) => isAkin(`${text} ${why}`, files))) return false;
  return seemsDone(project, task);
}
