import { endOf, type Finder, matchAt, type Span } from './spans';
import { isRandom } from './values';

// Between lines there may be escapes, a patch's signs, line numbers, quotation marks and the key's own headers.
const GAP =
  /(?:(?:\n|\\{1,4}n)(?:\+|-(?!----END)|-(?=-----END))?|\\{1,4}[rt"]|\d{1,6}[\t→]|[\s>"',#]|\+(?=\s)|(?:Proc-Type|DEK-Info|Version|Comment): [\w ,.:/()-]{1,100}){0,200}/y;
const BASE64 = /(?:[A-Za-z\d+/=]|\\\/){1,16384}/y;
const JSON_LITERAL = /^(?:true|false|null|[\deE+]+)$/;

/** The base64 lines of a private key, whether or not its end line survived. */
export const privateKeys: Finder = {
  clue: /-----BEGIN[A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g,
  read(text, clue) {
    const lines: Span[] = [];
    let start = skipGap(text, endOf(clue));
    for (let line = matchAt(BASE64, text, start); line; line = matchAt(BASE64, text, start)) {
      const end = start + line.length;
      const next = skipGap(text, end);
      if (JSON_LITERAL.test(line) || !(isKeyLine(line) || text.startsWith('-----END', next))) break;
      // A key written on one line becomes one mask. Real lines stay, so that line numbers still hold.
      const joinsLast = lines.length > 0 && /^(?: |\\+[rn])+$/.test(text.slice(lines.at(-1)?.[1], start));
      lines.push([joinsLast ? (lines.pop()?.[0] ?? start) : start, end]);
      start = next;
    }
    return lines;
  },
};

function skipGap(text: string, index: number): number {
  return index + (matchAt(GAP, text, index)?.length ?? 0);
}

/** Tells key material from the first word of the prose, path or commit hash that follows a cut-off key. */
function isKeyLine(line: string): boolean {
  if (line.length >= 60 || /^MI[A-Z]{2}[A-Z]*[a-z\d]|=$/.test(line)) return /[A-Z=]/.test(line);
  return /[A-Z]/.test(line) && (isRandom(line) || /[A-Za-z\d]{24}/.test(line));
}
