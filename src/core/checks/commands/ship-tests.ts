/** What the test runs that the brief knows of mean for shipping. */
import { readConversation } from '../../brief/conversation/conversation';
import { judgeRun, standingRuns } from '../../brief/standing-runs';
import type { Context } from '../../operation';
import { standingResults } from '../../task/claims/standing-results';
import { readOpenTasks } from '../../task/tasks';
import { keyOf, readDismissals } from '../dismissals';
import type { KeyedFinding } from '../findings';
import { runFinding } from '../rules/failed-tests';

/**
 * A failure is an error, and so is a pass that is older than the code, unless other tests, and not just a part of its
 * own, have passed since. A failure whose files have changed can be dismissed, as its command may be gone. So can a
 * run that only a transcript tells of, as it is judged by the files' times and not by their content.
 */
export async function testFindings(context: Context, { withDismissed = false } = {}): Promise<KeyedFinding[]> {
  const { project } = context;
  const { work } = await readConversation(context, (await readOpenTasks(project)).active, undefined);
  const runs = await Promise.all(
    (await standingRuns(project, work)).map(async (run) => {
      const judged = await judgeRun(project, run);
      return { ...run, ...judged, isCurrent: judged.changed?.every((path) => /\.md$/i.test(path)) };
    }),
  );
  const passing = runs.filter(({ passed, isCurrent }) => passed && isCurrent);
  const dismissed = readDismissals(project);
  return runs.flatMap((run) => {
    const { passed, changed, isCurrent, result } = run;
    if (passed && changed?.length === 0) return [];
    const isSideRun = passing.some((other) => standingResults([other, run], project.root).length > 1);
    const finding = runFinding(run, result, passed && (isCurrent || isSideRun) ? 'warning' : 'error');
    const key = keyOf(finding);
    const mayBeDismissed = 'work' in run || (passed ? finding.severity === 'warning' : !isCurrent);
    return withDismissed || !mayBeDismissed || !dismissed.has(key) ? { ...finding, key } : [];
  });
}
