/** Markdown as the words that a person reads in it. Each line stays where it is, so that a hit can name it. */
import { unescapeLine } from '../../text/markdown/inline';
import type { SearchEntry } from '../model';

const MARKUP =
  /^\s{0,40}(?:#{1,6}\s+|(?:[-*+•]|\d{1,4}[.)])\s+(?:\[[ xX]\]\s+)?|(?:`{3,}|~{3,})\w*\s*$|[-|: ]{3,}$)|(?<!\\)\*\*/g;
/** How a handoff and the journal name the item that they copy. */
const ITEM_ID = /<!-- id:(\w+) -->| \[(?!masked)([a-hjkmnp-z][a-hjkmnp-z2-9]{5})\]\s*$/;

export function linesOf(text: string): string[] {
  return text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
}

export function plainLine(markdown: string): string {
  return unescapeLine(markdown.replace(MARKUP, '')).trimEnd();
}

/**
 * One entry for the lines, and one more for each copy of a task's item among them. A copy stands alone so that it
 * can share its item's fate.
 */
export function entriesOf(lines: readonly string[], base: Omit<SearchEntry, 'text'>): SearchEntry[] {
  const plain = lines.map(plainLine);
  const copies: SearchEntry[] = [];
  for (const [at, line] of lines.entries()) {
    const [, commented, bracketed] = ITEM_ID.exec(line) ?? [];
    const item = commented ?? bracketed;
    if (!item) continue;
    let [from, to] = [at, at + 1];
    if (commented) while (/^\s+\S/.test(lines[to] ?? '') && !ITEM_ID.test(lines[to] ?? '')) to++;
    else while (plain[from - 1] && /^\s/.test(lines[from] ?? '')) from--;
    const text = plain.slice(from, to).join('\n').replace(ITEM_ID, '');
    copies.push({ ...base, heading: undefined, line: base.line + from, text, keepsLines: true, item, isCopy: true });
    plain.fill('', from, to);
  }
  const text = plain.join('\n').trimEnd();
  return text || base.heading ? [{ ...base, text, keepsLines: true }, ...copies] : copies;
}
