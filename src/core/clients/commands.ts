/** What a shell command is, as far as its text tells. */
import { splitCommand } from '../text/shell';
import type { ToolCall } from './events/event';
import { patchedFiles } from './events/tools';

const TEST_RUNS = [
  /^(npm|pnpm|yarn|bun|deno|composer)( -\S+( [^-\s]\S*)?)*( run| task)? (t|test(:\S+)?)( |$)/,
  /^(npm|pnpm|yarn)( -\S+( [^-\s]\S*)?)* exec (vitest|jest|mocha)( |$)/,
  /^(\S*\/)?(vitest|jest|mocha|ava|pytest|tox|nox|rspec|phpunit|pest|ctest|bats|Invoke-Pester)( |$)/,
  /^(\S*\/)?(go|cargo|dotnet|swift|mix|rake|rails|flutter|dart|playwright|bazel|make|just|mvnw?|gradlew?)( -\S+| clean)* (test|nextest)( |$)/,
  /^(mise|task|turbo|nx|hatch|pdm|pixi|make|just)( run)? test([:_-]\S+)?( |$)/,
  /^(\S*\/)?(python[\d.]*|py) -m (pytest|unittest)( |$)/,
  /^(node|tsx) (\S+ )*--test( |$)/,
  // A script in a scratch or hidden folder is the agent's own experiment.
  /^((node|tsx|python[\d.]*|ruby|bash|sh) |\.\/)(?!(\S*\/)?(scratch\w*|te?mp|\.\w+)\/)(\S*[/._-])?tests?(_\w+)?\.\w+( |$)/,
];
const ONLY_ASKS = / (--help|-h|--version|--collect-only|--listTests|--list|--no-run|--dry-run|-DskipTests)( |$)/;
const READS =
  /^(cd|ls|pwd|cat|head|tail|wc|grep|rg|echo|which|sort|sed -n|git (status|diff|log|show|rev-parse|blame|grep))( |$)/;

const OWN = /^(\S*leftoff|(\S+ )?\S*cli\.js)( |$)/;

function simpleCommands(command = ''): string[] {
  return splitCommand(command).filter((part, index) => part && index % 2 === 0);
}

export function runsTests(part: string): boolean {
  return TEST_RUNS.some((pattern) => pattern.test(part)) && !ONLY_ASKS.test(part);
}

export function isTestRun({ command }: Pick<ToolCall, 'command'>): boolean {
  return simpleCommands(command).some(runsTests);
}

export function isCommit({ command }: ToolCall): boolean {
  return simpleCommands(command).some((part) => /^git( -[cC] \S+)* commit( |$)/.test(part));
}

export function isLeftoffCall({ name, command }: ToolCall): boolean {
  return /leftoff/i.test(name) || simpleCommands(command).some((part) => OWN.test(part));
}

/** Leftoff's own commands do not count, as they are how an agent gets past a gate. */
export function mayWrite({ kind, command }: ToolCall): boolean {
  if (kind !== 'shell') return kind === 'edit';
  return simpleCommands(command).some((part) => !OWN.test(part) && (!READS.test(part) || part.includes('>')));
}

const WRITES_ITS_ARGUMENTS = /^((sed|perl) (\S+ )*?(-\w*i|--in-place)\S*|tee|(git )?(mv|rm)) /;
const MAX_WRITTEN = 50;

/** The files that an edit names, or that a command plainly writes to. */
export function filesWritten({ command, files }: ToolCall): string[] {
  if (!command) return files;
  const plain = command.replace(/(["'])([\w./@-]{1,300})\1/g, '$2');
  const words = simpleCommands(plain).flatMap((part) =>
    WRITES_ITS_ARGUMENTS.test(part) ? part.split(' ').slice(1) : (part.match(/(?<=> ?)[^\s>]+/g) ?? []),
  );
  return [...patchedFiles(command), ...words.filter((word) => /^[^-"]/.test(word))].slice(0, MAX_WRITTEN);
}
