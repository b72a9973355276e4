/** People write Traditional Chinese and agents often answer in Simplified, so each finds the other. */
import TABLE from 'opencc-js/dict/TSCharacters';

/** The table is one string of pairs, `繁 简|…`. Looking a few up costs less than making a map of it. */
export function simplified(character: string): string {
  const at = TABLE.indexOf(`${character} `);
  return at < 0 ? character : String.fromCodePoint(TABLE.codePointAt(at + character.length + 1) ?? 0);
}
