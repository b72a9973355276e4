/** Turns text into terms. Entries, queries and snippets all go through it, so they cannot disagree. */

import TABLE from 'opencc-js/dict/TSCharacters';
import { memoized } from '../../base/memoized';
import { LETTER, UNSPACED } from '../../text/words';
import { isStopWord, stem } from './english';

/** A word with the marks that join it to the next, so that a path or an identifier stays whole. */
const WORD = `${LETTER}{1,200}(?:(?:[-./\\\\:@#]|::|_{1,2})${LETTER}{1,200}){0,30}(?:['’](?:s|t|d|m|re|ve|ll)\\b|\\+\\+|(?<=\\b[cCfF])#)?`;
const TOKEN = new RegExp(`(${UNSPACED}{1,1000})|${WORD}`, 'g');
const MAX_REMEMBERED = 10_000;

export interface Word {
  /** The term that stands for all of it: a stem, or an identifier as it is spelled. */
  term: string;
  /** As typed, in lower case. */
  spelling: string;
  /** The names in a longer one: `login.ts` in `src/auth/login.ts`. */
  names: string[];
  /** The plain words of an identifier. */
  pieces: Word[];
  /** `term`, and all that it holds. */
  terms: string[];
  /** `pair` and `character` are of a script without spaces. */
  type: 'word' | 'stop' | 'pair' | 'character';
}

const remembered = new Map<string, Word>();
const pairOf = memoized((pair) => plain(pair, 'pair'), MAX_REMEMBERED);
const characterOf = memoized((character) => plain(simplified(character), 'character'), MAX_REMEMBERED);
const NONE: never[] = [];

export function eachWord(text: string, visit: (word: Word, from: number, to: number) => void): void {
  for (const { 0: token, 1: run, index } of text.matchAll(TOKEN)) {
    if (run) eachGram(run, index, visit);
    else visit(wordOf(token), index, index + token.length);
  }
}

export function wordsIn(text: string): Word[] {
  const words: Word[] = [];
  eachWord(text, (word) => words.push(word));
  return words;
}

function eachGram(run: string, start: number, visit: (word: Word, from: number, to: number) => void): void {
  let [previous, previousFrom, from] = ['', start, start];
  for (const character of run) {
    const word = characterOf(character);
    const to = from + character.length;
    if (previous) visit(pairOf(previous + word.term), previousFrom, to);
    visit(word, from, to);
    previous = word.term;
    previousFrom = from;
    from = to;
  }
}

function plain(term: string, type: Word['type'], spelling = term): Word {
  return { term, spelling, names: NONE, pieces: NONE, terms: [term], type };
}

function wordOf(token: string): Word {
  let word = remembered.get(token);
  if (!word) {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    // A copy, as a piece of a string keeps all of that string in memory.
    const own = token.length > 12 ? Buffer.from(token).toString() : token;
    word = analyse(own);
    remembered.set(own, word);
  }
  return word;
}

function analyse(token: string): Word {
  if (/['’]t$/.test(token)) return plain('not', 'stop');
  const text = withoutAccents(token.replace(/['’].*/, '')).replaceAll('\\', '/');
  const spelling = text.toLowerCase();
  const pieces = text.split(/[-./:@_]+|#(?!$)|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/);
  if (pieces.length === 1) return plain(termOf(spelling), isStopWord(spelling) ? 'stop' : 'word', spelling);

  const term = termOf(spelling);
  const words = pieces.filter(Boolean).map(wordOf);
  const folders = spelling.replace(/(:\d+)+$/, '').split('/');
  const inner = [
    ...folders.map((_name, index) => folders.slice(index).join('/')).slice(-4),
    ...spelling.split(/[/:@#]+/),
    ...spelling.split(/[./:@#]+/),
    ...spelling.split(/[-./:@#]+/),
  ].map(termOf);
  const simple = new Set([term, ...words.map((word) => word.term)]);
  const names = [...new Set(inner)].filter((name) => name && !simple.has(name));
  return { term, spelling, names, pieces: words, terms: [...simple, ...names], type: 'word' };
}

function termOf(spelling: string): string {
  return /^[a-z]{2,40}$/.test(spelling) ? stem(spelling) : spelling;
}

function withoutAccents(text: string): string {
  return /^[ -~]*$/.test(text) ? text : text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '') || text;
}

/**
 * People write Traditional Chinese and agents often answer in Simplified, so each finds the other. The table is one
 * string of pairs, `繁 简|…`: looking a few up costs less than making a map of it.
 */
function simplified(character: string): string {
  const at = TABLE.indexOf(`${character} `);
  return at < 0 ? character : String.fromCodePoint(TABLE.codePointAt(at + character.length + 1) ?? 0);
}
