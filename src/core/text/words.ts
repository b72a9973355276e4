/** The words by which texts are compared: whether two lines speak of the same work, and what a quote adds. */

/** A run of Japanese, Chinese or Korean, or a word of a script with spaces. */
const WORD = /[\u3040-\u9fff\uac00-\ud7af]+|[\w\xc0-\u1fff]+/g;
export const FILLER = new Set(
  `a an the to of for in on at by with from and or but is are was be it its this that these those we i you our my me can could would
  will should please also now then so as into up do does let lets s ok okay yes yeah just all some maybe`.split(/\s+/),
);
const CHINESE_FILLER = /^(?:添加|新增|增加|[实實][现現作]|完成|[编編][写寫])|[的了]/g;
const CHATTER = `what think your if t have has here there they them been were which when how about any more than m ll ve re d go ahead
  good great sure where off`;
const COMMON = new Set([...FILLER, ...CHATTER.split(/\s+/)]);
/** How much each tells. */
const WEIGHTS = { word: 1, identifier: 1.6, pair: 0.4 };
/** Words that begin alike count as one, which serves for a stemmer in any language. */
const STEM_LENGTH = 6;

function isUnspaced(word: string): boolean {
  return word >= '\u3040';
}

/** In a script without spaces, each two neighbouring characters stand in for a word. */
function pairsIn(run: string): string[] {
  return [...run.slice(1)].map((character, at) => run[at] + character);
}

/** Rough English stems, and pairs. `tax_rate` is two words. */
export function wordsOf(text: string): Set<string> {
  const words = (text.toLowerCase().replaceAll('_', ' ').match(WORD) ?? []).flatMap((word) => {
    if (isUnspaced(word)) return pairsIn(word.replace(CHINESE_FILLER, ''));
    return FILLER.has(word) ? [] : word.replace(/(?<=...)(?:ing|ed|es|(?<!s)s|e)$/, '');
  });
  return new Set(words);
}

/** The words that tell something, each with its weight, and the sum of those. */
export function termsOf(text: string): { terms: Map<string, number>; amount: number } {
  const terms = new Map<string, number>();
  for (const word of text.match(WORD) ?? []) {
    const lower = word.toLowerCase();
    if (isUnspaced(word)) for (const pair of pairsIn(word)) terms.set(pair, WEIGHTS.pair);
    else if (COMMON.has(lower)) continue;
    else if (/.[A-Z_\d]/.test(word)) terms.set(lower, WEIGHTS.identifier);
    else terms.set(lower.slice(0, STEM_LENGTH), WEIGHTS.word);
  }
  let amount = 0;
  for (const weight of terms.values()) amount += weight;
  return { terms, amount };
}
