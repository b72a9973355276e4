/** Splits text into words, and gives the forms in which two texts' words are compared. */

import { memoized } from '../base/memoized';

/** A letter or a digit of a script with spaces. Ranges, as Unicode's property classes take milliseconds to compile. */
export const LETTER =
  '[a-zA-Z\\d\\xc0-\\xd6\\xd8-\\xf6\\xf8-\\u0963\\u0966-\\u0dff\\u0f40-\\u0fbc\\u1000-\\u1fff\\uff10-\\uff19\\uff21-\\uff3a\\uff41-\\uff5a]';
/** Chinese, Japanese, Korean and Thai, whose words no space sets apart. */
export const UNSPACED =
  '(?:[\\u0e00-\\u0eff\\u3005-\\u3007\\u3041-\\u30fa\\u30fc\\u3400-\\u9fff\\uac00-\\ud7af\\uf900-\\ufaff]|[\\ud840-\\ud8bf][\\udc00-\\udfff])';
const WORD = new RegExp(`${UNSPACED}+|${LETTER}+(?:_+${LETTER}+)*`, 'g');
const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`);
export const FILLER = new Set(
  `a an the to of for in on at by with from and or but is are was be it its this that these those we i you our my me can could would
  will should please also now then so as into up do does let lets s ok okay yes yeah just all some maybe`.split(/\s+/),
);
const CHINESE_FILLER = /^(?:添加|新增|增加|[实實][现現作]|完成|[编編][写寫])|[的了]/g;
const CHATTER = `what think your if t have has here there they them been were which when how about any more than m ll ve re d go ahead
  good great sure where off`;
const COMMON = new Set([...FILLER, ...CHATTER.split(/\s+/)]);
/** How much a term of each kind says about a text's subject. */
const WEIGHTS = { word: 1, identifier: 1.6, pair: 0.4 };
/** Words that begin alike count as one, which serves for a stemmer in any language. */
const STEM_LENGTH = 6;
const WORDS_KEPT = 10_000;

/** The words as they are spelled. `tax_rate` is one, and so is a whole run of a script without spaces. */
export function splitWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

export function isUnspaced(word: string): boolean {
  return STARTS_UNSPACED.test(word);
}

/** In a script without spaces, each two neighbouring characters stand in for a word. */
function pairsIn(run: string): string[] {
  const characters = [...run];
  return characters.slice(1).map((character, at) => characters[at] + character);
}

/** Rough English stems, and pairs. `tax_rate` is two words. */
export function wordsOf(text: string): Set<string> {
  const words = splitWords(text.toLowerCase().replaceAll('_', ' ')).flatMap((word) => {
    if (isUnspaced(word)) return pairsIn(word.replace(CHINESE_FILLER, ''));
    return FILLER.has(word) ? [] : word.replace(/(?<=...)(?:ing|ed|es|(?<!s)s|e)$/, '');
  });
  return new Set(words);
}

export function shareOf(words: Set<string>, within: Set<string>): number {
  return words.size === 0 ? 0 : [...words].filter((word) => within.has(word)).length / words.size;
}

export interface Term {
  key: string;
  weight: number;
}

function termsOfWord(word: string): Term[] {
  if (isUnspaced(word)) return pairsIn(word).map((key) => ({ key, weight: WEIGHTS.pair }));
  const lower = word.toLowerCase();
  if (COMMON.has(lower)) return [];
  return /.[A-Z_\d]/.test(word)
    ? [{ key: lower, weight: WEIGHTS.identifier }]
    : [{ key: lower.slice(0, STEM_LENGTH), weight: WEIGHTS.word }];
}

const knownTerms = memoized(termsOfWord, WORDS_KEPT);

/** The words that tell something, each once and with its weight, and the sum of those. */
export function termsOf(text: string): { terms: Term[]; amount: number } {
  const byKey = new Map<string, Term>();
  const add = (term: Term): unknown => byKey.set(term.key, term);
  for (const word of splitWords(text)) knownTerms(word).forEach(add);
  const terms = [...byKey.values()];
  return { terms, amount: terms.reduce((sum, { weight }) => sum + weight, 0) };
}
