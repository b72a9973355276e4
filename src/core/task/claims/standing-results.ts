/** Which tests a command runs, as far as its text tells, and so which earlier results it replaces. */
import { posix } from 'node:path';
import { memoized } from '../../base/memoized';
import type { Project } from '../../base/project/project';
import type { Transaction } from '../../base/store/transaction';
import { runsTests } from '../../clients/commands';
import { commandsIn, plainCommand, unwrapShells } from '../../text/shell';
import type { RunResult } from '../records';
import { storedTestResults, testRunPath } from './run-result';

const MAX_EARLIER = 20;

interface Scope {
  folder: string;
  /** Such as `pytest`, `go test` or `npm test:unit`. */
  runner: string;
  /** The files, folders or names that it is limited to. */
  paths: string[];
  filters: string[];
  /** Any other option may add tests as well as leave some out. */
  options: string[];
}

const SPELLINGS: [RegExp, string][] = [
  [/^\S*\/(?![^\s/]*\.\w+( |$))(?=[^\s/]+( |$))/, ''],
  [/^(python[\d.]*|py) -m /, ''],
  [/^(?:(?:npm|pnpm|yarn)(?: run)?|bun run) (?:t|test(:\S+)?)(?= |$)/, 'npm test$1'],
  [/^vitest run\b/, 'vitest'],
  [/^(gradle|mvn)w?( clean)?/, '$1'],
];
const RUNNER =
  /^(?:(?:\S+ )*?(?:test(?:[:_-][\w:-]+)?|nextest run|--test|exec (?:vitest(?: run)?|jest|mocha))(?= |$)|\S+)/;
const BARE_RUNNER =
  /^(vitest|jest|mocha|ava|pytest|unittest|rspec|phpunit|bats|Invoke-Pester|(node|tsx|python[\d.]*|ruby|(ba)?sh) [^\s-]\S*)(?= |$)/i;
/** Options that change how a run goes or looks, and not which tests it has. */
const NEUTRAL =
  /^(--?|-[vqsx]+|-r[aA]|--(run|ci|verbose|quiet|silent|(no-)?colors?|(no-)?cov(erage)?|no-header|nocapture|runInBand|no-fail-fast|no-build|no-restore|no-daemon|bail|watch(All)?=false|disable-warnings))$/;
const NEUTRAL_WITH_VALUE =
  /^--?(count|timeout|testTimeout|reporter|tb|maxWorkers|workers|maxfail|color|console|logger|verbosity|cov|Output)(=|$)/;
const FILTER =
  /^(-[tkgmpe]|--?(run|grep|filter|tests?|package|project|testNamePattern|testPathPatterns?|test-name-pattern|Dtest|Tag))(=|$)/;
const NARROWS = /^--?(short|lib|lf|last-failed|changed|onlyChanged|only-failures)$/;
const WIDENS = /^--?(race|all|workspaces?|all-features|all-targets)$/;
/** The runners that a project's plain `test` script is taken to run in full. */
const RUN_BY: [script: RegExp, runner: RegExp][] = [
  [/^npm test$/, /^(vitest|jest|mocha|ava|bun test|node|tsx)\b/],
  [/^(make|just|task|mise)( run)? test$/, /^(vitest|jest|pytest|unittest|rspec|(go|cargo|dotnet|bun) test)$/],
];

function scopeOf(command: string, words: string[], folder: string): Scope {
  const spelled = SPELLINGS.reduce((text, [spelling, usual]) => text.replace(spelling, usual), command);
  const runner = (BARE_RUNNER.exec(spelled) ?? RUNNER.exec(spelled))?.[0] ?? '';
  const scope: Scope = { folder, runner, paths: [], filters: [], options: [] };
  const given = spelled.slice(runner.length).split(' ').filter(Boolean).length;
  const rest = given > 0 ? words.slice(-given) : [];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const withValue = (option: string): string => (option.includes('=') ? option : `${option}=${rest.shift()}`);
    if (NEUTRAL_WITH_VALUE.test(word) && word !== '--cov') withValue(word);
    else if (FILTER.test(word) && word !== '--run') scope.filters.push(withValue(word));
    else if (NARROWS.test(word)) scope.filters.push(word);
    else if (!word.startsWith('-')) scope.paths.push(posix.resolve(folder, word.replaceAll('\\', '/')));
    else if (!NEUTRAL.test(word)) scope.options.push(word);
  }
  if (scope.paths.length === 0) scope.paths.push(folder);
  return scope;
}

/** Each run in a command line. A line with no known runner is a run of its own kind. */
function scopesOf(line: string, root: string): Scope[] {
  const scopes: Scope[] = [];
  // The shell's reader would take a Windows path's backslashes for escapes.
  const slashed = (text: string): string => text.replace(/\\(?=[\w.])/g, '/');
  const enter = (from: string, path: string): string => posix.resolve(from, path.replace(/^(\w):/, '/$1'));
  let folder = enter('/', slashed(root));
  for (const all of commandsIn(slashed(unwrapShells(line)))) {
    const redirection = all.findIndex((word) => /^[\d*]?[<>]/.test(word));
    const words = redirection < 0 ? all : all.slice(0, redirection);
    const command = plainCommand(words.map((word) => word.replace(/\s|^$/g, '_')).join(' '));
    if (words[0] === 'cd') folder = enter(folder, words[1] ?? '');
    else if (runsTests(command)) scopes.push(scopeOf(command, words, folder));
  }
  const runner = line.replace(/\s*(\d?>|\|(?!\|)).*/s, '');
  return scopes.length > 0 ? scopes : [{ folder, runner, paths: [folder], filters: [], options: [] }];
}

function covers(wide: Scope, narrow: Scope): boolean {
  const holds = (outer: string, path: string): boolean => {
    // Go enters subfolders only when told to.
    if (outer === path || (wide.runner === 'go test' && !outer.endsWith('/...'))) return outer === path;
    return `${path.replace('::', '/')}/`.startsWith(outer.replace(/\/(\.\.\.)?$|$/, '/'));
  };
  const isRunBy = RUN_BY.some(([script, runner]) => script.test(wide.runner) && runner.test(narrow.runner));
  return (
    (wide.runner === narrow.runner || isRunBy) &&
    (wide.folder === narrow.folder || wide.runner === 'go test') &&
    narrow.paths.every((path) => wide.paths.some((outer) => holds(outer, path))) &&
    wide.filters.every((filter) => narrow.filters.includes(filter)) &&
    wide.options.every((option) => WIDENS.test(option) || narrow.options.includes(option)) &&
    narrow.options.every((option) => wide.options.includes(option))
  );
}

/**
 * Of runs in time order, those whose result still stands, newest first. A run is replaced once later ones have run all
 * of its tests again, behind whatever pipe. `root` is the folder that the commands started in.
 */
export function standingResults<Run extends { command?: string }>(runs: readonly Run[], root = '/'): Run[] {
  const later: Scope[] = [];
  const scopesIn = memoized((command) => scopesOf(command, root));
  return runs.toReversed().filter(({ command = '' }) => {
    const open = scopesIn(command).filter((scope) => !later.some((wide) => covers(wide, scope)));
    later.push(...open);
    return open.length > 0;
  });
}

/** Adds a run to its branch's results. Where they grow too many, old passes go before any failure. */
export function keepTestResult(
  { project, transaction }: { project: Project; transaction: Transaction },
  branch: string | undefined,
  result: RunResult,
): void {
  const runs = [...storedTestResults(transaction, branch).reverse(), result];
  const standing = standingResults(runs, project.root).slice(1);
  const kept = standing.toSorted((a, b) => Number(a.passed) - Number(b.passed)).slice(0, MAX_EARLIER);
  const earlier = standing.filter((run) => kept.includes(run));
  transaction.write(testRunPath(transaction.project, branch), JSON.stringify({ ...result, earlier }));
}
