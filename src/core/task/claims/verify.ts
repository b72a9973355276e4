import { t } from '@vscode/l10n';
import { ConfirmationNeeded, LeftoffError } from '../../base/errors';
import { readHead } from '../../base/git/status';
import { fingerprints } from '../../base/project/fingerprint';
import { isTracked } from '../../base/store/containment';
import { isInStore, locate } from '../../base/store/locate';
import { transact } from '../../base/store/transaction';
import { isTestRun } from '../../clients/commands';
import { testVerdict } from '../../clients/test-verdict';
import type { Context, Outcome } from '../../operation';
import { withTasks } from '../change';
import { citedPaths } from '../citations';
import { presentPoint } from '../leave-point';
import { quoted } from '../quoted';
import type { RunResult } from '../records';
import { readOpenTasks, requireItem } from '../tasks';
import { readTestResults, testRunPath } from './run-result';
import { runInShell } from './shell';
import { keepTestResult } from './standing-results';

interface Verdict {
  passed: boolean;
  exitCode: number | null;
  commit: string | null;
}

/** The workspace is noted before the run, so that an edit during it counts as unchecked. */
async function runAndNote(
  context: Context,
  command: string | undefined,
): Promise<{ result?: RunResult; outcome: Outcome<Verdict>; branch?: string }> {
  const { at, commit, branch, files = [] } = await presentPoint(context);
  if (command) context.progress?.({ message: command });
  const { exitCode, output } = command
    ? await runInShell(context.project, command, context.signal)
    : { exitCode: 0, output: '' };
  // Behind a pipe, or where no test ran, an exit code of 0 proves nothing.
  const ofTests = command && isTestRun({ command }) ? testVerdict(command, { outcome: 'succeeded', output }) : 'passed';
  const found = exitCode === 0 ? ofTests : 'failed';
  const passed = found === 'passed';
  const why = exitCode === null ? t`it was ended by a signal` : t`exit code ${exitCode}`;
  const verdict = {
    passed: t`Passed.`,
    failed: exitCode === 0 ? t`Failed, by the runner's own summary.` : t`Failed (${why}).`,
    unknown: t`The result is unknown, and is not kept: no test ran, or the command hides the runner's exit code and summary.`,
  }[found];
  const text = command ? [`$ ${command}`, output, verdict].filter(Boolean).join('\n') : t`Marked as checked by hand.`;
  return {
    result: found === 'unknown' ? undefined : { at, command, passed, commit, files },
    outcome: { data: { passed, exitCode, commit: commit ?? null }, text, failed: !passed },
    branch,
  };
}

function confirmRun({ project }: Context, command: string, isConfirmed: boolean): void {
  if (command.includes('[masked]')) {
    throw new LeftoffError(
      'bad-input',
      t`A secret in the command was masked, so it cannot run: ${command}\nRead the secret from a variable instead.`,
    );
  }
  if (!isConfirmed) throw new ConfirmationNeeded(t`This runs in ${project.root}:\n${command}`);
}

export async function verifyClaim(
  { id, yes }: { id: string; yes: boolean },
  context: Context,
): Promise<Outcome<Verdict & { id: string }>> {
  const { project } = context;
  const { item: claim } = requireItem(await readOpenTasks(project), { id }, ['claim']);
  if (claim.run) confirmRun(context, claim.run, yes);
  else if (!yes)
    throw new ConfirmationNeeded(t`The claim ${quoted(claim)} has no command. This marks it as checked by hand.`);
  const cited = fingerprints(project, citedPaths(claim));
  const { result, outcome, branch } = await runAndNote(context, claim.run);
  await withTasks(context, (store) => {
    if (!result) return;
    const { task, item } = requireItem(store.tasks, { id });
    const stamp = { result: { ...result, claim: claim.text, cited } };
    store.edit(task, (draft) => draft.change(item, {}, { stamp }));
    if (isTestRun({ command: claim.run })) keepTestResult({ project, transaction: store.transaction }, branch, result);
  });
  return { ...outcome, data: { id: claim.id, ...outcome.data } };
}

export async function runTests(
  { command: given, yes }: { command?: string; yes: boolean },
  context: Context,
): Promise<Outcome<Verdict>> {
  const { project } = context;
  const command = given ?? (await readTestResults(project))[0]?.command;
  if (!command)
    throw new LeftoffError(
      'bad-input',
      t`No test run is recorded on this branch yet. Give the command, such as "npm test".`,
    );
  const stored = locate(project, testRunPath(project, (await readHead(project)).branch));
  if (!given && !isInStore(project, stored) && isTracked(stored))
    throw new LeftoffError('refused', t`${stored} came with the repository, so its command is not run. Give your own.`);
  confirmRun(context, command, yes);
  const { result, outcome, branch } = await runAndNote(context, command);
  if (result) await transact(project, (transaction) => keepTestResult({ project, transaction }, branch, result));
  return outcome;
}
