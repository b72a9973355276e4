/** Where a secret lies in a text; `end` is exclusive. */
export type Span = [start: number, end: number];

export interface Finder {
  /** A global pattern that matches wherever this kind of secret may be. Cheap, since every text meets it. */
  clue: RegExp;
  /** The secrets at one match of the clue. */
  read(text: string, clue: RegExpExecArray): Span[];
}

/** A look-behind for the start of a word, which may also follow `\n`, `\u4e2d`, `%3D` or a terminal colour. */
export const WORD_START = String.raw`(?<=^|[^A-Za-z\d]|\\[bfnrt]|\\u[\dA-Fa-f]{4}|%[\dA-F]{2}|\[[\d;]{0,12}m)`;

/** One word of a command line or a sentence, up to a quote or Markdown's emphasis. */
export const TYPED_WORD = /(?:(?!\*\*)[^\s"'`\\<>|\u3000-\u9fff]){1,256}/y;

const AT_WORD_START = new RegExp(WORD_START, 'y');

/** What a sticky pattern matches at `index`. */
export function matchAt(sticky: RegExp, text: string, index: number): string | undefined {
  sticky.lastIndex = index;
  return sticky.exec(text)?.[0];
}

export function startsWord(text: string, index: number): boolean {
  return matchAt(AT_WORD_START, text, index) !== undefined;
}

export function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

/** Replaces the spans, overlapping ones as one. */
export function replaceSpans(text: string, spans: Span[], replacement: string): string {
  let result = '';
  let done = -1;
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (start > done) result += text.slice(Math.max(done, 0), afterEscape(text, start)) + replacement;
    done = Math.max(done, end);
  }
  return result + text.slice(Math.max(done, 0));
}

/** A secret can seem to begin inside a JSON escape, as `npm_` does in `\npm_`. The escape must stay whole. */
function afterEscape(text: string, index: number): number {
  let backslashes = 0;
  while (text[index - backslashes - 1] === '\\') backslashes++;
  return backslashes % 2 === 0 ? index : index + (matchAt(/[bfnrt/]|u[\dA-Fa-f]{4}/y, text, index)?.length ?? 0);
}
