/** A three-way comparison in memory. Git's own merges write objects, and need a git newer than 2.30. */
import { diffArrays } from 'diff';

/** The lines from `start` up to `end` of the common base became `added`. */
interface Hunk {
  start: number;
  end: number;
  added: string[];
}

interface Comparison {
  /** The branch has every change of the stash. */
  isContained: boolean;
  /** Where git would stop with a conflict, as lines of the branch's file. */
  conflicts: number[];
  /** The stash's new lines that the branch does not have in that place. */
  newLines: string[];
}

const MOST_CHANGED_LINES = 1500;
/** Two diffs may line up the same change a little differently, along blank lines and brackets. */
const SLACK = 3;

export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Nothing if the files differ too much to compare in good time. */
export function compareEdits(base: string[], stash: string[], branch: string[]): Comparison | undefined {
  const stashed = hunksBetween(base, stash);
  const made = stashed && hunksBetween(base, branch);
  if (!stashed || !made) return undefined;
  const missing = stashed.filter((hunk) => !isAmong(hunk, made, base));
  const conflicts: number[] = [];
  let shift = 0;
  for (const hunk of made) {
    if (stashed.some((other) => touches(hunk, other, 0) && !isSame(hunk, other)))
      conflicts.push(hunk.start + shift + 1);
    shift += hunk.added.length - (hunk.end - hunk.start);
  }
  return { isContained: missing.length === 0, conflicts, newLines: missing.flatMap(({ added }) => added) };
}

function hunksBetween(base: string[], edited: string[]): Hunk[] | undefined {
  if (base.length === 0) return edited.length > 0 ? [{ start: 0, end: 0, added: edited }] : [];
  const parts = diffArrays(base, edited, { maxEditLength: MOST_CHANGED_LINES });
  const hunks: Hunk[] = [];
  let line = 0;
  for (const { added, removed, value } of parts ?? []) {
    const last = hunks.at(-1);
    const hunk = last?.end === line ? last : { start: line, end: line, added: [] };
    if (!added) line += value.length;
    if (!added && !removed) continue;
    if (hunk !== last) hunks.push(hunk);
    if (added) hunk.added = hunk.added.concat(value);
    hunk.end = line;
  }
  return parts && hunks;
}

function touches(a: Hunk, b: Hunk, slack: number): boolean {
  return a.start <= b.end + slack && b.start <= a.end + slack;
}

function isSame(a: Hunk, b: Hunk): boolean {
  return a.start === b.start && a.end === b.end && a.added.join('') === b.added.join('');
}

/** Whether the branch made this change, perhaps as part of a larger one. */
function isAmong(hunk: Hunk, made: readonly Hunk[], base: readonly string[]): boolean {
  if (made.some((other) => isSame(hunk, other))) return true;
  const isFiller = (line: string): boolean => /^[\s{}()[\];,]*$/.test(line);
  const removed = base.slice(hunk.start, hunk.end);
  const counts = [...removed, ...hunk.added].every(isFiller) ? () => true : (line: string) => !isFiller(line);
  const around = made.filter(
    (other) =>
      touches(hunk, other, SLACK) &&
      base.slice(Math.min(hunk.end, other.end), Math.max(hunk.start, other.start)).every(isFiller),
  );
  const gone = around.flatMap(({ start, end }) => base.slice(start, end));
  const added = around.flatMap((other) => other.added);
  return appearInOrder(removed.filter(counts), gone) && appearInOrder(hunk.added.filter(counts), added);
}

function appearInOrder(lines: readonly string[], among: readonly string[]): boolean {
  let found = 0;
  for (const line of among) if (line === lines[found]) found++;
  return found === lines.length;
}
