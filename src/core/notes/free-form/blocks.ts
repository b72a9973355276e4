/** A note as a tree: what stands under which heading, label or bullet. */

import { splitLabel, splitListLine } from '../../task/format/list-syntax';
import { headingOf, type Line } from '../../text/markdown/lines';
import { cellsOf, isSeparatorRow } from '../../text/markdown/table';
import { isImperative } from './imperative';

export interface Block {
  /** A label is a line that introduces what follows it: all bold, or ending in a colon. */
  type: 'heading' | 'label' | 'item' | 'paragraph' | 'row';
  /** Markdown, with the lines that continue it. */
  text: string;
  line: number;
  tick?: string;
  /** An item of a numbered list. */
  isOrdered?: boolean;
  /** A row's cells, each after its column's title. */
  cells?: [string, string][];
  children: Block[];
}

const MAX_TEXT = 2000;
const MAX_INDENT = 40;
// A block lies in the nearest one above it that has a lower rank. Headings have 1 to 6.
const TAGGED = 6;
const BOLD_LABEL = 7;
const PARAGRAPH = 8;
const MARKED_TITLE = 9;
const ITEM = 10;
const SHORT_LINE = 50;
const TAG = /^<(\/?)([a-z_]+)>$/;
const HTML = /^\s*<\/?(?:details|summary|div|p|br)\b[^<>]*>(?:.*<\/summary>)?\s*$/;
/** How plain text heads an entry of a log: "[Session 3]", "=== 2026-01-02 ===". */
const LOG_ENTRY = /^(?:\[|={2,} ?|-{2,} ?)((?:session #?\d|20\d\d-\d\d-\d\d)[^[\]=]*?)(?:\]| ?={2,}| ?-{2,})$/i;
const MARK_AS_BULLET = /^[⬜🔲❌⏳🚧🔄]/u;

export function readBlocks(lines: readonly Line[]): Block[] {
  const tree = new Tree();
  for (const line of lines.slice(frontMatterLength(lines))) tree.read(line, lines.slice(line.number, line.number + 2));
  return tree.roots;
}

/** How many lines the YAML header takes, with its dashes. */
export function frontMatterLength(lines: readonly Line[]): number {
  const opening = lines.slice(1, 4).find(({ kind }) => kind !== 'blank');
  if (lines[0]?.text.trim() !== '---' || !/^[\w-]+:/.test(opening?.text ?? '')) return 0;
  return lines.find(({ text, number }) => number > 1 && text.trim() === '---')?.number ?? 0;
}

export function allBlocks(blocks: readonly Block[]): Block[] {
  return blocks.flatMap((block) => [block, ...allBlocks(block.children)]);
}

export function isTitle({ type }: Block): boolean {
  return type === 'heading' || type === 'label';
}

export function hasHeadings({ children }: Block): boolean {
  return children.some(({ type }) => type === 'heading');
}

/** Orders, one a line. A line that was wrapped would be longer. */
function isFurtherOrder(text: string, running: Block | undefined): boolean {
  const isShort = running?.type === 'paragraph' && running.text.length < SHORT_LINE;
  return isShort && isImperative(running.text) && isImperative(text);
}

/** In plain text, a few words above a list are its title. */
function isBareTitle(text: string, following: readonly Line[]): boolean {
  const next = following.find((line) => line.text.trim());
  const isAboveList = next?.kind === 'text' && splitListLine(next).marker !== '';
  return isAboveList && text.length < SHORT_LINE && !/[.!?:,。！？：，]/.test(text);
}

class Tree {
  readonly roots: Block[] = [];
  private readonly open: { rank: number; block: Block }[] = [];
  /** What the next line continues, unless it starts something of its own. */
  private running?: Block;
  private columns?: string[];

  read(line: Line, following: readonly Line[]): void {
    const text = line.text
      .slice(0, MAX_TEXT)
      .replace(HTML, '')
      .replace(/^ {0,3}(> ?)+/, '')
      .replace(/^\*\*(\d\d?[.)])\*\* /, '$1 ')
      .replace(/^(\s*)-(?=\*\*|[\u3400-\u9fff])/, '$1- ');
    const cells = line.kind === 'text' ? cellsOf(text) : undefined;
    const [, closes, tag] = (line.kind === 'text' && TAG.exec(text.trim())) || [];
    const entry = line.kind === 'text' && LOG_ENTRY.exec(text.trim())?.[1];
    if (cells) this.readRow(cells, line.number);
    else if (entry) this.add(2, { type: 'heading', text: entry, line: line.number });
    else if (closes) this.close(TAGGED);
    else if (tag) this.add(TAGGED, { type: 'heading', text: tag.replaceAll('_', ' '), line: line.number });
    else if (line.kind === 'text' && text.trim()) this.readText(text, line.number, following);
    // Some people put their lists in code blocks.
    else if (line.kind === 'code' && /^\d\d?\. \S/.test(text)) this.readText(text, line.number, []);
    else if (line.kind === 'heading') {
      const { level, title } = headingOf({ ...line, text });
      this.add(level, { type: 'heading', text: title, line: line.number });
    } else if (line.kind === 'rule') this.close(BOLD_LABEL);
    if (!cells) this.columns = undefined;
    if (cells || tag || entry || line.kind !== 'text' || !text.trim()) this.running = undefined;
  }

  private readRow(cells: string[], line: number): void {
    const { columns } = this;
    if (!columns) this.columns = cells;
    else if (!isSeparatorRow(cells)) {
      this.add(ITEM, { type: 'row', text: '', line, cells: cells.map((cell, at) => [columns[at] ?? '', cell]) });
    }
  }

  private readText(source: string, line: number, following: readonly Line[]): void {
    const [next] = following;
    const { indent, marker, tick, text } = splitListLine({ text: source });
    const { running } = this;
    const above = this.open.at(-1);
    const itemRank = ITEM + Math.min(indent, MAX_INDENT);
    const isBold = /^[^\p{L}\p{N}*]*\*\*[^*]+\*\*\s*(?:[(（][^)）]*[)）])?[^\p{L}\p{N}]*$/u.test(text);
    const startsAnew =
      /^\*\*\d\d?[.)] /.test(text) ||
      isFurtherOrder(text, running) ||
      (splitLabel(text) && (text.startsWith('**') || (indent === 0 && !/^[a-z]/.test(text))));
    const isUnderlined = next?.kind === 'rule' && /^(=+|-+)\s*$/.test(next.text) && text.length < 60 && !startsAnew;
    if (marker || tick !== undefined || MARK_AS_BULLET.test(text)) {
      // "🔄 **Search**" has no bullet, so the bullets right under it are its details.
      const hasDetails = !marker && isBold && indent === 0 && next && splitListLine(next).marker;
      this.running = this.add(hasDetails ? MARKED_TITLE : itemRank, {
        type: 'item',
        text,
        line,
        tick,
        isOrdered: /\d/.test(marker),
      });
    } else if (running && !startsAnew && !(indent === 0 && (isBold || /^.{1,30}[:：]$/.test(text)))) {
      const gap = /[\u3000-\u9fff\uff00-\uffef]$/.test(running.text) ? '' : ' ';
      running.text = (running.text + gap + text).slice(0, MAX_TEXT);
      if (running.type === 'paragraph' && /[:：]$/.test(text)) running.type = 'label';
    } else if (
      indent > 0 &&
      above?.block.type === 'label' &&
      above.block.line === line - 1 &&
      !/[:：]\**$/.test(text)
    ) {
      this.running = this.add(itemRank, { type: 'item', text, line });
    } else if (indent > 0 && above && above.rank >= ITEM) {
      this.running = this.add(itemRank, { type: 'paragraph', text, line });
    } else if (isUnderlined) this.add(next.text.startsWith('=') ? 1 : 2, { type: 'heading', text, line });
    else this.readParagraph(text, line, isBold, isBareTitle(text, following));
  }

  private readParagraph(text: string, line: number, isBold: boolean, isAboveList: boolean): void {
    const isSentence = /[.。!]\**$/.test(text) && !/^\*\*[a-z]+(?: [a-z]+)?(?: \(.*\))?\.\*\*$/i.test(text);
    const isLabel = isAboveList || (isBold && !isSentence) || /[:：]\**$/.test(text);
    // Prose after a list is no longer under the list's label.
    const label = this.open.find(({ rank }) => rank === BOLD_LABEL)?.block;
    if (label && label.children.at(-1)?.type === 'item') this.close(BOLD_LABEL);
    const block = this.add(isLabel && isBold ? BOLD_LABEL : PARAGRAPH, {
      type: isLabel ? 'label' : 'paragraph',
      text,
      line,
    });
    this.running = isLabel ? undefined : block;
  }

  private add(rank: number, content: Omit<Block, 'children'>): Block {
    // One space more is a slip, not a level.
    this.close(rank > ITEM ? Math.max(ITEM, rank - 1) : rank);
    const block = { ...content, children: [] };
    const parent = this.open.findLast((entry) => entry.block.type !== 'paragraph' && entry.block.type !== 'row');
    (parent?.block.children ?? this.roots).push(block);
    this.open.push({ rank, block });
    return block;
  }

  private close(rank: number): void {
    while ((this.open.at(-1)?.rank ?? 0) >= rank) this.open.pop();
  }
}
