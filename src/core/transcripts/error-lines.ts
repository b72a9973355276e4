/** Finds the error in a command's output, or in a log that someone pasted. */
import { stripVTControlCharacters } from 'node:util';

const NAMES_ERROR =
  /(?:error|exception)\b[:\]]|\berror\b.{3}|\bfail(?:ed|ure|ing|s)?\b|\bpanic:|\bfatal\b|\bcannot\b|not found|denied|refused|[✗✖×]|_test\.go:\d+: /i;
/** Stack frames, quoted source, counts of zero, and a runner's remark that its child failed. */
const SAYS_NOTHING =
  /^\s*(?:at |File "|\d+ ?[|│]|[>$] |✓|\(pass\))|^\W*0 (?:fail|error)|\b0 (?:failed|errors?)\b|^FAIL$|^Exit code \d|^npm (?:error|ERR!) (?:code|path|A complete|command)/;
const COUNTS_FAILURES = /\b[1-9]\d* (?:tests? )?(?:fail|errors?\b)/;
const MOST_LINES = 2;

export function isErrorLine(line: string): boolean {
  return line.length < 1000 && NAMES_ERROR.test(line) && !SAYS_NOTHING.test(line);
}

/** The count of failures, and the first errors, as the later ones tend to follow from them. Empty if none is named. */
export function errorLinesIn(output: string): string[] {
  const lines = stripVTControlCharacters(output).split(/\r?\n/).filter(isErrorLine);
  const count = lines.findLast((line) => COUNTS_FAILURES.test(line));
  return [...new Set([count ?? [], ...lines.slice(0, MOST_LINES)].flat().map((line) => line.trim()))];
}
