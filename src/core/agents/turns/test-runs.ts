/** The tests that an agent runs. */
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { pathWithin, realPath } from '../../base/store/containment';
import { shellWord } from '../../base/text';
import { isTestRun } from '../../clients/commands';
import type { Outcome } from '../../clients/events/event';
import { readTail } from '../../clients/events/transcript';
import { testVerdict } from '../../clients/test-verdict';
import type { Journal } from '../../journal/journal';
import { storable } from '../../journal/live-sessions/open-round';
import type { Session } from '../../journal/live-sessions/session';
import { keepTestResult } from '../../task/claims/standing-results';
import { presentPoint } from '../../task/leave-point';
import { commandsIn } from '../../text/shell';
import { type Hook, memoOf, roundMemoOf, type TestRun } from './turn';

const MAX_RUNS = 10;
const VERDICTS = { succeeded: 'Tests passed', failed: 'Tests failed', unknown: 'Tests ran, result unknown' };

/** Where a command began, and where its tests ran. A client may name the folder that the command's `cd` led to. */
function foldersOf(command: string, named: string): [began: string, tested: string] {
  const commands = commandsIn(command.replace(/\\(?=[\w.])/g, '/'));
  const before = commands.slice(
    0,
    Math.max(
      0,
      commands.findIndex((words) => isTestRun({ command: words.join(' ') })),
    ),
  );
  const moves = before.flatMap(([program, path = '~']) => (program === 'cd' ? path.replace(/^~/, homedir()) : []));
  const tested = resolve(named, ...moves);
  if (existsSync(tested)) return [named, tested];
  const above = resolve(
    named,
    ...moves
      .join('/')
      .split('/')
      .filter((name) => name && name !== '.')
      .map(() => '..'),
  );
  return [resolve(above, ...moves) === named ? above : named, named];
}

export async function watchTestRun(hook: Hook<'after-tool'>): Promise<(session: Session, journal: Journal) => void> {
  const { context, dialect, event } = hook;
  const { tool, result } = event;
  const [folder, testedFolder] = foldersOf(tool.command ?? '', resolve(context.folder, tool.folder ?? '')).map((path) =>
    pathWithin(context.project.root, realPath(path)),
  );
  if (folder === undefined || testedFolder === undefined) return () => {};
  // It is run again from the root.
  const command = storable(`${folder ? `cd ${shellWord(folder)} && ` : ''}${tool.command}`);
  const judged = (outcome: Outcome): Outcome => {
    const verdict = testVerdict(tool.command ?? '', { outcome, output: result.output });
    return verdict === 'passed' ? 'succeeded' : verdict;
  };
  const lookUp = dialect.transcript?.outcomeOf && {
    awaits: tool.id,
    byExit: { succeeded: judged('succeeded'), failed: judged('failed') },
  };
  const { at, branch, commit, files } = await presentPoint(context);
  return (session, journal) => {
    const notes = roundMemoOf(session);
    // The run before this one may have got its exit code by now.
    if (notes.tested) settleTestRuns(hook, session, journal);
    const run = { command, outcome: judged(result.outcome), ...lookUp };
    notes.tests = [...(notes.tests ?? []).filter((other) => other.command !== command), run].slice(-MAX_RUNS);
    notes.tested = files && { branch, result: { at, command, commit, files } };
    settleTestRuns(hook, session, journal);
  };
}

/** Looks up the exit codes that are missing, and makes the last run the branch's test result once it has one. */
export function settleTestRuns({ dialect, event }: Hook, session: Session, journal: Journal): void {
  const notes = roundMemoOf(session);
  const { tests = [], tested } = notes;
  const waiting = tests.filter(({ awaits }) => awaits);
  const tail = waiting.length > 0 ? readTail(event.transcript, event.subagent ? 0 : memoOf(session).turnOffset) : '';
  for (const run of waiting) {
    const outcome = dialect.transcript?.outcomeOf?.(tail, run.awaits ?? '') ?? 'unknown';
    if (outcome === 'unknown') continue;
    Object.assign(run, { outcome: run.byExit?.[outcome] ?? run.outcome, awaits: undefined, byExit: undefined });
  }
  const last = tests.at(-1);
  if (!tested || !last || last.outcome === 'unknown') return;
  keepTestResult(journal, tested.branch, { ...tested.result, passed: last.outcome === 'succeeded' });
  if (!last.awaits) notes.tested = undefined;
}

export function describeTestRun({ command, outcome }: TestRun): string {
  return `${VERDICTS[outcome]}: ${command}`;
}
