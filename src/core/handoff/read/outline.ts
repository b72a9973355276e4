/** A handoff's sections and labelled statements: enough to list it, without reading its items. */

import { oneLine } from '../../base/text';
import { plainText } from '../../task/format/item-reader';
import { type SectionKey, sectionTitled } from '../../task/format/labels';
import { splitLabel, splitListLine } from '../../task/format/list-syntax';
import { isBlank } from '../../task/format/placeholders';
import { codeSpansIn, unescapeLine } from '../../text/markdown/inline';
import { headingOf, type Line, type SyntaxProblem, scanLines } from '../../text/markdown/lines';
import { type HEADINGS, OWN_SECTION } from '../headings';

type PartKey = keyof typeof HEADINGS;

/** The lines from one heading to the next. */
export interface Passage {
  /** Which of the eight sections it is, or is in. */
  part?: PartKey;
  /** What its own heading is called in a task file. */
  kind?: SectionKey;
  /** Nothing for the section's opening lines. */
  subheading?: Line;
  body: Line[];
}

export interface Outline {
  lines: Line[];
  problems: SyntaxProblem[];
  passages: Passage[];
  title?: string;
  date?: string;
  goal?: string;
  doneWhen?: string;
  branch?: string;
}

const MAX_TITLE = 1000;

const PARTS: [PartKey, RegExp][] = [
  ['summary', /^tl ?dr/],
  ['branchState', /^branch state/],
  ['notDone', /^(what ?i?s )?(not done|left|remaining)( steps?\b.*)?$|^未完成/],
  ['done', /^(what ?i?s )?(done|completed)$|^已完成/],
  ['decisions', /^key decisions/],
  ['uncommitted', /^uncommitted work/],
  ['context', /^critical context/],
  ['commands', /^next session|^first (\d|three) commands/],
];

function partTitled(title: string): PartKey | undefined {
  const name = title
    .toLowerCase()
    .replace(/[(（].*/, '')
    .replace(/[^a-z\d\u3400-\u9fff]+/g, ' ')
    .replace(/^[\d ]+/, '')
    .trim();
  return PARTS.find(([, pattern]) => pattern.test(name))?.[0];
}

export function readOutline(text: string): Outline {
  const { lines, problems } = scanLines(text);
  const passages: Passage[] = [{ body: [] }];
  let section: { part?: PartKey; level: number } | undefined;
  let isOwn = false;
  const first = lines.find(({ kind }) => kind === 'heading' || kind === 'text');
  for (const line of lines) {
    // The title holds the goal, which may read like a section's name.
    if (line === first && /hand-?off/i.test(line.text)) continue;
    const heading = line.kind === 'heading' ? headingOf(line) : undefined;
    if (heading && heading.level <= 2) isOwn = heading.title.endsWith(OWN_SECTION);
    if (isOwn) continue;
    const title = heading?.title ?? (isTypedHeading(line, lines[line.number]) ? line.text : '');
    const level = heading?.level ?? 2;
    const isWithin = section && level > section.level;
    const part = isWithin ? undefined : partTitled(title);
    if (!heading && !part) passages.at(-1)?.body.push(line);
    else if (isWithin) passages.push({ part: section?.part, kind: sectionTitled(title), subheading: line, body: [] });
    else {
      section = part || level > 1 ? { part, level } : undefined;
      passages.push({ part, kind: part ? undefined : sectionTitled(title), body: [] });
    }
  }
  const headline = first && unescapeLine(first.kind === 'heading' ? headingOf(first).title : first.text);
  const [, date, title] =
    /^(\d{4}-\d\d-\d\d)?\s*(.*?)(?: ?[-–—:]{1,9} ?hand-?off)?$/is.exec(oneLine(headline ?? '').slice(0, MAX_TITLE)) ??
    [];
  const opening = passages.filter(({ part }) => !part || part === 'summary').flatMap(({ body }) => body);
  const branch = labelled(opening, /^(branch|分支)$/i)?.[0] ?? '';
  const [goal, doneWhen] = [/^(original task|task|goal|目標)$/i, /^(done when|完成條件)$/i].map((label) => {
    const content = labelled(opening, label);
    return content && plainText(content);
  });
  const name = branch.startsWith('`') ? codeSpansIn(branch)[0] : branch.split(/[\s（]/)[0];
  return {
    lines,
    problems,
    passages,
    date,
    goal,
    doneWhen,
    title: title && !isBlank(title) ? title : undefined,
    branch: name && !/^[-<[]/.test(name) ? name : undefined,
  };
}

/** The value after a label, with the lines that continue it. */
function labelled(lines: Line[], label: RegExp): string[] | undefined {
  const labelOf = (line: Line) => (line.kind === 'text' ? splitLabel(splitListLine(line).text) : undefined);
  const start = lines.findIndex((line) => label.test(labelOf(line)?.label.trim() ?? ''));
  const first = lines[start];
  const value = first && labelOf(first)?.value;
  if (!first || !value || isBlank(value)) return undefined;
  const { indent } = splitListLine(first);
  const content = [value];
  let last = first;
  for (const line of lines.slice(start + 1)) {
    if (line.kind === 'blank') continue;
    const parts = splitListLine(line);
    const isWrapped = line.number === last.number + 1 && !parts.marker && !labelOf(line);
    if (line.kind !== 'text' || !(parts.indent > indent || isWrapped)) break;
    content.push(...Array<string>(line.number - last.number - 1).fill(''), line.text.trim());
    last = line;
  }
  return content;
}

/** A bold or underlined line, which counts only if it names one of the eight sections. */
function isTypedHeading({ kind, text }: Line, next: Line | undefined): boolean {
  return kind === 'text' && (/^\*\*.+\*\*:?\s*$/.test(text) || (next?.kind === 'rule' && /^[^-*+\s]/.test(text)));
}
