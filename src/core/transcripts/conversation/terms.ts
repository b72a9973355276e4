/** The words of a passage that tell something, by which the brief knows what it has said already. */
import { FILLER } from '../../text/words';

/** A run of Japanese, Chinese or Korean, or a word of a script with spaces. */
const WORD = /[\u3040-\u9fff\uac00-\ud7af]+|[\w\xc0-\u1fff]+/g;
const CHATTER = `what think your if t have has here there they them been were which when how about any more than m ll ve re d go ahead
  good great sure where off`;
const COMMON = new Set([...FILLER, ...CHATTER.split(/\s+/)]);
/** How much each tells. A pair is two neighbouring characters of a script without spaces. */
const WEIGHTS = { word: 1, identifier: 1.6, pair: 0.4 };
/** Words that begin alike count as one, which serves for a stemmer in any language. */
const STEM_LENGTH = 6;

export function termsOf(text: string): { terms: Map<string, number>; amount: number } {
  const terms = new Map<string, number>();
  for (const word of text.match(WORD) ?? []) {
    const lower = word.toLowerCase();
    if (word >= '\u3040') for (let at = 1; at < word.length; at++) terms.set(word.slice(at - 1, at + 1), WEIGHTS.pair);
    else if (COMMON.has(lower)) continue;
    else if (/.[A-Z_\d]/.test(word)) terms.set(lower, WEIGHTS.identifier);
    else terms.set(lower.slice(0, STEM_LENGTH), WEIGHTS.word);
  }
  let amount = 0;
  for (const weight of terms.values()) amount += weight;
  return { terms, amount };
}
