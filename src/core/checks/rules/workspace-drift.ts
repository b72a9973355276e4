/** What was lost, and how branch, commits and uncommitted files differ from the leave point. */

import { t } from '@vscode/l10n';
import { readBranches } from '../../base/git/branches';
import { commitsDroppedSince, commitsSince, MAX_COMMITS, newCommitsSince } from '../../base/git/changes';
import { type Commit, describeCommit, shortId } from '../../base/git/history';
import { type GitStatus, readStatus } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import { count, listSome, shellWord } from '../../base/text';
import { leavePointOf } from '../../task/leave-point';
import { quoted } from '../../task/quoted';
import { belongsOn, titleOf } from '../../task/tasks';
import type { Finding, Situation } from '../finding';
import { fileDrift } from './file-drift';
import { lostWork } from './lost-work';

const DRIFT = { code: 'workspace-drift', severity: 'info' } as const;

export async function workspaceDrift(situation: Situation): Promise<Finding[]> {
  const losses = lostWork(situation.project);
  return (await Promise.all([losses, driftSinceLeaving(situation, losses)])).flat();
}

async function driftSinceLeaving({ project, tasks }: Situation, losses: Promise<Finding[]>): Promise<Finding[]> {
  const task = tasks.active ?? tasks.all[0];
  const left = task && leavePointOf(project, task);
  // Git answers side by side.
  if (tasks.active && left?.commit) void commitsSince(project, left.commit);
  const status = await readStatus(project);
  if (!task || !left || !status.isKnown) return [];
  const now = status.branch ?? t`a detached HEAD at ${shortId(status.commit ?? '')}`;
  if (!tasks.active) {
    if (belongsOn(task, status)) return [];
    const exists = (await readBranches(project)).all.some(({ name }) => name === task.branch);
    return [
      {
        ...DRIFT,
        message: t`The task ${quoted({ text: titleOf(task) })} was left on ${task.branch ?? ''}, and you are on ${now}.`,
        path: task.path,
        basis: [task.branch, status.branch].join(),
        command: exists ? `git switch ${shellWord(task.branch ?? '')}` : undefined,
        fix: { title: t`Bring the task to this branch`, operation: 'switchTask', input: { id: task.id } },
        isRoutine: true,
      },
    ];
  }
  const isElsewhere = Boolean(left.branch) && left.branch !== status.branch;
  const message = t`You left on ${left.branch ?? ''}, and are now on ${now}.`;
  // Of a task that came along, the brief says that instead.
  const findings: Finding[] =
    isElsewhere && !task.cameAlong ? [{ ...DRIFT, message, basis: [left.branch, status.branch].join() }] : [];
  // A file that Leftoff never saved may name no commit; a leave point without one lies before the first.
  if (!left.commit && !left.files) return findings;
  const commits = await commitsSince(project, left.commit ?? '');
  // Whoever follows a handoff to its branch has not drifted, and the author's commits are no news.
  const origin = task.record?.handoffOrigin;
  const hasArrived =
    isElsewhere && origin?.branch === status.branch && commits?.some(({ id }) => id === origin?.commit);
  findings.push(...(await historyDrift(project, left.commit, commits, status, isElsewhere)));
  const told = new Set((await losses).flatMap(({ evidence = [] }) => evidence));
  const untold = left.files?.filter(([path]) => !told.has(path));
  const files = untold ? await fileDrift(project, { ...left, files: untold }, commits ?? [], status) : [];
  return hasArrived ? files : [...findings, ...files];
}

async function historyDrift(
  project: Project,
  leftCommit: string | undefined,
  commits: Commit[] | undefined,
  status: GitStatus,
  isElsewhere: boolean,
): Promise<Finding[]> {
  if (leftCommit && status.commit?.startsWith(leftCommit)) return [];
  if (!commits) {
    const message = t`The commit that you left at, ${shortId(leftCommit ?? '')}, is not in this repository.`;
    return [{ ...DRIFT, message, basis: leftCommit }];
  }
  const dropped = isElsewhere ? [] : await commitsDroppedSince(project, leftCommit ?? '');
  const added = await newCommitsSince(project, leftCommit ?? '');
  const findings = dropped.length > 0 ? [rewrittenHistory(dropped, commits, status)] : [];
  if (added.length === 0) return findings;
  const files = [...new Set(added.flatMap((commit) => commit.files))];
  const amount =
    commits.length === MAX_COMMITS ? t`At least ${MAX_COMMITS} new commits` : count(added.length, 'new commit');
  const evidence = added.map(describeCommit);
  const touched = files.length > 0 ? t` They changed ${listSome(files, 6)}.` : '';
  const message = t`${amount} since you left: ${listSome(evidence, 4)}.${touched}`;
  return [...findings, { ...DRIFT, message, evidence: [...evidence, ...files] }];
}

function rewrittenHistory(dropped: Commit[], commits: Commit[], status: GitStatus): Finding {
  const subjects = new Set(commits.map(({ subject }) => subject));
  const dirty = new Set(status.files.map(({ path }) => path));
  // A squash or an amend keeps the author and some of the files, and a soft reset leaves them uncommitted.
  const livesOn = ({ subject, parents, author, files }: Commit): boolean =>
    subjects.has(subject) ||
    parents.length > 1 ||
    files.every((file) => dirty.has(file)) ||
    commits.some((commit) => commit.author === author && files.some((file) => commit.files.includes(file)));
  const missing = dropped.filter((commit) => !livesOn(commit));
  const evidence = (missing.length > 0 ? missing : dropped).map(describeCommit);
  if (missing.length === 0) {
    return {
      ...DRIFT,
      message: t`The history was rebased, amended or reset, and the work of these commits is now in others or uncommitted: ${listSome(evidence, 3)}.`,
      evidence,
    };
  }
  const tip = shortId(dropped[0]?.id ?? '');
  return {
    ...DRIFT,
    severity: 'warning',
    message: t`The history was reset or rebased, and lost ${count(missing.length, 'commit')} that you had: ${listSome(evidence, 3)}.`,
    evidence,
    command: `git branch rescued-${tip} ${tip}`,
  };
}
