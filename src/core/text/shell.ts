/** Reads a shell line as text, and runs nothing. */

import { memoized } from '../base/memoized';

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'`;
const STRINGS = new RegExp(STRING, 'gs');
// Strings, escapes and `2>&1` match only to be passed over. In `cd web\; dir` the backslash ends a Windows path.
const OPERATOR = new RegExp(String.raw`${STRING}|\\[^;]| \\;|>&\d|(&&|\|\||[;|&\n])`, 'gs');
const WORD_OR_BRACKET = new RegExp(String.raw`(?:${STRING}|\\.|[^\s"'\\()])+|[()]`, 'gs');
const QUOTED = /\$?"((?:[^"\\]|\\.)*)"|(\$?)'([^']*)'|\\(.)/gs;
const STAND_IN = /(?:\$\(\s*cat\s*)?\uE000(\d+)\uE000(?:\s*\))?/g;
const LEAD =
  /^(?:\(|\w+=\S*\s+|(?:time|env|rtk|timeout \S+|npx(?:\.cmd)?(?: -y)?|bunx|(?:uv|poetry|pipenv) run|(?:bundle|pnpm) exec|mise (?:exec|x) --|(?:pnpm|yarn)(?= (?:vitest|jest|mocha|playwright)\b))\s+)*/;
const NESTED_SHELL =
  /(?<=^|[;&\n] ?)(?:bash|sh|zsh|pwsh|powershell)(?:\.exe)?(?: -\w+){0,4} -(?:l?c|Command) (?:"([^"]*)"|'([^']*)')/g;
// One that is never closed matches too, or each later `<<` would be followed to the end again.
const HERE_DOCUMENT = /<<-?[ \t]*['"]?(\w+)['"]?([^\n]*)(?:\n|$)(.*?)(?:(\n[ \t]*\1\b)|$)/gs;

/** Several questions are asked about each command in a row. */
const COMMANDS_KEPT = 20;

/** The commands' texts, with the operators between them at the odd places. */
function splitAtOperators(line: string): string[] {
  const joined = line.replaceAll('\\\n', '');
  const parts: string[] = [];
  let from = 0;
  for (const { 1: operator, index } of joined.matchAll(OPERATOR)) {
    if (!operator) continue;
    parts.push(joined.slice(from, index), operator);
    from = index + operator.length;
  }
  return [...parts, joined.slice(from)];
}

/** What follows the `<<EOF` on its own line, such as `> file`, stays. */
function replaceHereDocuments(command: string, replace: (body: string) => string): string {
  return command.replace(HERE_DOCUMENT, (whole, _name, rest: string, body: string, end?: string) =>
    end ? replace(body) + rest : whole,
  );
}

/** `npm test` for `bash -c "npm test"`. */
export function unwrapShells(command: string): string {
  return command.replace(NESTED_SHELL, '$1$2');
}

/** Without what leads up to its program, and with that spelled as on Unix: `./gradlew` for `.\gradlew.bat`. */
export function plainCommand(part: string): string {
  return part
    .trim()
    .replace(LEAD, '')
    .replace(/\)$/, '')
    .replace(/^\S+/, (program) => program.replaceAll('\\', '/').replace(/\.(exe|cmd|bat)$/i, ''));
}

/** The simple commands, with the operators between them at the odd places. Of quoted text only a file name stays. */
export const splitCommand = memoized((command): readonly string[] => {
  const line = unwrapShells(replaceHereDocuments(command, () => '')).replace(/\d?>&\d|[\d&]?> ?\/dev\/null/g, '');
  const fileName = (quoted: string): string => /[\w.-]*(?=.$)/.exec(quoted.slice(-100))?.[0] || '""';
  return splitAtOperators(line.trim()).map((part, index) =>
    index % 2 ? part : plainCommand(part.replace(STRINGS, fileName)),
  );
}, COMMANDS_KEPT);

function unquote(word: string): string {
  return word.replace(QUOTED, (_, double?: string, dollar?: string, single?: string, escaped?: string) => {
    if (double !== undefined) return double.replace(/\\(["\\$`])/g, '$1');
    return dollar ? (single ?? '').replaceAll('\\n', '\n') : (single ?? escaped ?? '');
  });
}

/** Each command's arguments, with their quotes taken off. A here-document is an argument in its place. */
export function commandsIn(line: string): string[][] {
  const documents: string[] = [];
  const standIn = (body: string): string => ` \uE000${documents.push(body) - 1}\uE000`;
  const commands: string[][] = [];
  for (const [index, part] of splitAtOperators(replaceHereDocuments(line, standIn)).entries()) {
    if (index % 2) continue;
    commands.push([]);
    for (const [word] of part.matchAll(WORD_OR_BRACKET)) {
      if (word === '(' || word === ')') commands.push([]);
      else commands.at(-1)?.push(unquote(word).replace(STAND_IN, (_, number) => documents[Number(number)] ?? ''));
    }
  }
  return commands;
}

/** What follows `program … verb` in each command that has them, as in `env A=1 git -C app commit`. */
export function argumentsOf(commands: string[][], program: string, ...verbs: string[]): string[][] {
  return commands.flatMap((words) => {
    const start = words.findIndex((word) => !/^(\w+=|(env|command|time|then|do|rtk)$)/.test(word));
    if (words[start] !== program) return [];
    let at = start + 1;
    while (words[at]?.startsWith('-')) at += /^-[cCR]$/.test(words[at] ?? '') ? 2 : 1;
    return verbs.every((verb, index) => words[at + index] === verb) ? [words.slice(at + verbs.length)] : [];
  });
}

/** The folders that `cd`, `pushd` and `git -C` name. A backslash before a name is taken for Windows' separator. */
export function foldersEntered(line: string): string[] {
  const commands = commandsIn(unwrapShells(line).replace(/\\(?=[\w.])/g, '/'));
  const ofGit = commands.flatMap((words) => words.filter((_, at) => words[at - 2] === 'git' && words[at - 1] === '-C'));
  return [
    ...['cd', 'pushd'].flatMap((program) => argumentsOf(commands, program).flatMap((words) => words.slice(0, 1))),
    ...ofGit,
  ];
}

/** Each value that an option is given, as `-m x`, `-am x` or `--message=x`. */
export function optionValues(words: string[], long: string, short: string): string[] {
  return words.flatMap((word, index) => {
    if (word.startsWith(`--${long}=`)) return [word.slice(long.length + 3)];
    const isOption = word === `--${long}` || (/^-[a-zA-Z]{1,4}$/.test(word) && word.endsWith(short));
    return isOption ? words.slice(index + 1, index + 2) : [];
  });
}
