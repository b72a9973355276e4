/** How a note says that something is done, or not yet. */
import { withoutQuoted } from '../../base/markdown/inline';
import { isTicked } from '../../task/format/list-syntax';
import type { Block } from './blocks';
import { fieldOf, labelOf } from './labels';
import { isImperative, plain } from './prose';

type Mark = 'done' | 'open';

const DONE_SIGN = /[✅✔✓☑]|:white_check_mark:|:heavy_check_mark:/u;
const OPEN_SIGN = /[⬜🔲☐⏳🚧🔄⬅]/u;
const DONE_WORD = `(?:done|completed?|fixed|resolved|shipped|merged|finished|implemented|closed|cancell?ed|dropped|won'?t (?:do|fix)|obsolete|已?完成|已做|不做了|已通[过過]|已[实實][现現作]|已修[复復]|已解[决決]|已取消|已上[线線])`;
const OPEN_WORD =
  '(?:to ?do|pending|in[ _-]progress|wip|not (?:yet )?(?:started|done|implemented)|planned|next|start here|待[办辦做]|待[开開][始发發工]|未[开開]始|未完成|[进進]行中|待[实實][现現作])';
const SAYS_DONE = tagged(DONE_WORD);
const SAYS_OPEN = tagged(OPEN_WORD);
const SHOUTS_DONE =
  /(?<!NOT |not |until |when |is )\b(?:DONE|COMPLETED|FIXED|RESOLVED|SHIPPED)\b|\((\d+)\/\1 (?:complete|done)/;
const REPORT =
  /^(?:added|implemented|fixed|created|updated|removed|completed|finished|refactored|merged|migrated|deployed|wrote|built|resolved|verified|already|successfully) (?!by\b)|^已(?!知|有)/i;
const ENDS_DONE =
  /(?<!\b(?:not|yet|be|when|until|once|partially|partly|half|mostly|almost|nearly)) (?:done|completed?|finished|implemented)[.!]?$|^[^,;:]{1,60} (?:was|were) (?:fixed|done|merged) in \S+$|已(?:全部)?(?:完成|修好|做完)了?[。！]?$/i;

/** The word as a tag: in brackets, before a colon, or after a dash, perhaps with a date. */
function tagged(word: string): RegExp {
  const end = `(?: (?:on |in )?[\\d#][\\w./-]*)?[.!。]?`;
  return new RegExp(
    `[([（【]${word}(?:[)\\]）】,，:：]| (?:on |in )?[\\d#])|^${word}${end}(?:$|\\s*[:：]| [-–—] )|(?:\\s[-–—→]+\\s|[:：—]\\s*)${word}${end}(?:$| [-–—(]|[;,，；（])`,
    'i',
  );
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
  const starts = (word: string): boolean => new RegExp(`^${word}(?![a-z])`, 'i').test(plain(value));
  return starts(DONE_WORD) ? 'done' : starts(OPEN_WORD) ? 'open' : markIn(value);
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
