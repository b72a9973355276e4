/** What people write in a task beyond the fields of its items, which travels through a handoff as they wrote it. */
import { isDeepStrictEqual } from 'node:util';
import { type ItemSource, splitItems } from '../task/format/item-splitter';
import { sectionTitled } from '../task/format/labels';
import { splitListLine } from '../task/format/list-syntax';
import { isPlaceholder } from '../task/format/placeholders';
import { splitSections } from '../task/format/sections';
import type { Item } from '../task/item';
import type { Redactor } from '../task/redact';
import type { Task } from '../task/tasks';
import { escapeLine } from '../text/markdown/inline';
import type { Line } from '../text/markdown/lines';
import { OWN_SECTION } from './headings';

/** `below` is the Markdown under it, such as sub-bullets and code, without the item's own indent. */
export type CarriedItem = Item & { below: string[] };

export interface CarriedSection {
  title: string;
  heading: Line;
  lines: string[];
  /** Where the section's checkboxes are not. They are steps, and travel as such. */
  prose: Line[];
}

export function carriedItems({ items, document }: Task, redactor: Redactor): CarriedItem[] {
  return items.map((item) => {
    const safe = redactor.item(item);
    const source = item.details.length > 0 && document.sources.get(item.id);
    // Markup could hide from the redactor what it has found in the plain text.
    const isHarmless = source && isDeepStrictEqual(safe.details, item.details);
    return { ...safe, below: isHarmless ? linesBelow(source) : safe.details.map((text) => `- ${escapeLine(text)}`) };
  });
}

export function linesBelow({ detailLines }: ItemSource): string[] {
  const indents = detailLines.flatMap((line) => (line.text.trim() ? splitListLine(line).indent : []));
  const shared = indents.reduce((least, indent) => Math.min(least, indent), Infinity);
  return detailLines.map((line, index) => {
    const text = line.text.replace(/^\s+/, (space) => space.replaceAll('\t', '    ')).slice(shared);
    // Without a bullet it would continue the item's own text.
    return index === 0 && line.kind === 'text' && !splitListLine(line).marker ? `- ${text}` : text;
  });
}

/** The sections under headings that Leftoff does not know, without comments. The first line is the file's title. */
export function carriedSections(lines: readonly Line[], redactor?: Redactor): CarriedSection[] {
  const first = lines.find(({ kind }) => kind === 'heading');
  const safe = (text: string): string => redactor?.text(text) ?? text;
  return splitSections(lines).others.flatMap(({ heading, level, title: marked, body }) => {
    const title = marked.replace(OWN_SECTION, '').trim();
    const content = withoutMargins(body.filter(({ kind }) => kind !== 'comment'));
    const isUnfilled = content.every((line) => line.kind === 'blank' || isPlaceholder(splitListLine(line).text));
    if ((heading === first && level === 1) || sectionTitled(title) || isUnfilled) return [];
    const steps = splitItems('step', content).filter(({ head }) => head.tick !== undefined);
    const isInStep = (line: Line): boolean =>
      steps.some(
        ({ text, last, later }) =>
          (line.number >= text.first.number && line.number <= last.number) || later.includes(line),
      );
    const prose = withoutMargins(content.filter((line) => !isInStep(line)));
    return { title: safe(title), heading, lines: safe(textOf(content)).split('\n'), prose };
  });
}

export function textOf(lines: readonly Line[]): string {
  return lines.map(({ text }) => text).join('\n');
}

/** Without the gaps and rules round it, and the original's footer. */
function withoutMargins(lines: Line[]): Line[] {
  const isContent = ({ kind, text }: Line): boolean =>
    kind !== 'blank' && kind !== 'rule' && !text.startsWith('*Auto-saved');
  return lines.slice(lines.findIndex(isContent), lines.findLastIndex(isContent) + 1);
}
