/** Fits the brief into its bytes, dropping the least important entries first. */
import { t } from '@vscode/l10n';
import { count } from '../../base/text';
import { type BriefEntry, type BriefPart, PRIORITIES, type Section } from './part';
import { lineOf, openingOf } from './text';

/** `file` holds what is left out, if that is not the task. */
export function fitParts(parts: readonly BriefPart[], bytes: number, file?: string): Section[] {
  const remainder = (entries: number): BriefEntry => {
    const amount = count(entries, 'entry', 'entries');
    const text = file
      ? t`Left out for size: ${amount}. ${file} has everything.`
      : t`Left out for size: ${amount}. "leftoff show" and "leftoff check" have everything.`;
    return { text };
  };
  const total = entriesIn(parts);
  const whole = choose(parts, bytes).sections;
  if (entriesIn(whole) === total) return whole;
  const cut = choose(parts, bytes - Buffer.byteLength(remainder(total).text) - 2).sections;
  return [...cut, { id: 'left-out', priority: 'always', entries: [remainder(total - entriesIn(cut))] }];
}

/** How many of the bytes the parts would take. */
export function bytesTaken(parts: readonly BriefPart[], bytes: number): number {
  return bytes - choose(parts, bytes).room;
}

function entriesIn(sections: readonly { entries: unknown[] }[]): number {
  return sections.reduce((sum, { entries }) => sum + entries.length, 0);
}

function choose(parts: readonly BriefPart[], bytes: number): { sections: Section[]; room: number } {
  const kept = new Map<BriefPart, BriefEntry[]>(parts.map((part) => [part, []]));
  let room = bytes;
  const takeNext = (part: BriefPart): boolean => {
    const entries = kept.get(part) ?? [];
    const entry = writtenEntry(part.entries[entries.length]);
    if (!entry) return false;
    const size = Buffer.byteLength((entries.length === 0 ? openingOf(part.title) : '') + lineOf(entry, part.title));
    if (size > room) return false;
    room -= size;
    entries.push(entry);
    return true;
  };
  let growing = parts.toSorted((a, b) => PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority));
  for (const part of growing) for (let taken = 0; taken < part.essential && takeNext(part); taken++);
  // What room is left is shared out in turns, so that a long list of steps does not crowd out the decisions.
  while (growing.length > 0) growing = growing.filter(takeNext);
  const sections = [...kept].map(([{ id, title, priority }, entries]) => ({ id, title, priority, entries }));
  return { sections: sections.filter(({ entries }) => entries.length > 0), room };
}

/** The parts are measured several times, and writing an entry masks it. */
const written = new WeakMap<() => BriefEntry, BriefEntry>();

function writtenEntry(write: (() => BriefEntry) | undefined): BriefEntry | undefined {
  if (write && !written.has(write)) written.set(write, write());
  return write && written.get(write);
}
