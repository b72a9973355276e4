/** The last commands of the editor's terminals. Only the brief's page reads them, so no agent is given one. */
import { join, resolve } from 'node:path';
import * as v from 'valibot';
import { readHead } from '../base/git/status';
import type { Project } from '../base/project/project';
import { maskSecrets } from '../base/secrets/mask';
import { statsOf } from '../base/store/glance';
import { transact } from '../base/store/transaction';
import { shellWord, shorten } from '../base/text';
import { isTestRun } from '../clients/commands';
import { testVerdict } from '../clients/test-verdict';
import type { Context } from '../operation';
import { keepTestResult } from '../task/claims/standing-results';
import { presentPoint, readTrailFile, writeTrailFile } from '../task/leave-point';
import type { LeavePoint } from '../task/records';
import { COMMAND_LENGTH, KEPT_COMMANDS, MOST_SHOWN } from './limits';

const FILE = 'commands';
/** From here on, a shell's exit code says that a signal such as Ctrl+C ended the program. */
const SIGNALLED = 129;
const SETS_VARIABLE = /(^|\s)\w+=/;
const WITH_SUBCOMMAND =
  /^(git|gh|npm|npx|pnpm|yarn|bun|deno|cargo|go|make|just|docker|kubectl|pip|uv|poetry|dotnet|mvn|gradle|bundle|leftoff)( run| compose)? [a-z][a-z:-]*(?= |$)/;

const storedCommand = v.object({
  command: v.string(),
  at: v.string(),
  branch: v.optional(v.string()),
  /** From the root, where it is empty. */
  folder: v.string(),
  exitCode: v.optional(v.number()),
});
const stored = v.object({ version: v.literal(1), commands: v.array(storedCommand) });

export type TerminalCommand = v.InferOutput<typeof storedCommand>;

export interface Execution extends Pick<TerminalCommand, 'command' | 'folder' | 'exitCode'> {
  /** Its shell does not tell whether it began with a space, which asks not to keep it. */
  mayBePrivate?: boolean;
  /** Of a test run: the workspace as it began, and the end of what it printed. */
  test?: { point: LeavePoint; output: string };
}

function storedCommands(project: Project): TerminalCommand[] {
  return readTrailFile(project, FILE, stored)?.commands ?? [];
}

/** Of the branch that is checked out, newest first. */
export async function readLastCommands(project: Project): Promise<TerminalCommand[]> {
  const { branch } = await readHead(project);
  return storedCommands(project)
    .filter((each) => each.branch === branch)
    .slice(0, MOST_SHOWN);
}

export function forgetCommands(project: Project): void {
  if (storedCommands(project).length > 0) writeTrailFile(project, FILE, { version: 1, commands: [] });
}

/** The workspace is noted before the run, so that an edit during it counts as unchecked. Nothing for other commands. */
export async function beginTestRun(context: Context, command: string): Promise<LeavePoint | undefined> {
  return isTestRun({ command }) ? presentPoint(context) : undefined;
}

/** The program, its subcommand, its options' names and its files: all but where something private could stand. */
function withoutValues(command: string, folder: string): string {
  const verbs = WITH_SUBCOMMAND.exec(command)?.[0] ?? /^[\w./-]+(?= |$)/.exec(command)?.[0] ?? '';
  const isPlain = (word: string): boolean =>
    /^(--[a-z-]*|-[a-zA-Z]|&&|\|)$/.test(word) || Boolean(statsOf(resolve(folder, word)));
  const rest = command.slice(verbs.length).match(/\S+/g) ?? [];
  const words = [verbs, ...rest.map((word) => (isPlain(word) ? word : '…'))];
  return words.filter((word, index) => word && (word !== '…' || words[index - 1] !== '…')).join(' ');
}

/** A command that is run again replaces its last run. */
export async function recordCommand({ project, now }: Context, execution: Execution): Promise<void> {
  const { folder, exitCode, mayBePrivate } = execution;
  const { branch } = await readHead(project);
  const whole = maskSecrets(execution.command.toWellFormed()).trim();
  const test = mayBePrivate && SETS_VARIABLE.test(whole) ? undefined : execution.test;
  const masked = mayBePrivate && !test ? withoutValues(whole, join(project.root, folder)) : whole;
  const command = shorten(masked, COMMAND_LENGTH);
  const others = storedCommands(project).filter(
    (each) => each.command !== command || each.folder !== folder || each.branch !== branch,
  );
  const commands = [{ command, at: now.toISOString(), branch, folder, exitCode }, ...others].slice(0, KEPT_COMMANDS);
  writeTrailFile(project, FILE, { version: 1, commands });

  if (!test?.point.files || exitCode === undefined || exitCode >= SIGNALLED) return;
  const verdict = testVerdict(masked, { outcome: exitCode === 0 ? 'succeeded' : 'failed', output: test.output });
  if (verdict === 'unknown') return;
  const { at, commit, files } = test.point;
  // It is run again from the root.
  const fromRoot = folder ? `cd ${shellWord(folder)} && ${masked}` : masked;
  const result = { at, command: fromRoot, passed: verdict === 'passed', commit, files };
  await transact(project, (transaction) => keepTestResult({ project, transaction }, test.point.branch, result));
}
