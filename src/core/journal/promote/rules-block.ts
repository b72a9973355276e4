/** The managed block of an agent's instruction file. It has devlog-tracker's markers, so both tools share one block. */
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import type { Language } from '../../base/project/settings';
import type { Splice } from '../../base/store/splice';
import { escapeMentioning, unescapeLine } from '../../text/markdown/inline';
import { gapBeforeParagraph, type Line, scanLines } from '../../text/markdown/lines';
import { gist } from '../report/decisions';

const marker = (end: 'begin' | 'end'): string => `<!-- devlog-tracker:rules:${end} -->`;
const HEADINGS = { en: '## Rules learned in this project', 'zh-TW': '## devlog-tracker 沉澱的規範' };
const BULLET = /^\s*(?:[-*+•]|\d{1,3}[.)])\s+/;

function markersIn(lines: Line[], end: 'begin' | 'end'): Line[] {
  const bare = (text: string): string => text.replace(/\s/g, '').toLowerCase();
  return lines.filter(({ kind, text }) => kind !== 'code' && bare(text) === bare(marker(end)));
}

export function hasRulesBlock(text: string): boolean {
  return markersIn(scanLines(text).lines, 'begin').length > 0;
}

export function withoutBullet(line: string): string {
  return line.replace(BULLET, '').trim();
}

/** Equal for one rule, whatever reason or source follows it. */
export function ruleKey(rule: string): string {
  return gist(rule.split(/ — why: |（來源：/, 1)[0] ?? '');
}

/** The keys of all that the file says, in the block or outside it: each line, and each bullet with its wrapped lines. */
export function rulesIn(text: string): Set<string> {
  const said: string[] = [];
  const joined: string[][] = [];
  for (const line of scanLines(text).lines) {
    const words = line.kind === 'text' ? unescapeLine(withoutBullet(line.text)) : '';
    said.push(words);
    if (words && !BULLET.test(line.text)) joined.at(-1)?.push(words);
    else joined.push([words]);
  }
  return new Set([...said, ...joined.map((parts) => parts.join(' '))].map(ruleKey));
}

/** One insertion: at the block's end, or a new block at the file's end. */
export function addRules(path: string, text: string, rules: string[], language: Language): Splice {
  const { lines, eol } = scanLines(text);
  const [[begin], [end]] = [markersIn(lines, 'begin'), markersIn(lines, 'end')];
  const bullets = rules.map((rule) => `- ${escapeMentioning(rule)}${eol}`).join('');
  if (begin && end && begin.from < end.from) {
    const above = lines.slice(begin.number, end.number - 1).findLast(({ kind }) => kind !== 'blank');
    const at = above?.kind === 'text' ? above.next : end.from;
    return { from: at, to: at, text: bullets };
  }
  const stray = end ?? begin;
  if (stray) {
    throw new LeftoffError(
      'bad-input',
      t`${path}:${stray.number}: this marker of the rules block lacks its partner. Put ${marker('begin')} above the rules and ${marker('end')} below them.`,
    );
  }
  const block = [marker('begin'), HEADINGS[language], '', bullets + marker('end'), ''].join(eol);
  return { from: text.length, to: text.length, text: gapBeforeParagraph(text) + block };
}
