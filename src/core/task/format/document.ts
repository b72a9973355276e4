/** Parses a task file. It never fails: what cannot be read is listed, and everything else loads. */
import { derivedId } from '../../base/hash';
import type { Language } from '../../base/project/settings';
import { type Line, type SyntaxProblem, scanLines } from '../../text/markdown/lines';
import { ITEM_KINDS, type Item, type ItemKind } from '../item';
import { type Blank, plainText, readItem } from './item-reader';
import { type ItemSource, splitItems } from './item-splitter';
import { splitListLine } from './list-syntax';
import { type MachineState, readMachineState } from './machine-reader';
import { type MetaBlock, readMetaBlock } from './meta';
import { type OtherSection, readOtherSections } from './other-sections';
import { holdsKnownBlank, isPlaceholder, withoutKnownBlanks } from './placeholders';
import { lastContentLine, type Section, splitSections } from './sections';

export interface Statement {
  /** Nothing if it is empty or a blank. */
  text?: string;
  lines: Line[];
}

export interface TaskDocument {
  text: string;
  eol: string;
  lines: Line[];
  sections: Section[];
  otherSections: OtherSection[];
  /** That of its headings; nothing if it has none. */
  language?: Language;
  goal: Statement;
  doneWhen: Statement;
  items: Item[];
  sources: Map<string, ItemSource>;
  /** Blank ones too. */
  allSources: ItemSource[];
  machine: MachineState;
  blanks: Blank[];
  problems: (SyntaxProblem | { cause: 'table'; line: number })[];
  meta: MetaBlock;
}

export function parseTask(text: string): TaskDocument {
  const { lines, eol, problems } = scanLines(text);
  const meta = readMetaBlock(lines);
  const { known: sections, others } = splitSections(lines);
  const blanks: Blank[] = [];
  const itemSections = sections.filter(({ key }) => (ITEM_KINDS as readonly string[]).includes(key));
  // A checkbox is a step wherever it stands, also at the very end of the file.
  const elsewhere = [...others, ...sections.filter(({ key }) => key === 'files' || key === 'git' || key === 'lineage')];
  const allSources = [
    ...itemSections.flatMap(({ key, body }) => splitItems(key as ItemKind, body)),
    ...elsewhere.flatMap(({ body }) => splitItems('step', body).filter(({ head }) => head.tick !== undefined)),
  ].sort((a, b) => a.text.first.number - b.text.first.number);
  const tables = itemSections.flatMap(
    ({ body }) => body.find((line) => line.kind === 'text' && line.text.startsWith('|')) ?? [],
  );
  const isChinese = (section: Section): boolean => /^[^a-z(（]*[\u3400-\u9fff]/i.test(section.title);
  return {
    text,
    eol,
    lines,
    sections,
    otherSections: readOtherSections(others),
    language: sections[0] && (isChinese(sections[0]) ? 'zh-TW' : 'en'),
    goal: readStatement(sections, 'goal', blanks),
    doneWhen: readStatement(sections, 'doneWhen', blanks),
    ...identify(allSources, lines, blanks),
    allSources,
    machine: readMachineState(sections),
    blanks: blanks.sort((a, b) => (a.lines[0]?.number ?? 0) - (b.lines[0]?.number ?? 0)),
    problems: [...problems, ...tables.map(({ number }) => ({ cause: 'table' as const, line: number }))],
    meta,
  };
}

/** An id that is missing, or was copied along with its line, is derived from the text, so it survives reordering. */
function identify(allSources: ItemSource[], lines: Line[], blanks: Blank[]): Pick<TaskDocument, 'items' | 'sources'> {
  const items: Item[] = [];
  const sources = new Map<string, ItemSource>();
  const written = new Set(allSources.map(({ head }) => head.id));
  const repeats = new Map<string, number>();
  for (const source of allSources) {
    const item = readItem(source, lines, blanks);
    if (!item) continue;
    let id = source.head.id;
    while (!id || sources.has(id) || (id !== source.head.id && written.has(id))) {
      const seed = `${item.kind} ${item.text}`;
      const repeat = repeats.get(seed) ?? 0;
      repeats.set(seed, repeat + 1);
      id = idFromText(item, repeat);
    }
    item.id = id;
    items.push(item);
    sources.set(id, source);
  }
  return { items, sources };
}

/** The lines above the machine's comment block. */
export function bodyOf({ lines, meta }: TaskDocument): string[] {
  return lines.slice(0, meta.opening ? meta.opening.number - 1 : undefined).map(({ text }) => text);
}

export function idFromText({ kind, text }: Pick<Item, 'kind' | 'text'>, repeat = 0): string {
  return derivedId(`${repeat} ${kind} ${text}`);
}

function readStatement(sections: Section[], key: 'goal' | 'doneWhen', blanks: Blank[]): Statement {
  const section = sections.find((candidate) => candidate.key === key);
  if (!section) return { lines: [] };
  const end = Math.min(
    lastContentLine(section).number + 1,
    section.body.find(({ kind }) => kind === 'heading')?.number ?? Infinity,
  );
  const lines = section.body.filter(({ kind, number }) => kind === 'text' && number < end);
  const content: string[] = [];
  let previous: Line | undefined;
  for (const line of lines) {
    // A lone bullet or quotation mark is decoration; in a list of several it is part of the text.
    const markdown =
      lines.length === 1 ? splitListLine(line).text.replace(/^>\s*|^\*\*(.+)\*\*$/, '$1') : line.text.trim();
    const filled = holdsKnownBlank(markdown) ? withoutKnownBlanks(markdown) : markdown;
    if (isPlaceholder(markdown) || (markdown && !filled)) {
      blanks.push({ lines: [line] });
      continue;
    }
    if (filled !== markdown) blanks.push({ lines: [line], rest: withoutKnownBlanks(line.text) });
    for (let gap = (previous ?? line).number + 1; gap < line.number; gap++) content.push('');
    content.push(filled);
    previous = line;
  }
  const inHeading = /^[^(（]*?[:：][*\s]*([^*\s].*)/s.exec(section.title)?.[1];
  return { text: plainText(content) || inHeading, lines };
}
