import { t } from '@vscode/l10n';
import { readBranches } from '../../base/git/branches';
import { commitsSince } from '../../base/git/changes';
import { describeCommit } from '../../base/git/history';
import { findMerge } from '../../base/git/merged';
import { readStatus } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import { listSome } from '../../base/text';
import { unrelatedCommits } from '../../task/left-behind';
import { quoted } from '../../task/quoted';
import { readLeftBehind, type Task, titleOf } from '../../task/tasks';
import type { Finding, Situation } from '../finding';

const UNRELATED_COMMITS = 3;

export async function taskMaybeFinished({ project, tasks }: Situation): Promise<Finding[]> {
  const leftBehind = await readLeftBehind(project);
  const findings = tasks.all.map(async (task): Promise<Finding[]> => {
    const isActive = task === tasks.active;
    const isBehind = leftBehind.includes(task);
    const signs = [
      await branchEnded(project, task),
      isActive && allTicked(task),
      isBehind ? t`later work has left it behind` : isActive && (await movedOn(project, task)),
    ];
    const evidence = signs.filter((sign): sign is string => Boolean(sign));
    if (evidence.length === 0) return [];
    return [
      {
        code: 'task-maybe-finished',
        severity: 'info',
        message: t`The task ${quoted({ text: titleOf(task) })} may be finished: ${evidence.join(t`; `)}.`,
        path: task.path,
        line: task.document.goal.lines[0]?.number,
        evidence,
        basis: [task.id, signs.map(Boolean)].join(),
        // The brief has a line of its own for it.
        isRoutine: isBehind || undefined,
        fix: { title: t`Finish it`, operation: 'finish', input: isActive ? {} : { task: task.id } },
      },
    ];
  });
  return (await Promise.all(findings)).flat();
}

function allTicked({ items }: Task): string | false {
  const steps = items.filter(({ kind }) => kind === 'step');
  return steps.length > 0 && steps.every(({ done }) => done) && t`all its steps are ticked`;
}

async function branchEnded(project: Project, task: Task): Promise<string | undefined> {
  const [{ all, base }, status] = await Promise.all([readBranches(project), readStatus(project)]);
  if (!task.branch || !task.left || all.length === 0) return undefined;
  const branch = all.find(({ name, isRemote }) => name === task.branch && !isRemote);
  const isCurrent = status.branch === task.branch;
  if (!branch) {
    // A branch may have no commit yet, or a task from a handoff may wait for its first checkout.
    const isAwaited = isCurrent || (task.record?.handoff && all.some(({ name }) => name.endsWith(`/${task.branch}`)));
    // One that was left before its first commit has never existed.
    return isAwaited || !task.left.commit ? undefined : t`its branch ${task.branch} is gone`;
  }
  // A new task on a branch that was merged before has not been merged itself.
  const isUnmoved = branch.commit === task.record?.startCommit;
  if (isUnmoved && branch.commit === base?.commit && isCurrent) return undefined;
  const merge = await findMerge(project, branch);
  if (merge?.how === 'merged') return t`its branch ${branch.name} was merged into ${merge.into}`;
  if (merge?.how === 'squashed') return t`its branch ${branch.name} was squashed and merged into ${merge.into}`;
  if (merge) return t`its branch ${branch.name} was rebased and merged into ${merge.into}`;
  const isDeletedUpstream = isCurrent && status.upstream && status.upstream.ahead === undefined;
  return isDeletedUpstream ? t`its branch ${branch.name} is gone from the remote` : undefined;
}

/** The user's latest commits share neither a file nor a word with the task. */
async function movedOn(project: Project, task: Task): Promise<string | undefined> {
  const commits = task.goal && task.left?.commit ? await commitsSince(project, task.left.commit) : undefined;
  const files = task.left?.files?.map(([path]) => path);
  const unrelated = commits && (await unrelatedCommits(project, task, { commits, least: UNRELATED_COMMITS, files }));
  return unrelated && t`later commits are about something else (${listSome(unrelated.map(describeCommit), 3)})`;
}
