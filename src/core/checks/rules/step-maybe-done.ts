import { t } from '@vscode/l10n';
import { newCommitsSince } from '../../base/git/changes';
import { type Commit, describeCommit } from '../../base/git/history';
import { readHead } from '../../base/git/status';
import { MISSING } from '../../base/project/fingerprint';
import type { Project } from '../../base/project/project';
import { isCovered } from '../../base/store/containment';
import { listSome } from '../../base/text';
import { citedPaths } from '../../task/citations';
import { liveItems } from '../../task/item';
import { savedLeavePoint } from '../../task/leave-point';
import { quoted } from '../../task/quoted';
import { readStamp } from '../../task/records';
import { readLeftBehind, type Task } from '../../task/tasks';
import type { Finding, Situation } from '../finding';

/** Each costs a git process. */
const MOST_LEFT_BEHIND = 3;

/** A suggestion only: a commit in a step's file may be half of the step. */
export async function stepMaybeDone({ project, tasks: { active } }: Situation): Promise<Finding[]> {
  const [{ branch }, leftBehind] = await Promise.all([readHead(project), readLeftBehind(project)]);
  // In the middle of a rebase, HEAD has the base's commits and lacks the task's own.
  const tasks = branch ? [...(active ? [active] : []), ...leftBehind.slice(0, MOST_LEFT_BEHIND)] : [];
  return (await Promise.all(tasks.map((task) => stepsOf(project, task, task === active)))).flat();
}

async function stepsOf(project: Project, task: Task, isActive: boolean): Promise<Finding[]> {
  const steps = liveItems(task.items, 'step').filter((step) => citedPaths(step).length > 0);
  const left = savedLeavePoint(project, task);
  if (steps.length === 0 || !(left?.commit || left?.files)) return [];
  const stamps = steps.map(({ id }) => readStamp(task.document.meta, id));
  // A file that a step waited for stays made, however often the leave point has moved since.
  const earliest = stamps
    .filter((stamp) => stamp !== undefined)
    .filter(({ files }) => !isActive || files?.some(([, print]) => print === MISSING))
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))[0]?.commit;
  const [sinceLeaving, sinceEarliest] = await Promise.all([
    newCommitsSince(project, left.commit ?? ''),
    earliest ? newCommitsSince(project, earliest) : [],
  ]);
  return steps.flatMap((step, index) => {
    const paths = citedPaths(step);
    const isCited = (file: string): boolean => paths.some((path) => isCovered(file, path));
    const afterStep = (commits: Commit[]): Commit[] => {
      const recordedAt = commits.findIndex(({ id }) => id === stamps[index]?.commit);
      return commits.slice(0, recordedAt < 0 ? undefined : recordedAt);
    };
    const changed = afterStep(sinceLeaving).filter(({ files }) => files.some(isCited));
    const made = afterStep(sinceEarliest).filter(({ changes }) =>
      changes.some(({ path, change }) => isCited(path) && (change === 'added' || !isActive)),
    );
    const evidence = [...new Set([...changed, ...made].map(describeCommit))];
    if (evidence.length === 0) return [];
    return {
      code: 'step-maybe-done',
      severity: 'info',
      message: t`The step ${quoted(step)} may be done: its files changed in ${listSome(evidence, 2)}.`,
      path: task.path,
      isRoutine: !isActive || undefined,
      line: step.line,
      item: step.id,
      evidence,
      fix: { title: t`Tick the step`, operation: 'tickStep', input: { id: step.id } },
    };
  });
}
