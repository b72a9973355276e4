import { t } from '@vscode/l10n';
import type { Context } from '../../operation';
import { describeResult, isLongPast, readTestResults } from '../../task/claims/run-result';
import type { RunResult } from '../../task/records';
import type { Finding, Severity } from '../finding';

/** `result` is what became of the run, in words. */
export function runFinding(
  { at, command = '', passed }: Pick<RunResult, 'at' | 'command' | 'passed'>,
  result: string,
  severity: Severity,
): Finding {
  return {
    code: passed ? 'stale-tests' : 'failed-tests',
    severity,
    message: t`The tests \`${command}\` ${result}`,
    basis: `${at} ${command}`,
    fix: { title: t`Run them again`, operation: 'runTests', input: { command } },
  };
}

/** While the work goes on, a failure is a warning. */
export async function failedTests({ project, now }: Context): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const run of await readTestResults(project)) {
    if (run.passed || (await isLongPast(project, run, now))) continue;
    findings.push(runFinding(run, await describeResult(project, run), 'warning'));
  }
  return findings;
}
