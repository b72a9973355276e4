/** What the recorded test runs mean for the work and for shipping. */
import { t } from '@vscode/l10n';
import type { Project } from '../base/project/project';
import type { Context } from '../operation';
import { describeResult, filesChangedSince, isLongPast, readTestResults } from '../task/claims/run-result';
import { standingResults } from '../task/claims/standing-results';
import type { RunResult } from '../task/records';
import { keyOf, readDismissals } from './dismissals';
import type { Finding, Severity } from './finding';
import type { KeyedFinding } from './findings';

async function findingOf(project: Project, run: RunResult, severity: Severity): Promise<Finding> {
  const { command = '', passed } = run;
  return {
    code: passed ? 'stale-tests' : 'failed-tests',
    severity,
    message: t`The tests \`${command}\` ${await describeResult(project, run)}`,
    basis: `${run.at} ${command}`,
    fix: { title: t`Run them again`, operation: 'runTests', input: { command } },
  };
}

/** While the work goes on, a failure is a warning. */
export async function failedTests({ project, now }: Context): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const run of await readTestResults(project))
    if (!run.passed && !(await isLongPast(project, run, now))) findings.push(await findingOf(project, run, 'warning'));
  return findings;
}

/**
 * For shipping, a failure is an error, and so is a pass that is older than the code, unless other tests, and not just
 * a part of its own, have passed since. A failure whose files have changed can be dismissed, as its command may be gone.
 */
export async function testFindings(project: Project, { withDismissed = false } = {}): Promise<KeyedFinding[]> {
  const runs = await Promise.all(
    (await readTestResults(project)).map(async (run) => {
      const changed = await filesChangedSince(project, run);
      return { ...run, changed, isCurrent: changed?.every((path) => /\.md$/i.test(path)) };
    }),
  );
  const passing = runs.filter(({ passed, isCurrent }) => passed && isCurrent);
  const dismissed = readDismissals(project);
  const findings: KeyedFinding[] = [];
  for (const run of runs) {
    const { passed, changed, isCurrent } = run;
    if (passed && changed?.length === 0) continue;
    const isSideRun = passing.some((other) => standingResults([other, run], project.root).length > 1);
    const finding = await findingOf(project, run, passed && (isCurrent || isSideRun) ? 'warning' : 'error');
    const key = keyOf(finding);
    const mayBeDismissed = passed ? finding.severity === 'warning' : !isCurrent;
    if (withDismissed || !mayBeDismissed || !dismissed.has(key)) findings.push({ ...finding, key });
  }
  return findings;
}
