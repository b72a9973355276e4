/**
 * An import nearly always spells the name of its target. A "word" is that name without its extensions, which lets
 * git pick the few files worth reading out of thousands.
 */

import { posix } from 'node:path';
import { groupBy } from '../../base/group';
import { escapeRegExp } from '../../base/text';
import { foldersAbove, isManifest, isPython, isTsconfig } from './files';

/** The word of `.`, `..` and `../..`, which name a folder without spelling it. */
const FOLDER_ITSELF = '.';
// Keeps a pattern within what a regular expression engine compiles.
const WORDS_PER_PATTERN = 400;
const LOOKS_IMPORTED =
  /\b(?:from|import|require|resolve|URL|src)\b(?=(?:[\s(=]|\/\*(?:[^*]|\*(?!\/)){0,300}\*\/|\/\/.{0,300}\r?\n){0,100}['"`]([^'"`\n]{1,300}))/g;

export interface Words {
  script: string[];
  python: string[];
}

export function wordOf(specifier: string): string {
  const name = posix.basename(specifier.replace(/\?.*/, '')).replace(/^[@~#$]/, '');
  return /^\.?[^.]+/.exec(name)?.[0] ?? FOLDER_ITSELF;
}

/** Everything in a script that looks imported, even in a comment. */
export function likelySpecifiers(source: string): string[] {
  return Array.from(source.matchAll(LOOKS_IMPORTED), ([, specifier = '']) => specifier);
}

/** The words by which these files can be imported, short of an alias. */
export function wordsFor(paths: Iterable<string>): Words {
  const script = new Set<string>();
  const python = new Set<string>();
  for (const path of paths) {
    const word = wordOf(path);
    if (isPython(path)) {
      if (word === '__init__') python.add(FOLDER_ITSELF).add(posix.basename(posix.dirname(path)));
      else python.add(word);
      continue;
    }
    script.add(word);
    // An alias such as `libs/*/src/index.ts` is spelled with a folder further up.
    if (word === 'index' || isManifest(path)) for (const folder of foldersAbove(path)) script.add(wordOf(folder));
    if (isTsconfig(path)) script.add(wordOf(posix.dirname(path)));
  }
  return { script: [...script], python: [...python].filter((word) => /^(\.|[\p{L}\p{N}_]+)$/u.test(word)) };
}

/** One pattern a line, in the syntax that Perl-compatible and POSIX extended expressions share. */
export function scriptPatterns(words: string[]): string[] {
  const patterns = alternations(words).map((names) => `['"\`/@~#$]${names}[./?'"\`]`);
  return words.includes(FOLDER_ITSELF) ? [...patterns, `(from|import|require)[ (]*['"][./]+['"]`] : patterns;
}

export function pythonPatterns(words: string[]): string[] {
  // The second form is a line in the middle of `from package import (…)`.
  const patterns = alternations(words).flatMap((names) => [
    `(from|import)[ \t](.*[ \t.,(])?${names}([ \t\r.,;)\\\\#]|$)`,
    `^[ \t]*([A-Za-z0-9_ ,]*[ ,])?${names}( as |[ \t\r]*([,)\\\\#]|$))`,
  ]);
  return words.includes(FOLDER_ITSELF) ? [...patterns, 'from +[.]+ +import'] : patterns;
}

function alternations(words: string[]): string[] {
  const names = words.filter((word) => word !== FOLDER_ITSELF && !/[\r\n]/.test(word)).sort();
  const groups: string[] = [];
  while (names.length > 0) groups.push(sharingPrefixes(names.splice(0, WORDS_PER_PATTERN)));
  return groups;
}

/** `car(d|t)`, not `(card|cart)`: the engine then tries one branch for each letter, not every word. */
function sharingPrefixes(words: string[]): string {
  // By code point, so that no branch starts with half a character.
  const byFirst = groupBy(words.filter(Boolean), ([first = '']) => first);
  const branches = [...byFirst].map(
    ([first, group]) => escapeRegExp(first) + sharingPrefixes(group.map((word) => word.slice(first.length))),
  );
  const mayEnd = words.includes('');
  return branches.length > (mayEnd ? 0 : 1) ? `(${branches.join('|')})${mayEnd ? '?' : ''}` : branches.join('');
}
