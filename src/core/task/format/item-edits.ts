/** Adds, changes and removes items, following the habits of the file. */

import { memoized } from '../../base/memoized';
import { contentOf, type Item, type ItemContent, type ItemKind } from '../item';
import { readStamp } from '../records';
import { readHeadline } from './headline';
import type { ItemSource } from './item-splitter';
import { type FieldLabels, fieldLines, itemLines, literalLines, textLines } from './item-writer';
import { FIELD_ORDER, type FieldKey, fieldLabel } from './labels';
import { findIdComment } from './list-syntax';
import type { Splicer } from './splicer';

const WORDED_FIELDS = ['text', 'why', 'insteadOf', 'deviatesFrom', 'run', 'status', 'files'] as const;

export interface EditOptions {
  /** Even though its text stays the same. */
  rewriteHeadline?: boolean;
  /** Takes away the `~~` or `[-]` with which a person has crossed the item out. */
  uncross?: boolean;
}

export class ItemEdits {
  private readonly addedByKind = new Map<ItemKind, number>();

  constructor(private readonly splicer: Splicer) {}

  /** The label that the file already uses, if it has such a field. */
  private readonly labelOf: FieldLabels = memoized((key) => {
    const { document, language } = this.splicer;
    const field = key as FieldKey;
    return (
      document.allSources.find(({ fields }) => fields.has(field))?.fields.get(field)?.label ??
      fieldLabel(field, language)
    );
  });

  add(item: ItemContent, id: string, below?: readonly string[]): void {
    const peers = this.splicer.document.allSources.filter(({ kind }) => kind === item.kind);
    const outermost = peers.findLast(({ head }) => head.indent <= (peers[0]?.head.indent ?? 0))?.head;
    const position = (this.addedByKind.get(item.kind) ?? 0) + 1;
    this.addedByKind.set(item.kind, position);
    const [, number, delimiter] = /^(\d+)([.)]?)/.exec(outermost?.marker ?? '') ?? [];
    const isNumbered = outermost ? number : item.kind === 'decision' || item.kind === 'step';
    const marker = isNumbered
      ? `${Number(number ?? 0) + position}${delimiter || '.'}`
      : /^[*+]$/.exec(outermost?.marker ?? '')?.[0];
    const isSpaced = item.kind === 'decision' && (outermost || position > 1);
    const lines = itemLines(item, id, ' '.repeat(outermost?.indent ?? 0) + (marker ?? '-'), this.labelOf, below);
    this.splicer.append(item.kind, isSpaced ? ['', ...lines] : lines);
  }

  remove(item: Item): void {
    const { text, last, later } = this.sourceOf(item);
    // An agent replaces its standing note as a matter of course.
    this.splicer.erases ||= !readStamp(this.splicer.document.meta, item.id)?.isStanding;
    this.splicer.removeLines(text.first, last);
    for (const line of later) this.splicer.removeLines(line, line);
  }

  /** Rewrites only the parts that differ, and gives a hand-written item its id comment. */
  change(item: Item, changes: Partial<ItemContent>, { rewriteHeadline, uncross }: EditOptions = {}): void {
    const source = this.sourceOf(item);
    const { head, text, fields } = source;
    const changed = { ...contentOf(item), ...changes };
    const differs = (key: keyof ItemContent): boolean => JSON.stringify(changed[key]) !== JSON.stringify(item[key]);
    const reworded = WORDED_FIELDS.filter(differs);
    if (reworded.some((key) => item[key]?.length && (key !== 'status' || /\s/.test(item.status ?? '')))) {
      const { replaced, document } = this.splicer;
      const stamp = readStamp(document.meta, item.id);
      replaced.items = [...(replaced.items ?? []), { id: item.id, item: contentOf(item), keys: reworded, stamp }];
    }
    // A why or files typed into the first line move to lines of their own when that line is rewritten.
    const inline = readHeadline(item.kind, head.text, fields.has('why'));
    const isInline = (key: string): boolean =>
      Boolean(key === 'why' ? inline.why : key === 'files' && inline.files.length);
    const isUnstruck = inline.isStruck && (uncross || differs('done'));
    const hasNewBox = differs('done') || (uncross && head.tick === '-');
    const rewrites =
      rewriteHeadline || isUnstruck || differs('text') || FIELD_ORDER.some((key) => isInline(key) && differs(key));

    const indent = ' '.repeat(head.marker.startsWith('#') ? 0 : head.marker ? head.boxStart : head.indent + 2);
    const bullet = head.marker || head.tick !== undefined ? '' : '- ';
    const box = hasNewBox
      ? `${bullet}[${changed.done ? 'x' : ' '}] `
      : text.first.text.slice(head.boxStart, head.textStart);
    if (rewrites) {
      const lead = text.first.text.slice(0, head.boxStart) + box;
      const lines = textLines(changed, item.id, lead, indent || '  ', inline.isStruck && !isUnstruck);
      this.splicer.replaceLines(text.first, text.last, lines);
    } else {
      if (hasNewBox) this.splicer.replaceInLine(text.first, head.boxStart, head.textStart, box);
      this.writeId(source, item.id);
    }

    for (const key of FIELD_ORDER) {
      if (!differs(key) && !(rewrites && isInline(key))) continue;
      const field = fields.get(key);
      const lines = fieldLines(
        changed,
        key,
        field?.label ?? this.labelOf(key),
        field ? ' '.repeat(field.indent) : indent,
      );
      if (!field) this.splicer.insertAfter(key === 'why' ? text.last : source.last, lines);
      else if (lines.length > 0) this.splicer.replaceLines(field.first, field.last, lines);
      else this.splicer.removeLines(field.first, field.last);
    }
  }

  setStatement(key: 'goal' | 'doneWhen', text: string): void {
    const { document } = this.splicer;
    const [first, last] = [document[key].lines[0], document[key].lines.at(-1)];
    if (document[key].text !== text) this.splicer.replaced[key] = document[key].text;
    if (first && last) {
      // Comments and code between its lines are not read as part of it, so they stay.
      const between = document.lines.slice(first.number, last.number);
      const kept = between.filter(({ kind }) => kind === 'code' || kind === 'comment').map((line) => line.text);
      this.splicer.replaceLines(first, last, [...literalLines(text), ...kept]);
    } else this.splicer.append(key, literalLines(text));
  }

  /** An id that was copied along with its line gives way to the item's own. */
  private writeId({ head, text: { first } }: ItemSource, id: string): void {
    if (head.id === id) return;
    const copied = findIdComment(first.text);
    const start = copied?.index ?? first.text.trimEnd().length;
    this.splicer.replaceInLine(
      first,
      start,
      start + (copied?.[0].length ?? 0),
      `${copied ? '' : ' '}<!-- id:${id} -->`,
    );
  }

  private sourceOf(item: Item): ItemSource {
    const source = this.splicer.document.sources.get(item.id);
    if (!source) throw new Error(`Item ${item.id} is not in this document.`);
    return source;
  }
}
