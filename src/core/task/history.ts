/** The commits that a task has made. */
import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { copiesOf, forkPoint, readBranches, withoutRemote } from '../base/git/branches';
import { type Commit, isCommitId, readCommits, shortId } from '../base/git/history';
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
  return from ? historyBetween(project, from, tip, usesFork && base ? base.name : shortId(from)) : undefined;
}

export async function historyBetween(project: Project, from: string, tip: string, since: string): Promise<History> {
  const [counts, commits = []] = await Promise.all([
    askAboutHistory(project, ['diff-tree', '-r', '-z', '--numstat', from, tip, '--']),
    readCommits(project, [`${from}..${tip}`], { most: MAX_COMMITS + 1 }),
  ]);
  if (counts === undefined && commits.length > 0)
    throw new LeftoffError('failed', t`Git cannot compare ${shortId(from)} with ${shortId(tip)}.`);
  const files = splitRecords(commits.length > 0 ? counts : '').map((record) => {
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
  };
}
