/** Reads a handoff's items with the task format's readers, whether Leftoff, the original or a person wrote it. */

import { contentHash } from '../../base/hash';
import { maskSecrets } from '../../base/secrets/mask';
import { oneLine } from '../../base/text';
import { NOTE_KINDS, readNote } from '../../notes/free-form/note';
import { idFromText } from '../../task/format/document';
import { filesIn, plainText, readItem } from '../../task/format/item-reader';
import { splitItems } from '../../task/format/item-splitter';
import { isBlank, isPlaceholder } from '../../task/format/placeholders';
import { ITEM_KINDS, type ItemContent, type ItemKind } from '../../task/item';
import { codeSpansIn, unescapeLine } from '../../text/markdown/inline';
import { headingOf, type Line } from '../../text/markdown/lines';
import { cellsOf, isSeparatorRow } from '../../text/markdown/table';
import { type CarriedSection, carriedSections, linesBelow } from '../carried';
import { OTHER_FILES, OWN_FILES, OWN_SECTION } from '../headings';
import type { FoundHandoff } from './find';
import type { Passage } from './outline';

export type HandedItem = ItemContent & { id: string; line?: number; below?: string[] };
type Unnamed = Pick<ItemContent, 'kind' | 'text'> & Partial<HandedItem>;

export interface HandoffContent {
  goal?: string;
  goalLine?: number;
  /** The goal is only the title or the summary. */
  isGoalGuessed?: boolean;
  doneWhen?: string;
  items: HandedItem[];
  sections: CarriedSection[];
  /** The task's files that were uncommitted on the author's machine. */
  uncommitted: string[];
}

export function readContent(handoff: FoundHandoff): HandoffContent {
  const { passages, goal, doneWhen } = handoff.outline;
  const below = (key: Passage['kind']): string | undefined => {
    const text = proseOf(passages.find(({ kind, part }) => kind === key && !part)?.body ?? []);
    return text && !isBlank(text) ? text : undefined;
  };
  // The first three commands stand last, below any further ones.
  const ordered = passages.toSorted((a, b) => Number(b.part === 'commands') - Number(a.part === 'commands'));
  const items = ordered.flatMap((passage) => itemsOf(passage, handoff));
  const sections = carriedSections(handoff.outline.lines).filter(({ heading }) => heading.text.includes(OWN_SECTION));
  const rest = { doneWhen: doneWhen ?? below('doneWhen'), sections, uncommitted: uncommittedFiles(passages) };
  if (hasOwnFormat(handoff)) return { goal: goal ?? below('goal'), items: identify(items), ...rest };
  // Masked first, as a long entry may be cut in the middle of a secret.
  const lines = handoff.outline.lines.map((line) => ({ ...line, text: maskSecrets(line.text) }));
  const note = readNote(lines, handoff.path);
  const others = items.filter(({ kind }) => !NOTE_KINDS.some((noted) => noted === kind));
  const { isGoalGuessed } = note;
  return {
    goal: note.goal?.text,
    goalLine: note.goal?.line,
    isGoalGuessed,
    items: identify([...note.items, ...others]),
    ...rest,
  };
}

/** Leftoff's and the original's handoffs are read exactly. Anyone's note may have "Done" and "Not done". */
function hasOwnFormat({ stamp, outline }: FoundHandoff): boolean {
  const parts = new Set(outline.passages.map(({ part }) => part));
  const telling = (['summary', 'branchState', 'uncommitted', 'context'] as const).filter((part) => parts.has(part));
  return Boolean(stamp) || telling.length >= 2;
}

function itemsOf(passage: Passage, handoff: FoundHandoff): Unnamed[] {
  const { part, kind, subheading, body } = passage;
  const list = (as: ItemKind, lines = body): Unnamed[] => listedItems(as, lines, handoff.outline.lines);
  if (part === 'done') return [...list('step'), ...tableSteps(body)].map((step) => ({ ...step, done: true }));
  if (part === 'notDone') return [...list('step'), ...tableSteps(body)];
  if (part === 'decisions') return list('decision', subheading ? [subheading, ...body] : body);
  if (part === 'commands') return fencedCommands(body, handoff);
  const itemKind = ITEM_KINDS.find((candidate) => candidate === kind);
  // A claim's status tells of a check on the author's machine.
  if (itemKind === 'claim') return list('claim').map((claim) => ({ ...claim, status: undefined }));
  if (itemKind && (!part || part === 'context')) return list(itemKind);
  if (part === 'uncommitted' && !subheading) return list('note');
  if (part !== 'context') return [];
  const title = subheading && unescapeLine(headingOf(subheading).title);
  if (title && /MANIFEST/i.test(title)) return list('reference');
  const topic = title && /^`?[A-Z][A-Z\d_]+`?$|\benv/.test(title) ? 'environment' : 'insight';
  return list(topic).map((item) => (title ? { ...item, text: `${title}: ${item.text}` } : item));
}

function listedItems(kind: ItemKind, body: Line[], lines: Line[]): Unnamed[] {
  const sources = splitItems(kind, body);
  // Beside a list of steps or decisions, a paragraph is a remark.
  const needsMarker = (kind === 'step' || kind === 'decision') && sources.some(({ head }) => head.marker);
  return sources.flatMap((source) => {
    const { id, marker, tick } = source.head;
    const item = marker || id || tick !== undefined || !needsMarker ? readItem(source, lines, []) : undefined;
    if (!item || (!id && isBlank(item.text))) return [];
    const text = id ? item.text : item.text.replace(/^\*\*(.+?)\*\*/, '$1');
    const below = item.details.length > 0 ? linesBelow(source) : [];
    const status = item.status ?? (item.superseded && !item.supersededBy ? 'superseded' : undefined);
    return { ...item, id, text, below, status, why: item.why && (id || !isBlank(item.why)) ? item.why : undefined };
  });
}

/** The original's columns are Step, Scope, Files and Notes. */
function tableSteps(body: Line[]): Unnamed[] {
  const rows = body.flatMap(({ kind, text }) => {
    const cells = kind === 'text' ? cellsOf(text) : undefined;
    return cells && !isSeparatorRow(cells) ? [cells] : [];
  });
  const [header = [], ...steps] = rows;
  return steps.flatMap((cells) => {
    const column = (name: RegExp): string => {
      const cell = cells[header.findIndex((title) => name.test(title))] ?? '';
      return isBlank(cell) || /^[-–—]?$|^[*\s]*[\d.]+[*\s]*$/.test(cell) ? '' : cell;
    };
    const text = column(/notes?|what|備註/i) || column(/scope|範圍/i) || column(/step|task|步驟/i);
    const files = filesIn(column(/files?|檔案/i));
    return text ? { kind: 'step' as const, text: unescapeLine(text), files } : [];
  });
}

/** The lines inside the passage's code blocks. */
function fencedLines(body: Line[]): string[] {
  return body.flatMap(({ kind, text, isFence }) => (kind === 'code' && !isFence ? text : []));
}

function fencedCommands(body: Line[], { stamp, outline }: FoundHandoff): Unnamed[] {
  const lines = fencedLines(body);
  if (lines.length === 0) return listedItems('command', body, outline.lines);
  const commands: Unnamed[] = [];
  for (let index = 0; index < lines.length; index++) {
    const taking = (length: number): string => lines.slice(index, index + length).join('\n');
    const isUnused = (id: string): boolean => !commands.some((command) => command.id === id);
    const [id, length = 1] =
      stamp?.commands.find(([id, size, hash]) => isUnused(id) && contentHash(taking(size)) === hash) ?? [];
    const text = id ? taking(length) : taking(1).trim();
    if (id || !(/^$|^#|^git (switch|checkout) /.test(text) || isBlank(text)))
      commands.push({ kind: 'command', id, text });
    index += Math.max(length, 1) - 1;
  }
  return commands;
}

function uncommittedFiles(passages: Passage[]): string[] {
  const titled = (title: string): Passage | undefined =>
    passages.find(({ subheading }) => subheading?.text.includes(title));
  const own = titled(OWN_FILES);
  if (own || titled(OTHER_FILES))
    return own?.body.flatMap(({ text }) => (/^[-*+] `/.test(text) && codeSpansIn(text)[0]) || []) ?? [];
  const rows = fencedLines(titled('git status')?.body ?? []);
  return rows.flatMap((row) => /^[MTADRCU?]{1,2}\s+(?:.+ -> )?"?(.+?)"?$/.exec(row.trim())?.[1] ?? []);
}

function proseOf(body: Line[]): string {
  return plainText(body.filter(({ kind }) => kind === 'text').map(({ text }) => text.trim()));
}

/** An item without an id gets one from its text, so that a second import finds it. */
function identify(unnamed: Unnamed[]): HandedItem[] {
  const items = new Map<string, HandedItem>();
  for (const item of unnamed.filter(({ text }) => !isPlaceholder(text))) {
    // A step that someone reworded is listed again once it is done. Any other repeated id came with a copied line.
    const twin = items.get(item.id ?? '');
    if (twin?.done && !item.done) continue;
    const id = item.id && !twin ? item.id : idFromText({ kind: item.kind, text: oneLine(item.text) });
    if (!items.has(id) && twin?.text !== item.text) items.set(id, { files: [], done: false, ...item, id });
  }
  return [...items.values()];
}
