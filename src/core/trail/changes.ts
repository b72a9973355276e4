/** The difference between two versions of a file, as short excerpts that name the function they are in. */
import { structuredPatch } from 'diff';
import { maskSecrets } from '../base/secrets/mask';
import { shorten } from '../base/text';
import { EXCERPT_LINES, LINE_LENGTH } from './limits';

/** Comparing takes time by the square of this. A file that differs by more lines was rewritten. */
const MOST_DIFFERENCES = 1000;

export interface Excerpt {
  /** The line to go to, counted from 1. */
  line: number;
  /** The number of the first line in `lines` that the file still has. */
  start: number;
  /** The function, class or heading that it is in. */
  within?: string;
  /** As in a patch, each starts with `+`, `-` or a space. They are masked. */
  lines: string[];
  /** How many changed lines are not among them. */
  more: number;
}

export interface Change {
  excerpt: Excerpt;
  /** All its added and removed lines. */
  whole: string[];
}

export function linesOf(text: string): string[] {
  const body = text.replace(/^\uFEFF/, '').replace(/\r?\n$/, '');
  return body ? body.split(/\r?\n/) : [];
}

export function shownLine(line: string): string {
  return line.length > LINE_LENGTH ? shorten(line, LINE_LENGTH) : line;
}

/** The one nearest to the cursor first. Nothing for a file that was rewritten. */
export function changesBetween(path: string, before: string, after: string, caret = 1): Change[] | undefined {
  // A key's lines are known only by the ones round them, so the whole text is masked.
  const [old, now] = [linesOf(maskSecrets(before)), linesOf(maskSecrets(after))];
  const ended = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');
  const options = { context: 1, maxEditLength: MOST_DIFFERENCES };
  const hunks =
    old.length === 0
      ? [{ newStart: 1, lines: now.map((line) => `+${line}`) }]
      : structuredPatch('', '', ended(old), ended(now), '', '', options)?.hunks;
  return hunks
    ?.flatMap(({ newStart, lines }) => {
      const whole = lines.filter(isChanged);
      if (whole.every((line) => !line.slice(1).trim())) return [];
      const excerpt = excerptOf(lines, Math.max(1, newStart), caret);
      return { whole, excerpt: { ...excerpt, within: enclosingName(path, now, excerpt.line) } };
    })
    .sort((a, b) => Math.abs(a.excerpt.line - caret) - Math.abs(b.excerpt.line - caret));
}

function isChanged(line: string): boolean {
  return !line.startsWith(' ');
}

/** Of a long change, the lines that lead up to the cursor, or else its first new ones. */
function excerptOf(hunk: string[], first: number, caret: number): Excerpt {
  let next = first;
  const numbers = hunk.map((line) => (line.startsWith('-') ? next : next++));
  const typed = hunk.findIndex((line, index) => line.startsWith('+') && numbers[index] === caret);
  const added = hunk.findIndex((line) => /^\+\s*\S/.test(line));
  const focus = [typed, added, hunk.findIndex(isChanged)].find((index) => index >= 0) ?? 0;
  const from = Math.max(0, Math.min(focus - (typed < 0 ? 2 : EXCERPT_LINES - 2), hunk.length - EXCERPT_LINES));
  const lines = hunk.slice(from, from + EXCERPT_LINES);
  return {
    line: numbers[focus] ?? first,
    start: numbers[from] ?? first,
    lines: lines.map((line) => line.charAt(0) + shownLine(line.slice(1))),
    more: hunk.filter(isChanged).length - lines.filter(isChanged).length,
  };
}

const NAME = String.raw`([\p{L}_$][\p{L}\d_$]*)`;
const CONTROL = /^\s*(?:\}|(?:if|else|elif|for|foreach|while|switch|catch|return|await|new|with|match|using|throw)\b)/;
const DECLARATIONS = [
  String.raw`^\s*(?:describe|it|test)(?:\.\w+)?\(\s*['"\x60]([^'"\x60]+)`,
  String.raw`^[\w\s()]*?\b(?:function\*?|def|fn|fun|func(?: \([^)]*\))?|sub|class|interface|struct|enum|trait|impl|module)\s+(?:self\.)?${NAME}`,
  // A function that is assigned to a name.
  String.raw`${NAME}\s*(?::[^=(]+)?[=:]\s*(?:async\s*)?(?:function\b|\(.*=>|\w+\s*=>)`,
  // A method, or a function in the manner of C.
  String.raw`^\s*(?:[\w<>\[\],*&:?]+\s+)*[*&]?(?:\w+::)?${NAME}\s*\((?!.*=>)[^;]*\)[^;=()]*\{\s*$`,
].map((source) => new RegExp(source, 'u'));

/** It goes by indentation, as git does, and so needs no parser for each language. */
function enclosingName(path: string, lines: string[], line: number): string | undefined {
  const above = lines.slice(0, line).reverse();
  if (/\.(md|mdx|markdown)$/i.test(path)) {
    const heading = above.find((text) => /^#{1,6} /.test(text));
    return heading && shownLine(heading.replace(/^#+ /, ''));
  }
  let depth = Infinity;
  for (const text of above) {
    const indent = text.search(/\S/);
    // The end of a signature that spans lines, or a brace on a line of its own, stands level with the name.
    if (indent < 0 || indent >= depth || text.length > LINE_LENGTH || /^\s*[){]/.test(text)) continue;
    const opening = depth < Infinity && /^[^{=]*\([^{]*$/.test(text) ? `${text.replace(/\(.*/, '()')} {` : text;
    depth = indent;
    const name = CONTROL.test(text) ? undefined : DECLARATIONS.map((form) => form.exec(opening)?.[1]).find(Boolean);
    if (name) return name;
  }
  return undefined;
}
