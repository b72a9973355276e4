/** Finds where each item of a section begins and ends, and which of its lines are fields. */
import { unescapeLine } from '../../text/markdown/inline';
import type { Line } from '../../text/markdown/lines';
import type { ItemKind } from '../item';
import { type FieldKey, fieldNamed } from './labels';
import { type ListLine, splitLabel, splitListLine } from './list-syntax';

/** A labelled line, or the item's own text, with the lines that continue it. */
interface Passage {
  first: Line;
  last: Line;
  indent: number;
  /** Markdown, a line each. */
  content: string[];
}

/** Where an item stands in the file. */
export interface ItemSource {
  kind: ItemKind;
  head: ListLine;
  text: Passage;
  fields: Map<FieldKey, Passage & { label: string }>;
  details: string[];
  /** The lines that the details were read from. */
  detailLines: Line[];
  last: Line;
  /** Its further lines, below an item that is nested in it. */
  later: Line[];
}

// An introduction, a quotation, an italic aside, a table or a picture.
const NOT_AN_ITEM = /^[>|]|^!\[|[:：]\**$|^\*[^*].*\*$|^_.*_$|^\*\*[^*]+\*\*$/s;

export function splitItems(kind: ItemKind, lines: readonly Line[]): ItemSource[] {
  const splitter = new ItemSplitter(kind);
  for (const line of lines) splitter.read(line);
  return splitter.sources;
}

export function lastLineOf({ last, later }: ItemSource): Line {
  return later.at(-1) ?? last;
}

function liesIn({ indent }: ListLine, { head }: ItemSource): boolean {
  return indent > head.indent + 1;
}

class ItemSplitter {
  readonly sources: ItemSource[] = [];
  private current?: ItemSource;
  /** The latest item, after those that it lies in. */
  private nest: ItemSource[] = [];
  /** What a further line of text would continue. */
  private passage?: Passage;
  private subheading?: Line;
  /** That of the outermost item which the current one lies in. */
  private outerIndent = 0;

  constructor(private readonly kind: ItemKind) {}

  read(line: Line): void {
    const { current } = this;
    if (line.kind === 'text' || (line.kind === 'heading' && line.text.includes('<!--'))) this.readText(line);
    else if (line.kind === 'code' && current) {
      if (!line.isFence && line.text.trim()) current.details.push(line.text.trim());
      current.detailLines.push(line);
      this.extend(current, line);
      this.passage = undefined;
    } else if (line.kind === 'heading' || line.kind === 'rule' || line.kind === 'conflict') {
      this.current = undefined;
      this.subheading = line.kind === 'heading' ? line : undefined;
    }
  }

  private readText(line: Line): void {
    const parts = splitListLine(line);
    const isOwnItem = Boolean(parts.id) || (this.kind === 'step' && parts.tick !== undefined);
    const labelled = parts.id || parts.tick !== undefined ? undefined : splitLabel(parts.text);
    const field = labelled && fieldNamed(labelled.label);
    // A subheading with prose or a "Why:" below it is an entry. One with a list below it only names a group.
    const isEntryBody = field || (!parts.marker && !isOwnItem && !NOT_AN_ITEM.test(parts.text));
    if (this.subheading && isEntryBody) this.open(this.subheading, splitListLine(this.subheading));
    this.subheading = undefined;
    if (parts.marker && !isOwnItem) this.returnToParent(parts);

    const { current, passage } = this;
    const isUnderHeading = current?.head.marker.startsWith('#');
    const isNested = isUnderHeading || parts.indent > this.outerIndent + (parts.marker ? 1 : 0);
    const isAdjacent = current && lastLineOf(current).number === line.number - 1;
    if (current && field && !current.fields.has(field) && (isNested || this.kind === 'decision')) {
      const value = { first: line, last: line, indent: parts.indent, content: [labelled.value], label: labelled.label };
      current.fields.set(field, value);
      this.passage = value;
    } else if (!current || isOwnItem || !(isNested || (isAdjacent && !parts.marker))) {
      const isBoldDecision = this.kind === 'decision' && /^\*\*[^*:]+\*\*$/.test(parts.text);
      if (parts.marker || isOwnItem || isBoldDecision || !NOT_AN_ITEM.test(parts.text)) this.open(line, parts);
      else this.current = undefined;
    } else if (passage && this.continues(current, passage, parts)) {
      for (let gap = passage.last.number + 1; gap < line.number; gap++) passage.content.push('');
      passage.content.push(line.text.trim());
      passage.last = line;
    } else {
      current.details.push(unescapeLine(parts.text.replace(/^\*\*(.+?)\*\*/, '$1')));
      current.detailLines.push(line);
      this.passage = undefined;
    }
    if (this.current) this.extend(this.current, line);
  }

  /** A bullet beside a nested item belongs to the item that both lie in. */
  private returnToParent(bullet: ListLine): void {
    const parent = this.current && this.nest.findLast((item) => liesIn(bullet, item));
    if (parent && parent !== this.current) [this.current, this.passage] = [parent, undefined];
  }

  private extend(item: ItemSource, line: Line): void {
    if (item === this.sources.at(-1)) item.last = line;
    else item.later.push(line);
  }

  private continues(item: ItemSource, passage: Passage, { marker, indent }: ListLine): boolean {
    if (passage !== item.text) return !marker || indent > passage.indent;
    return !marker && (!item.head.marker.startsWith('#') || indent > 0);
  }

  private open(line: Line, head: ListLine): void {
    if (!this.current || head.indent <= this.outerIndent + 1) this.outerIndent = head.indent;
    const parents = this.current ? this.nest.filter((item) => liesIn(head, item)) : [];
    this.passage = { first: line, last: line, indent: head.indent, content: [head.text] };
    this.current = {
      kind: this.kind,
      head,
      text: this.passage,
      fields: new Map(),
      details: [],
      detailLines: [],
      last: line,
      later: [],
    };
    this.nest = [...parents, this.current];
    this.sources.push(this.current);
  }
}
