/** The words of one step or decision, gathered from a block and what stands under it. */
import { shorten } from '../../base/text';
import { readHeadline } from '../../task/format/headline';
import { splitLabel } from '../../task/format/list-syntax';
import { plain } from '../../text/prose';
import type { Block } from './blocks';
import { isUndecided } from './cues';
import { fieldOf, labelOf } from './labels';
import { isStatusColumn, markOf } from './marks';
import { anyOf } from './phrases';
import { roleOf } from './roles';

const MAX_LENGTH = 500;
const NUMBERING =
  /^(?:\d+(?:\.\d+)*(?:\.(?!\d)|[)、])|(?:step|task|priority|decision|adr|d)[ -]?\d+(?:[.:：]| [-–—] )|[一二三四五六七八九十]、)\s*/i;
const SUBNUMBERING = /^\d+(?:\.\d+)+ /;
/** Before anything else, `1.5` may be an amount, and stays. */
const SENTENCE_START = /^[A-Z][a-z]/;
const SIDE_COLUMN = anyOf(
  [/#/, /no\.?/, /id|date|when|priority|prio|pri|owner|who|effort|size|estimate|eta/, /优先级|序号|编号|日期|负责人/],
  /^…?$/,
);
const WHY_COLUMN = /^(?:why|reason|rationale|原因|理由)/i;

/** "Step 2: Deploy" and "3. Deploy" are one of a series. */
export function isNumbered({ text }: Block): boolean {
  return [NUMBERING, SUBNUMBERING].some((pattern) => pattern.test(plain(text)));
}

/** A row of a table whose first column of words is "Decision". */
export function isDecisionRow(block: Block): boolean {
  return /^(?:decisions?|[决決][策定])$/i.test(cellsWithContent(block)[0]?.[0] ?? '');
}

export function titleOf({ text }: Block): string {
  const title = plain(text)
    .replace(/^\[(?: |pending|to ?do|in[ _-]progress)\] /i, '')
    .replace(NUMBERING, '')
    .replace(/\s*[:：]$/, '');
  const rest = title.replace(SUBNUMBERING, '');
  return SENTENCE_START.test(rest) ? rest : title;
}

function cellsWithContent({ cells = [] }: Block): [string, string][] {
  return cells
    .map(([title, cell]): [string, string] => [plain(title), plain(cell)])
    .filter(
      ([title, cell]) =>
        !SIDE_COLUMN.test(title.replace(/ ?[(（].*/, '')) && !/^(?:[-–—]?|[A-Z~]?[\d.–-]+)$/.test(cell),
    );
}

function joined(title: string, details: string[]): string {
  const rest = details
    .filter(Boolean)
    .join('; ')
    .replace(/([.。;；]); /g, '$1 ');
  const link = /[.。!?:：]$/.test(title) ? ' ' : ': ';
  return shorten(title && rest ? title + link + rest : title || rest, MAX_LENGTH);
}

/** With its details, but for those that are done. */
export function entryText(block: Block): string {
  if (block.cells) {
    const [title = '', ...details] = cellsWithContent(block).flatMap(([column, cell]) =>
      isStatusColumn(column) ? [] : cell,
    );
    return joined(title, details.slice(0, 2));
  }
  const details = block.children.filter((child) => markOf(child) !== 'done' && fieldOf(child) !== 'status');
  return joined(titleOf(block), details.slice(0, 6).map(entryText));
}

function fieldValue(block: Block | undefined): string | undefined {
  return block && entryText({ ...block, text: labelOf(block.text)?.value ?? '' });
}

export function decisionIn(block: Block): { text: string; why?: string } {
  if (block.cells) {
    const cells = cellsWithContent(block);
    const [title = '', ...details] = cells.flatMap(([column, cell]) => (WHY_COLUMN.test(column) ? [] : cell));
    return { text: joined(title, details.slice(0, 1)), why: cells.find(([column]) => WHY_COLUMN.test(column))?.[1] };
  }
  const field = (name: string): Block | undefined => block.children.find((child) => fieldOf(child) === name);
  const chosen = fieldValue(field('decision'));
  const prose = block.children.filter(
    (child) => !fieldOf(child) && roleOf(splitLabel(child.text)?.label ?? '') !== 'other',
  );
  const text = joined(
    titleOf(block),
    chosen
      ? [chosen]
      : prose
          .slice(0, 4)
          .filter((child) => !isUndecided(plain(child.text)))
          .map(entryText),
  );
  const why = fieldValue(field('why'));
  if (why) return { text, why };
  // The text stays a whole quote. A dash may start a reason or the decision itself, so only a spoken reason is one.
  const inline = /\bbecause |\bwhy: |因[为為]/i.test(text)
    ? readHeadline('decision', text.replace(/ [-–—] /g, ', ')).why
    : undefined;
  return { text, why: inline };
}
