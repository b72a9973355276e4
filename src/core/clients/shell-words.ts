/** The arguments of the commands in a shell line, with their quotes taken off. */
import { replaceHereDocuments } from './commands';

const TOKEN = /(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\s"'\\;&|()])+|[;&|\n()]/gs;
const QUOTED = /\$?"((?:[^"\\]|\\.)*)"|(\$?)'([^']*)'|\\(.)/gs;
const STAND_IN = /(?:\$\(\s*cat\s*)?\uE000(\d+)\uE000(?:\s*\))?/g;

function unquote(word: string): string {
  return word.replace(QUOTED, (_, double?: string, dollar?: string, single?: string, escaped?: string) => {
    if (double !== undefined) return double.replace(/\\(["\\$`])/g, '$1');
    return dollar ? (single ?? '').replaceAll('\\n', '\n') : (single ?? escaped ?? '');
  });
}

/** A here-document is an argument in its place. */
export function commandsIn(line: string): string[][] {
  const documents: string[] = [];
  const standIn = (body: string): string => ` \uE000${documents.push(body) - 1}\uE000`;
  const plain = replaceHereDocuments(line, standIn).replaceAll('\\\n', ' ');
  const commands: string[][] = [[]];
  for (const [token] of plain.matchAll(TOKEN)) {
    if (/^[;&|\n()]$/.test(token)) commands.push([]);
    else commands.at(-1)?.push(unquote(token).replace(STAND_IN, (_, index) => documents[Number(index)] ?? ''));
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

/** Each value that an option is given, as `-m x`, `-am x` or `--message=x`. */
export function optionValues(words: string[], long: string, short: string): string[] {
  return words.flatMap((word, index) => {
    if (word.startsWith(`--${long}=`)) return [word.slice(long.length + 3)];
    const isOption = word === `--${long}` || (/^-[a-zA-Z]{1,4}$/.test(word) && word.endsWith(short));
    return isOption ? words.slice(index + 1, index + 2) : [];
  });
}
