/** The Markdown that handoffs and retros share. A block is a run of lines with a blank line on either side. */
import { shortId } from '../../base/git/history';
import { count, oneLine } from '../../base/text';
import { itemLines } from '../../task/format/item-writer';
import { fieldLabel } from '../../task/format/labels';
import { describeUnknown, type History, MAX_COMMITS } from '../../task/history';
import type { Redactor } from '../../task/redact';
import { codeBlock, codeSpan, escapeLine, escapeLines } from '../../text/markdown/inline';
import { tableHeader, tableRow } from '../../text/markdown/table';
import type { CarriedItem } from '../carried';

const MAX_LISTED_FILES = 100;
/** The receiver's brief is made from these, so more of them are kept. */
const MAX_DESCRIBED_FILES = 500;

/** In italics, which the task format never reads as an item. */
export function aside(sentence: string): string {
  return `_${sentence}_`;
}

export const NOTHING = aside('Nothing was recorded.');

export function part(heading: string, blocks: string[]): string[] {
  return [heading, ...(blocks.length > 0 ? blocks : [NOTHING])];
}

export function partIfAny(heading: string, blocks: string[]): string[] {
  return blocks.length > 0 ? [heading, ...blocks] : [];
}

/** Further lines are indented, which tells them from what a person adds below. */
export function statement(label: string, text: string): string {
  const [first, ...rest] = escapeLines(text);
  return [`**${label}:** ${first}`, ...rest.map((line) => line && `  ${line}`)].join('\n');
}

/** Every decision is numbered 1, so that dropping one changes no other line. */
export function itemList(items: readonly CarriedItem[]): string[] {
  const lines = items.flatMap((item) => {
    const bullet = item.kind === 'decision' ? '1.' : '-';
    return itemLines(item, item.id, bullet, (key) => fieldLabel(key, 'en'), item.below);
  });
  return lines.length > 0 ? [lines.join('\n')] : [];
}

export function firstFiles(lines: readonly string[], most = MAX_LISTED_FILES): string[] {
  const more = lines.length - most;
  return more > 0 ? [...lines.slice(0, most), `and ${count(more, 'more file')}`] : [...lines];
}

export function fileList(files: readonly { path: string; remark: string }[]): string[] {
  const lines = files.map(({ path, remark }) => `${codeSpan(path)}: ${escapeLine(oneLine(remark))}`);
  return lines.length > 0
    ? [
        firstFiles(lines, MAX_DESCRIBED_FILES)
          .map((line) => `- ${line}`)
          .join('\n'),
      ]
    : [];
}

export function commitTable(history: History | undefined, redactor: Redactor): string[] {
  if (!history) return [aside('No commit is known to belong to this task.')];
  if (history.unknown === 'commits') return [];
  if (history.commits.length === 0) return [aside(`No commit since ${codeSpan(history.since)}.`)];
  const rows = history.commits.map(({ id, subject }) => {
    const safe = redactor.text(subject);
    const [, type = '', what = safe] = /^([a-z]+(?:\([^)]*\))?!?): (.+)/.exec(safe) ?? [];
    return tableRow([codeSpan(shortId(id)), escapeLine(type), escapeLine(what)]);
  });
  const table = [...tableHeader(['SHA', 'Type', 'What']), ...rows].join('\n');
  return history.hasEarlier ? [aside(`Only the last ${MAX_COMMITS} are listed.`), table] : [table];
}

export function diffstat(history: History | undefined): string[] {
  if (!history) return [];
  const { since, files, insertions, deletions, unknown } = history;
  const remarks = unknown ? [aside(escapeLine(describeUnknown(history) ?? ''))] : [];
  if (files.length === 0) return remarks;
  const rows = files.map(({ path, insertions: added, deletions: removed }) =>
    unknown ? path : `${path} | ${added === undefined ? 'binary' : `+${added} -${removed}`}`,
  );
  const lines = unknown ? '' : `, ${count(insertions, 'insertion')}(+), ${count(deletions, 'deletion')}(-)`;
  const total = `${count(files.length, 'file')} changed${lines}`;
  return [
    `### Diffstat ${escapeLine(since)}..branch`,
    codeBlock([...firstFiles(rows), total].map((row) => ` ${row}`).join('\n'), 'text'),
    ...remarks,
  ];
}
