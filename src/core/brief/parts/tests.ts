/** Test results and verified claims, each with what has changed since. */
import { t } from '@vscode/l10n';
import { clip } from '../../base/secrets/mask';
import { ago } from '../../base/time';
import type { Context } from '../../operation';
import { isLongPast } from '../../task/claims/run-result';
import { claimState } from '../../task/claims/state';
import { liveItems } from '../../task/item';
import type { Task } from '../../task/tasks';
import type { Work } from '../conversation/conversation';
import { type BriefPart, commandSpan, part } from '../sections/part';
import { judgeRun, standingRuns } from '../standing-runs';

const MOST_RUNS = 3;
const MOST_CLAIMS = 10;

/** Claims in any other state are findings. */
export async function testsPart(
  { project, now }: Context,
  task: Task | undefined,
  work: Work | undefined,
): Promise<BriefPart> {
  const lines: string[] = [];
  for (const [index, run] of (await standingRuns(project, work)).entries()) {
    const isNews = run.passed ? index === 0 : 'work' in run || !(await isLongPast(project, run, now));
    if (!isNews || lines.length === MOST_RUNS) continue;
    const { result } = await judgeRun(project, run);
    lines.push(t`Tests ${result} (${ago(run.at, now)}): ${commandSpan(run.command ?? '')}`);
  }
  for (const claim of liveItems(task?.items ?? [], 'claim').slice(-MOST_CLAIMS)) {
    if (task && (await claimState(project, task, claim)) === 'verified') lines.push(t`Verified: ${clip(claim.text)}`);
  }
  return part(
    { id: 'tests', title: task ? t`Tests and verified claims` : t`Tests`, priority: 'warnings', essential: 2 },
    lines,
    String,
  );
}
