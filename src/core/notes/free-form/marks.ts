/** How a note says that something is done, or not yet. */

import { isTicked } from '../../task/format/list-syntax';
import { withoutQuoted } from '../../text/markdown/inline';
import { plain } from '../../text/prose';
import type { Block } from './blocks';
import { isImperative } from './imperative';
import { fieldOf, labelOf } from './labels';
import { anyOf } from './phrases';

type Mark = 'done' | 'open';

const DONE_SIGN = /[✅✔✓☑]|:white_check_mark:|:heavy_check_mark:/u;
const OPEN_SIGN = /[⬜🔲☐⏳🚧🔄⬅]/u;
const DONE = [/<done>/, /<dropped>/];
const OPEN = [/<waiting>/, /<busy>/];
const SAYS_DONE = tagged(DONE);
const SAYS_OPEN = tagged(OPEN);
const STARTS_DONE = anyOf(DONE, /^…(?![a-z])/);
const STARTS_OPEN = anyOf(OPEN, /^…(?![a-z])/);
const SHOUTS_DONE =
  /(?<!NOT |not |until |when |is )\b(?:DONE|COMPLETED|FIXED|RESOLVED|SHIPPED)\b|\((\d+)\/\1 (?:complete|done)/;
const REPORT = anyOf([
  /^(added|implemented|fixed|created|updated|removed|completed|finished|refactored) (?!by\b)/,
  /^(merged|migrated|deployed|wrote|built|resolved|verified|already|successfully) (?!by\b)/,
  /^已(?!知|有)/,
]);
const ENDS_DONE = anyOf([
  /(?<!\b<hedge>) (done|completed?|finished|implemented)[.!]?$/,
  /^[^,;:]{1,60} (was|were) (fixed|done|merged) in \S+$/,
  /已(全部)?(完成|修好|做完)了?[。！]?$/,
]);

/** The word as a tag: in brackets, before a colon, or after a dash, perhaps with a date. */
function tagged(words: RegExp[]): RegExp {
  const frames = [
    /[([（【]…([)\]）】,，:：]| (on |in )?[\d#])/,
    /^…( (on |in )?[\d#][\w./-]*)?[.!。]?($|\s*[:：]| [-–—] )/,
    /(\s[-–—→]+\s|[:：—]\s*)…( (on |in )?[\d#][\w./-]*)?[.!。]?($| [-–—(]|[;,，；（])/,
  ];
  return new RegExp(frames.map((frame) => anyOf(words, frame).source).join('|'), 'i');
}

/** A box has the last word, unless the text is struck out, or is a statement with a tick after it. */
export function markOf({ type, text, tick, cells, children }: Block): Mark | undefined {
  if (cells) return markOfRow(cells);
  if (tick === '-' || isTicked(tick) || /^[^\p{L}\p{N}~]*(?:\d+[.)] )?~~.+~~/u.test(text)) return 'done';
  if (tick !== undefined) return text.endsWith('✅') && !isImperative(plain(text)) ? 'done' : 'open';
  const status = type === 'paragraph' ? undefined : children.find((child) => fieldOf(child) === 'status');
  return markIn(text) ?? (status && markOfStatus(labelOf(status.text)?.value ?? ''));
}

function markIn(markdown: string): Mark | undefined {
  const markup = withoutQuoted(markdown).replace(/["“「][^"“”「」]{1,40}["”」]/g, '""');
  const text = plain(markup);
  const box = /^\[([ xX])\] /.exec(markup)?.[1];
  if (box) return box === ' ' ? 'open' : 'done';
  if (OPEN_SIGN.test(markup) || SAYS_OPEN.test(text)) return 'open';
  return DONE_SIGN.test(markup) || SAYS_DONE.test(text) || SHOUTS_DONE.test(text) ? 'done' : undefined;
}

function markOfStatus(value: string): Mark | undefined {
  const text = plain(value);
  return STARTS_DONE.test(text) ? 'done' : STARTS_OPEN.test(text) ? 'open' : markIn(value);
}

export function isStatusColumn(title: string): boolean {
  return /^(?:status|state|done\??|progress|[状狀][态態]|[进進]度)$/i.test(plain(title));
}

function markOfRow(cells: [string, string][]): Mark | undefined {
  const status = cells.find(([title]) => isStatusColumn(title));
  if (status)
    return /^\[?x\]?$/i.test(status[1]) ? 'done' : /^\[ ?\]$/.test(status[1]) ? 'open' : markOfStatus(status[1]);
  return cells.some(([, cell]) => cell.startsWith('~~') || markIn(cell) === 'done') ? 'done' : undefined;
}

/** "Added the index", in a list of things to do. */
export function reportsWork(text: string): boolean {
  return REPORT.test(text) || (ENDS_DONE.test(text) && !isImperative(text));
}
