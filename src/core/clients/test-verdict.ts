/** Whether a test run passed. Hooks, transcripts and Leftoff's own runs all ask here. */
import { stripVTControlCharacters } from 'node:util';
import { splitCommand } from '../text/shell';
import { runsTests } from './commands';
import type { Outcome, ToolResult } from './events/event';

export type TestVerdict = 'passed' | 'failed' | 'unknown';

interface Summary {
  failed: RegExp;
  passed: RegExp;
  /** It reports a failure on another line, or on each package by itself, so a pass counts only in uncut output. */
  isSpreadOut?: boolean;
}

/** The lines that each runner ends with. They are matched without their indent. */
const SUMMARIES: Record<string, Summary> = {
  'Jest, Vitest, Pest': {
    failed: /^(Tests|Test Suites|Test Files):? .*\b[1-9]\d* failed\b|^Errors +[1-9]\d* errors?$/m,
    passed: /^Tests:? +(\d+ \w+, )*[1-9]\d* passed\b/m,
  },
  'pytest, Playwright, AVA': {
    failed: /^(=+ )?(\d+ \w+, )*[1-9]\d* ((tests? )?failed(,|$| in \d)|errors?(, .*)? in \d[\d.]*s)/m,
    passed: /^(=+ )?[1-9]\d* (tests? )?passed((, \d+ \w+)*( in \d.*)?| \(\d.*\))$/m,
  },
  Bun: { failed: /^[1-9]\d* fail$/m, passed: /^[1-9]\d* pass\n(\d+ \w+\n)*0 fail$|^0 fail\n(.*\n){0,2}Ran [1-9]/m },
  Mocha: { failed: /^[1-9]\d* failing$/m, passed: /^[1-9]\d* passing\b/m, isSpreadOut: true },
  'node:test': { failed: /^[#ℹ] (fail|cancelled) [1-9]/m, passed: /^[#ℹ] pass [1-9]\d*\n[#ℹ] fail 0/m },
  Deno: { failed: /^FAILED \| \d+ passed/m, passed: /^ok \| [1-9]\d* passed/m },
  unittest: { failed: /^FAILED \((failures|errors)=/m, passed: /^Ran [1-9]\d* tests? .*\s+OK\b/m },
  Go: {
    failed: /^FAIL(\s+\S+\s+(\d[\d.]*s|\[\w+ failed\]))?$|^--- FAIL: /m,
    passed: /^ok\s+\S+\s+(\d|\(cached)(?!.*no tests)/m,
    isSpreadOut: true,
  },
  Cargo: {
    failed: /^test result: FAILED|^error: (test( run)? failed|\d+ targets? failed)/m,
    passed: /^test result: ok\. [1-9]/m,
    isSpreadOut: true,
  },
  nextest: { failed: /^Summary \[.*\b[1-9]\d* failed/m, passed: /^Summary \[.* tests? run: [1-9]\d* passed/m },
  dotnet: {
    failed: /^Failed! +- Failed:|^Test Run Failed\.|^Test summary: total: \d+, failed: [1-9]/m,
    passed:
      /^Passed! +- Failed: +0, Passed: +[1-9]|^Test Run Successful\.|^Test summary: .*failed: 0, succeeded: [1-9]/m,
  },
  'Gradle, Maven': {
    failed: /^\d+ tests? completed, [1-9]\d* failed|^(\[\w+\] )?Tests run: \d+, .*(Failures|Errors): [1-9]/m,
    passed: /^(\[INFO\] )?BUILD SUCCESS(FUL in \d.*)?$/m,
  },
  'RSpec, Minitest, ExUnit, Jasmine, Bats': {
    failed: /^(\d+ \w+, )*\d+ (example|run|test|spec)s?, (\d+ \w+, )*[1-9]\d* (failure|error)/m,
    passed: /^(\d+ \w+, )*[1-9]\d* (example|run|test|spec)s?, (\d+ assertions?, )?0 failures/m,
  },
  PHPUnit: { failed: /^(FAILURES|ERRORS)!$/m, passed: /^OK \([1-9]\d* tests?, |^OK, but /m },
  Pester: {
    failed: /^Tests Passed: \d+,\s+Failed: [1-9]|^(Container|BeforeAll \\ AfterAll) failed: [1-9]/m,
    passed: /^Tests Passed: [1-9]\d*,\s+Failed: 0/m,
  },
  CTest: { failed: /^\d+% tests passed, [1-9]\d* tests? failed/m, passed: /^100% tests passed/m },
  'Dart, Flutter': { failed: /^\d.*: Some tests failed\.$/m, passed: /^\d.*: All tests passed!$/m },
  XCTest: {
    failed: /^Executed \d+ tests?, with .*\b[1-9]\d* failures? \(/m,
    passed: /^Executed [1-9]\d* tests?, with 0 failures/m,
    isSpreadOut: true,
  },
};

/** Every summary of a failure has one of these. Most output has none, and is spared compiling the table. */
const MAY_HAVE_FAILED = /fail|error|cancelled/i;
/** A single test's failure. A test that passes may print the same, so the runner's exit code overrules it. */
const A_TEST_FAILED =
  /^(FAIL(ED)?\b|\(fail\) |not ok \d(?!.*# TODO)|error: script "test\S* exited|npm error Lifecycle script `test)/m;
/** The script or build round the tests failed, as when coverage is too low or the next package does not compile. */
const SCRIPT_FAILED =
  /^(npm (error|ERR!) |ELIFECYCLE|error Command failed|error: script .* exited|make\S*: \*\*\*|error: could not compile|(\[INFO\] )?BUILD FAIL|(Jest: |ERROR: Coverage ).*threshold|.*: error [A-Z]+\d+:)/m;
const NOTHING_RAN =
  /no tests? (ran|found|files|to run|were found)|did not match any test files|\bRan 0 tests|\b0 (passing|passed|examples)|^([#ℹ] )?pass 0$|^0 pass$|^(=+ |Tests:? +)?\d+ (skipped|deselected)|^> Task \S*:test NO-SOURCE|Tests are skipped|^Tests Passed: 0,/im;
const SOMETHING_RAN = /\b[1-9]\d* (pass|fail|error)|^ok\s(?!.*no tests)|^> Task \S*:test$/m;
const ALL_SKIPPED = /^Ran (\d+) tests?.*\s+OK \(skipped=\1\)/m;
const NEVER_STARTED =
  /^Exit code 12[467]\b|^.{0,80}(command not found|: not found$|is not recognized as|Missing script|Script not found|No rule to make target|No module named '?pytest|cd: .*No such file)/im;

const CUTS_OUTPUT = /\| *((head|sed|awk|Select-Object -First|Select-String)\b|(e?grep|rg) (?!-\w*v)(?!.*fail))/i;
/** What hardly ever fails, so that a failure of `cd web && npm test` is the tests'. */
const PREPARES = /^((cd|pushd|export|source|\.|set|unset|echo|mkdir|nvm|conda|Set-Location)( |$)|$)/;
const PUTS_CODE_BACK = /^git (stash (pop|apply)|checkout|switch|restore)\b/;
const READ_CHARACTERS = 8000;
/** So many lines may follow a summary, such as the time that the run took. */
const CLOSING_LINES = 6;

/**
 * The runner's own summary tells, or else an exit code that is surely the runner's. Such an exit code also fails a run
 * whose summary is a pass. With an unknown outcome the command may still be running, so only a summary at its end passes it.
 */
export function testVerdict(command: string, { outcome, output }: ToolResult): TestVerdict {
  const parts = splitCommand(command);
  const first = parts.findIndex(runsTests);
  const after = parts.slice(first + 1);
  // It tested other code than the present one.
  if (after.some((part) => PUTS_CODE_BACK.test(part))) return 'unknown';
  const end = plainEnd(output);
  const summaries = Object.values(SUMMARIES);
  if (MAY_HAVE_FAILED.test(end) && summaries.some(({ failed }) => failed.test(end))) return 'failed';
  if (ALL_SKIPPED.test(end) || (NOTHING_RAN.test(end) && !SOMETHING_RAN.test(end))) return 'unknown';
  const exit = runnersExit(parts, first, outcome);
  if (exit === 'succeeded') return 'passed';
  if (A_TEST_FAILED.test(end)) return 'failed';
  const passes = summaries.filter(({ passed }) => passed.test(end));
  if (exit === 'failed') return passes.length === 0 && NEVER_STARTED.test(end) ? 'unknown' : 'failed';
  const isCut = CUTS_OUTPUT.test(command);
  const isWhole = ({ passed, isSpreadOut }: Summary): boolean => {
    const rest = end.slice(end.search(passed));
    if (SCRIPT_FAILED.test(rest) || (isSpreadOut && (isCut || outcome !== 'succeeded'))) return false;
    return outcome !== 'unknown' || passed.test(rest.split('\n').slice(-CLOSING_LINES).join('\n'));
  };
  return passes.some(isWhole) ? 'passed' : 'unknown';
}

/** Without colours, indents, empty lines, and the package's name that a workspace runner puts before each line. */
function plainEnd(output: string): string {
  return stripVTControlCharacters(output.slice(-READ_CHARACTERS))
    .split(/[\r\n]+/)
    .map((line) =>
      line
        .replace(/^(\S{1,80}[ :]test\S*: |\[test\S*\] )/, '')
        .trim()
        .slice(0, 300),
    )
    .filter(Boolean)
    .join('\n');
}

/** The command's outcome, if no other program's exit code can have stood in for the runner's. */
function runnersExit(parts: readonly string[], first: number, outcome: Outcome): Outcome {
  const passesFailureOn = parts.some((part) => /^set .*pipefail/.test(part)) ? ['&&', '|'] : ['&&'];
  const operators = parts.slice(first + 1).filter((_, index) => index % 2 === 0);
  if (parts[first - 1] === '||' || !operators.every((operator) => passesFailureOn.includes(operator))) return 'unknown';
  if (outcome !== 'failed') return outcome;
  const start = parts.findLastIndex((part, index) => index < first && (part === ';' || part === '\n')) + 1;
  const isHarmless = (part: string): boolean => runsTests(part) || PREPARES.test(part) || /^(tail|tee)\b/.test(part);
  return parts.slice(start).every((part, index) => index % 2 === 1 || isHarmless(part)) ? 'failed' : 'unknown';
}
