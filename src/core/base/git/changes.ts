import { memoized } from '../memoized';
import { oncePerProject, type Project } from '../project/project';
import { type Commit, changesFrom, isCommitId, readCommits, type TreeChange } from './history';
import { askAboutHistory } from './remembered';
import { splitRecords } from './run';
import { readHead } from './status';
import { EXACT_RENAMES } from './trees';

export const MAX_COMMITS = 100;

function oncePerCommit<T>(
  query: (project: Project, commit: string) => Promise<T>,
): (project: Project, commit: string) => Promise<T> {
  const queryIn = oncePerProject(async (project) => memoized((commit) => query(project, commit)));
  return async (project, commit) => (await queryIn(project))(commit);
}

/** What HEAD has and `commit` has not, with files, newest first. An empty `commit` is the time before the first one. */
export const commitsSince = oncePerCommit(async (project, commit): Promise<Commit[] | undefined> => {
  const head = (await readHead(project)).commit;
  if (!head || (commit && head.startsWith(commit))) return [];
  if (commit && !isCommitId(commit)) return undefined;
  return readCommits(project, [commit ? `${commit}..HEAD` : 'HEAD'], { most: MAX_COMMITS, withFiles: true });
});

/** How HEAD's files differ from those of `commit`. Nothing if git does not know it. */
export const changesSince = oncePerCommit(async (project, commit): Promise<TreeChange[] | undefined> => {
  if ((await readHead(project)).commit === commit) return [];
  if (!project.git || !isCommitId(commit)) return undefined;
  const compare = (renames: string): Promise<string | undefined> =>
    askAboutHistory(project, ['diff-tree', '-r', '-z', '--name-status', renames, commit, 'HEAD', '--']);
  const output = (await compare('-M')) ?? (await compare(EXACT_RENAMES));
  return output === undefined ? undefined : changesFrom(splitRecords(output));
});

/** What `commit` had and HEAD has not: nothing, unless the history was rewritten. */
export const commitsDroppedSince = oncePerCommit(async (project, commit): Promise<Commit[]> => {
  const [head, added] = await Promise.all([readHead(project), commitsSince(project, commit)]);
  const isAncestor =
    head.commit?.startsWith(commit) || added?.some(({ parents }) => parents.some((id) => id.startsWith(commit)));
  if (!added || isAncestor || !isCommitId(commit)) return [];
  return (await readCommits(project, [`HEAD..${commit}`], { withFiles: true })) ?? [];
});

/** The commits since `commit`, without those that a rebase has merely made again. */
export async function newCommitsSince(project: Project, commit: string): Promise<Commit[]> {
  const subjects = new Set((await commitsDroppedSince(project, commit)).map(({ subject }) => subject));
  return (await commitsSince(project, commit))?.filter(({ subject }) => !subjects.has(subject)) ?? [];
}
