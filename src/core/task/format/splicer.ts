/** Collects changes to a task file as splices, so that every other byte stays. It knows lines and sections. */

import type { Language } from '../../base/project/settings';
import type { Splice } from '../../base/store/splice';
import type { Line } from '../../text/markdown/lines';
import type { Replaced } from '../replaced';
import type { TaskDocument } from './document';
import { lastLineOf } from './item-splitter';
import { SECTION_ORDER, type SectionKey, sectionTitle } from './labels';
import { entryLine, META_OPENING } from './meta';
import { lastContentLine, type Section } from './sections';

export class Splicer {
  /** The words that the changes take out of the file, for `undo`. */
  readonly replaced: Replaced = {};
  /** An item is being erased, so no earlier wording may be kept. */
  erases = false;
  private readonly splices: Splice[] = [];
  private readonly appended = new Map<SectionKey, string[]>();
  private readonly ownSections: string[] = [];
  private readonly entries = new Map<string, string | undefined>();
  private readonly removed = new Set<Line>();

  constructor(
    readonly document: TaskDocument,
    readonly language: Language,
    /** The first line of a file that is still empty. */
    private readonly title: string,
  ) {}

  replaceInLine(line: Line, from: number, to: number, text: string): void {
    this.splices.push({ from: line.from + from, to: line.from + to, text });
  }

  replaceLines(first: Line, last: Line, lines: readonly string[]): void {
    this.splices.push({ from: first.from, to: last.from + last.text.length, text: lines.join(this.document.eol) });
  }

  insertAfter(line: Line, lines: readonly string[]): void {
    if (lines.length > 0) this.splices.push({ from: line.next, to: line.next, text: this.block(lines) });
  }

  removeLines(first: Line, last: Line = first): void {
    const { lines } = this.document;
    const [above, below] = [lines[first.number - 2], lines[last.number]];
    const takesGap = above?.kind === 'blank' && below?.kind === 'blank';
    for (const line of lines.slice(first.number - 1, last.number + (takesGap ? 1 : 0))) this.removed.add(line);
  }

  /** Whatever lies between them stays. */
  removeEach(lines: readonly Line[]): void {
    const [first, last] = [lines[0], lines.at(-1)];
    if (first && last?.number === first.number + lines.length - 1) this.removeLines(first, last);
    else for (const line of lines) this.removed.add(line);
  }

  /** Adds lines at the end of a section, which is created if need be. */
  append(key: SectionKey, lines: readonly string[]): void {
    const pending = this.appended.get(key) ?? [];
    pending.push(...lines);
    this.appended.set(key, pending);
  }

  /** Adds a section that Leftoff has no name for, at the end. */
  appendSection(title: string, lines: readonly string[]): void {
    this.ownSections.push('', `## ${title}`, '', ...lines);
  }

  /** Nothing removes the entry. */
  setEntry(key: string, value: unknown): void {
    this.entries.set(key, value === undefined ? undefined : entryLine(key, value));
  }

  finish(): Splice[] {
    const { text, lines, eol } = this.document;
    const newSections: string[] = lines.length === 0 ? [this.title] : [];
    for (const key of SECTION_ORDER) {
      const added = this.appended.get(key);
      if (added?.length) newSections.push(...this.placeInSection(key, added));
    }
    this.placeAtEnd([...newSections, ...this.ownSections]);
    this.placeEntries();
    for (const line of this.removed) this.splices.push({ from: line.from, to: line.next, text: '' });
    const last = lines.at(-1);
    const isUnended = last && !/[\r\n]$/.test(text) && !this.removed.has(last);
    const firstAtEnd = this.splices.find((splice) => splice.from === text.length && /[\r\n]$/.test(splice.text));
    if (isUnended && firstAtEnd) firstAtEnd.text = eol + firstAtEnd.text;
    // An addition at the end of the last line comes before any new line.
    return this.splices.sort((a, b) => Number(/[\r\n]$/.test(a.text)) - Number(/[\r\n]$/.test(b.text)));
  }

  private block(lines: readonly string[]): string {
    return lines.join(this.document.eol) + this.document.eol;
  }

  /** Returns the lines of a new section that belongs at the end of the file. */
  private placeInSection(key: SectionKey, added: string[]): string[] {
    const { sections, allSources, lines } = this.document;
    const existing = sections.findLast((section) => section.key === key);
    if (existing) {
      const lastItem = allSources
        .flatMap((source) => (source.kind === key ? lastLineOf(source) : []))
        .sort((a, b) => a.number - b.number)
        .findLast(({ number }) => number > existing.heading.number && number <= (existing.body.at(-1)?.number ?? 0));
      const last = lastItem ?? lastContentLine(existing);
      const continuesList = lastItem || (last.kind === 'text' && /^\s*[-*+|]/.test(last.text));
      const gapBelow = lines[last.number]?.kind === 'heading' && last === existing.heading ? [''] : [];
      this.insertAfter(last, [...(continuesList ? [] : ['']), ...added, ...gapBelow]);
      return [];
    }
    const level = Math.max(2, sections[0]?.level ?? 2);
    const section = [`${'#'.repeat(level)} ${sectionTitle(key, this.language)}`, '', ...added];
    const comesLater = (other: Section): boolean =>
      other.level <= level && SECTION_ORDER.indexOf(other.key) > SECTION_ORDER.indexOf(key);
    const next = sections.find(comesLater)?.heading;
    if (!next) return ['', ...section];
    this.splices.push({ from: next.from, to: next.from, text: this.block([...section, '']) });
    return [];
  }

  /** Before the footer and the comment block, where the last known section runs up to them. */
  private placeAtEnd(added: string[]): void {
    if (added.length === 0) return;
    const { lines, sections, meta, text } = this.document;
    const body = lines.slice(0, meta.opening ? meta.opening.number - 1 : undefined);
    const last = body.findLast(({ kind }) => kind !== 'blank');
    const lastSection = sections.at(-1);
    const hasFooter = lastSection && last?.text.startsWith('*Auto-saved') && lastSection.body.includes(last);
    const offset = (hasFooter ? lastContentLine(lastSection) : last)?.next ?? meta.opening?.from ?? text.length;
    this.splices.push({ from: offset, to: offset, text: this.block(added) });
  }

  private placeEntries(): void {
    const { meta, text } = this.document;
    const added: string[] = [];
    for (const [key, entry] of this.entries) {
      const line = meta.entries.get(key);
      if (line && entry) this.replaceLines(line, line, [entry]);
      else if (line) this.removed.add(line);
      else if (entry) added.push(entry);
    }
    if (meta.last) this.insertAfter(meta.last, meta.closing ? added : [...added, '-->']);
    else
      this.splices.push({ from: text.length, to: text.length, text: this.block(['', META_OPENING, ...added, '-->']) });
  }
}
