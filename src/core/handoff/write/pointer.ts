/** One marked line in AGENTS.md that names the handoff. A cloud agent gets only committed files, and reads that one. */
import { join } from 'node:path';
import { attempt } from '../../base/attempt';
import { readCommitted } from '../../base/git/objects';
import type { Project } from '../../base/project/project';
import { pathWithin, realPath } from '../../base/store/containment';
import { readInProject } from '../../base/store/source';
import { applySplices, type Splice } from '../../base/store/splice';
import type { Transaction } from '../../base/store/transaction';
import { codeSpan } from '../../text/markdown/inline';
import { gapBeforeParagraph, scanLines } from '../../text/markdown/lines';

export const AGENTS_FILE = 'AGENTS.md';
const OPENING = 'Unfinished work';
const MARKER = /<!--\s*leftoff:handoff\s+(\S+)\s*-->\s*$/;

interface Pointer {
  task: string;
  /** Its words. */
  from: number;
  to: number;
  /** Takes out the blank line above it too. */
  removal: Splice;
}

/** A merge can leave several. */
function pointersIn(text: string): Pointer[] {
  const { lines } = scanLines(text);
  return lines.flatMap((last, index) => {
    const task = last.kind !== 'code' && MARKER.exec(last.text)?.[1];
    if (!task) return [];
    // A formatter may have wrapped it.
    const start = lines
      .slice(0, index + 1)
      .findLast(
        (line) => line.kind === 'blank' || line.text.startsWith(OPENING) || (line !== last && MARKER.test(line.text)),
      );
    const first = start?.text.startsWith(OPENING) && (start === last || !MARKER.test(start.text)) ? start : last;
    const above = lines[first.number - 2];
    const removal = { from: above?.kind === 'blank' ? above.from : first.from, to: last.next, text: '' };
    return { task, from: first.from, to: last.from + last.text.length, removal };
  });
}

/** Whoever never asked for the line must not be stopped by a file that cannot be read. */
function readLeniently(project: Project): string {
  return attempt(() => readInProject(project, AGENTS_FILE)) ?? '';
}

export function hasPointer(project: Project): boolean {
  return pointersIn(readLeniently(project)).length > 0;
}

export function writePointer(transaction: Transaction, task: string, path: string, branch: string | undefined): void {
  const text = transaction.read(AGENTS_FILE) ?? '';
  const where = branch ? ` from the branch ${codeSpan(branch)}` : '';
  const line = `${OPENING}${where} is described in ${codeSpan(path)}. Read it before you continue that work. <!-- leftoff:handoff ${task} -->`;
  const [kept, ...others] = pointersIn(text);
  const { eol } = scanLines(text);
  const splice = kept
    ? { from: kept.from, to: kept.to, text: line }
    : { from: text.length, to: text.length, text: gapBeforeParagraph(text) + line + eol };
  transaction.splice(AGENTS_FILE, [splice, ...others.map(({ removal }) => removal)]);
}

/** For a task that is finished. A file that held nothing else goes with it. Says whether there was one. */
export function removePointer(transaction: Transaction, task: string): boolean {
  const removalsIn = (text = ''): Splice[] =>
    pointersIn(text).flatMap((each) => (each.task === task ? each.removal : []));
  if (removalsIn(readLeniently(transaction.project)).length === 0) return false;
  const rest = transaction.splice(AGENTS_FILE, removalsIn(transaction.read(AGENTS_FILE)));
  if (rest === '') transaction.remove(AGENTS_FILE);
  return true;
}

/** The changed file that differs only in the line. It is committed with the handoff, so in its patch it would not apply. */
export async function changedOnlyByPointer(project: Project, changed: string[]): Promise<string | undefined> {
  if (changed.length === 0 || !hasPointer(project)) return undefined;
  // It is often a link to CLAUDE.md.
  const path = pathWithin(project.root, realPath(join(project.root, AGENTS_FILE)));
  if (!path || !changed.includes(path)) return undefined;
  const rest = (text = ''): string => {
    const removals = pointersIn(text).map(({ removal }) => removal);
    return applySplices(text, removals).replaceAll('\r', '').trim();
  };
  return rest(readLeniently(project)) === rest(await readCommitted(project, 'HEAD', path)) ? path : undefined;
}
