import { t } from '@vscode/l10n';
import { newCommitsSince } from '../../base/git/changes';
import { describeCommit } from '../../base/git/history';
import { readHead } from '../../base/git/status';
import { isCovered } from '../../base/store/containment';
import { listSome } from '../../base/text';
import { citedPaths } from '../../task/citations';
import { liveItems } from '../../task/item';
import { savedLeavePoint } from '../../task/leave-point';
import { quoted } from '../../task/quoted';
import { readStamp } from '../../task/records';
import type { Finding, Situation } from '../finding';

/** A suggestion only: a commit in a step's file may be half of the step. */
export async function stepMaybeDone({ project, tasks: { active } }: Situation): Promise<Finding[]> {
  const left = active && savedLeavePoint(project, active);
  // In the middle of a rebase, HEAD has the base's commits and lacks the task's own.
  const isSettled = (left?.commit || left?.files) && (await readHead(project)).branch;
  const commits = isSettled ? await newCommitsSince(project, left.commit ?? '') : [];
  if (!active || !commits?.length) return [];
  return liveItems(active.items, 'step').flatMap((step) => {
    const paths = citedPaths(step);
    if (paths.length === 0) return [];
    const stamp = readStamp(active.document.meta, step.id);
    const recordedAt = commits.findIndex(({ id }) => id === stamp?.commit);
    const evidence = commits
      .slice(0, recordedAt < 0 ? undefined : recordedAt)
      .filter(({ files }) => files.some((file) => paths.some((path) => isCovered(file, path))))
      .map(describeCommit);
    if (evidence.length === 0) return [];
    return {
      code: 'step-maybe-done',
      severity: 'info',
      message: t`The step ${quoted(step)} may be done: its files changed in ${listSome(evidence, 2)}.`,
      path: active.path,
      line: step.line,
      item: step.id,
      evidence,
      fix: { title: t`Tick the step`, operation: 'tickStep', input: { id: step.id } },
    };
  });
}
