/** An edit as a short diff, with the usual colours of code and the words that changed. */
import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { ago } from '../../../core/base/time';
import type { Edit } from '../../../core/trail/edits';
import { type Drawing, escaped } from './drawing';

const PROSE = /\.(md|mdx|markdown|txt|rst)$/i;
const KEYWORDS =
  'async await break case catch class const continue def default defer elif else end enum except export extends false ' +
  'finally fn for from func function if impl import in interface let match mut new nil None null of package private ' +
  'pub public raise return self static struct switch this throw true True False try type undefined use var void while yield';
/** What most languages have in common. Seven lines out of their context would mislead a real grammar too. */
const TOKENS = new RegExp(
  [
    String.raw`(?<comment>(?<!\S)(?:\/\/|\/\*|# ).*|^\s*\* .*)`,
    String.raw`(?<string>(?<quote>["'\x60])(?:\\.|(?!\k<quote>)[^\\])*\k<quote>)`,
    String.raw`(?<number>\d[\w.]*)`,
    String.raw`(?<keyword>(?<!\.)(?:${KEYWORDS.replaceAll(' ', '|')})(?![\w$]))`,
    String.raw`[\p{L}\d_$]+|\s+|.`,
  ].join('|'),
  'gu',
);

export function editHtml(drawing: Drawing, edit: Edit, now: Date): string {
  const { path, line, within, at, lines, more } = edit;
  const name = `<b>${escaped(posix.basename(path))}</b>${within ? ` › ${escaped(within)}` : ''}`;
  const link = `<button class="link" title="${escaped(`${path}:${line}`)}" ${drawing.does({ open: { path, line } })}>`;
  const head = `<div class="head">${link}${name}</button><time>${ago(at, now)}</time></div>`;
  const rest = more > 0 ? `<small>${t`${more} more`}</small>` : '';
  return lines.length > 0 ? `${head}<div class="diff">${rowsHtml(drawing, edit)}${rest}</div>` : head;
}

function rowsHtml(drawing: Drawing, { path, start, lines }: Edit): string {
  const indent = Math.min(...lines.map((line) => line.slice(1).search(/\S/)).filter((width) => width >= 0));
  const tokens = lines.map((line) => [...line.slice(1 + indent).matchAll(TOKENS)]);
  let next = start;
  const rows = lines.map((text, index) => {
    const sign = text.charAt(0);
    const line = sign === '-' ? next : next++;
    if (sign === ' ' && !text.trim() && (index === 0 || index === lines.length - 1)) return '';
    const code = codeHtml(tokens[index] ?? [], tokens[counterpartOf(lines, index)], !PROSE.test(path));
    const style = { '+': 'added', '-': 'removed' }[sign] ?? 'context';
    return `<div class="${style}" ${drawing.does({ open: { path, line } })}><i>${escaped(sign)}</i><code>${code}</code></div>`;
  });
  return rows.join('');
}

/** The line that this one replaces or is replaced by, where as many were added as removed; else -1. */
function counterpartOf(lines: string[], index: number): number {
  const signs = lines.map((line) => line.charAt(0)).join('');
  for (const { index: from, 0: whole, 1: removed = '' } of signs.matchAll(/(-+)\++/g)) {
    const { length } = removed;
    if (whole.length === 2 * length && index >= from && index < from + whole.length)
      return index < from + length ? index + length : index - length;
  }
  return -1;
}

function codeHtml(tokens: RegExpExecArray[], other: RegExpExecArray[] | undefined, isCode: boolean): string {
  const from = tokens.findIndex(([text], index) => text !== other?.[index]?.[0]);
  const to = tokens.findLastIndex(([text], index) => text !== other?.at(index - tokens.length)?.[0]);
  const hasLikeness = other && from >= 0 && (from > 0 || to < tokens.length - 1);
  const spans = tokens.map(({ 0: text, groups = {} }, index) => {
    const kind = isCode && Object.keys(groups).find((name) => groups[name]);
    const html = kind ? `<span class="${kind}">${escaped(text)}</span>` : escaped(text);
    return hasLikeness && index >= from && index <= to ? `<mark>${html}</mark>` : html;
  });
  return spans.join('').replaceAll('</mark><mark>', '');
}
