/** The commits that a task has made. */
import { t } from '@vscode/l10n';
import { copiesOf, forkPoint, readBranches, withoutRemote } from '../base/git/branches';
import { type Commit, isCommitId, readCommits, shortId } from '../base/git/history';
import { isShallow } from '../base/git/layout';
import { askAboutHistory } from '../base/git/remembered';
import { splitRecords } from '../base/git/run';
import { readHead } from '../base/git/status';
import type { Project } from '../base/project/project';
import { belongsOn, type Task } from './tasks';

export const MAX_COMMITS = 200;

export interface History {
  /** The base branch, or the commit at which the task began. */
  since: string;
  /** Oldest first. */
  commits: Commit[];
  hasEarlier: boolean;
  files: { path: string; insertions?: number; deletions?: number }[];
  insertions: number;
  deletions: number;
  /** The first thing that the clone cannot tell, as Leftoff fetches nothing. Each implies those after it. */
  unknown?: 'commits' | 'files' | 'lines';
}

export function describeUnknown({ unknown, since }: History): string | undefined {
  if (unknown === 'commits')
    return t`Commits and files were not checked: this shallow clone does not reach back to ${since}.`;
  if (unknown === 'files') return t`The changed files were not checked: this clone lacks the older folders.`;
  return unknown && t`Lines were not counted: this clone lacks the older versions of the files.`;
}

/** For a shallow clone that ends before the work began. */
export function cutOffHistory(since: string): History {
  return { since, commits: [], hasEarlier: false, files: [], insertions: 0, deletions: 0, unknown: 'commits' };
}

/** Nothing without commits, or where nothing says at which one the task began. */
export async function readHistory(project: Project, task: Task): Promise<History | undefined> {
  const [head, { all, base }] = await Promise.all([readHead(project), readBranches(project)]);
  const tip = belongsOn(task, head) ? head.commit : all.find(({ name }) => name === task.branch)?.commit;
  if (!tip) return undefined;
  const baseName = base && withoutRemote(base);
  const isOnBase = (belongsOn(task, head) ? head.branch : task.branch) === baseName;
  const fork = isOnBase ? undefined : await forkPoint(project, tip, copiesOf(all, baseName));
  const { startCommit } = task.record ?? {};
  const usesFork = fork && (fork !== tip || !startCommit);
  const from = usesFork ? fork : isCommitId(startCommit) && (await forkPoint(project, tip, [{ commit: startCommit }]));
  if (from) return historyBetween(project, from, tip, usesFork && base ? base.name : shortId(from));
  const since = isCommitId(startCommit) ? shortId(startCommit) : !isOnBase && base?.name;
  return since && isShallow(project.git) ? cutOffHistory(since) : undefined;
}

export async function historyBetween(project: Project, from: string, tip: string, since: string): Promise<History> {
  const compare = (form: string): Promise<string | undefined> =>
    askAboutHistory(project, ['diff-tree', '-r', '-z', form, from, tip, '--']);
  const [counts, commits = []] = await Promise.all([
    compare('--numstat'),
    readCommits(project, [`${from}..${tip}`], { most: MAX_COMMITS + 1 }),
  ]);
  const listing = commits.length > 0 ? (counts ?? (await compare('--name-only'))) : '';
  const files = splitRecords(listing).map((record): History['files'][number] => {
    if (counts === undefined) return { path: record };
    const [added, removed, ...name] = record.split('\t');
    // A binary file has dashes for its counts.
    return { path: name.join('\t'), ...(added !== '-' && { insertions: Number(added), deletions: Number(removed) }) };
  });
  return {
    since,
    commits: commits.slice(0, MAX_COMMITS).reverse(),
    hasEarlier: commits.length > MAX_COMMITS,
    files,
    insertions: files.reduce((sum, { insertions = 0 }) => sum + insertions, 0),
    deletions: files.reduce((sum, { deletions = 0 }) => sum + deletions, 0),
    unknown: listing === undefined ? 'files' : listing && counts === undefined ? 'lines' : undefined,
  };
}
