/** A journal's sections and blocks, with their places. */
import { headingsIn } from '../../text/markdown/headings';

export function sectionsIn(text: string, marks: string): { title: string; body: string }[] {
  return headingsIn(text, marks).map(({ title, from }, index, all) => ({
    title: title.trim(),
    body: text.slice(from + marks.length + 1 + title.length, all[index + 1]?.from).trim(),
  }));
}

/** A `## ` heading and all below it. The offsets are bytes. */
export interface Block {
  kind: 'round' | 'checkpoint' | IndexKind | 'other';
  /** A round's number. */
  number: number;
  from: number;
  to: number;
  line: number;
}

export function isRound({ kind }: { kind: string }): boolean {
  return kind === 'round';
}

export interface Outline {
  blocks: Block[];
  /** The number of the line on which the text ends. */
  lastLine: number;
}

const INDEX_TITLES = { kept: /^Kept (?:index|\xe7\xb4\xa2)/i, lessons: /^Lessons (?:index|\xe7\xb4\xa2)/i };
export type IndexKind = keyof typeof INDEX_TITLES;

const KINDS = [
  // In another spelling it must stand alone or before a time, as older rounds hold the prompt's own headings.
  ['round', /^Round\s+\d/],
  ['round', /^ *round *#?\d+(?!\d| *[a-z](?![a-z]*\.? \d))/i],
  ['checkpoint', /^ *Checkpoint/i],
  ['kept', INDEX_TITLES.kept],
  ['lessons', INDEX_TITLES.lessons],
] as const;

/** `start` is where these bytes stand in their file. */
export function outlineOf(bytes: Buffer, start = { offset: 0, line: 1 }): Outline {
  const text = asCharacters(bytes);
  let { line } = start;
  let lineEnd = text.indexOf('\n');
  const lineAt = (offset: number): number => {
    for (; lineEnd >= 0 && lineEnd < offset; lineEnd = text.indexOf('\n', lineEnd + 1)) line++;
    return line;
  };
  const blocks = headingsIn(text, '##').map(
    ({ title, from }, index, all): Block => ({
      kind: KINDS.find(([, pattern]) => pattern.test(title))?.[0] ?? 'other',
      number: Number(/^ *Round\s*#?(\d{1,15})/i.exec(title)?.[1] ?? 0),
      from: start.offset + from,
      to: start.offset + (all[index + 1]?.from ?? text.length),
      line: lineAt(from),
    }),
  );
  return { blocks, lastLine: lineAt(text.length) };
}

/** Only the indexes of this kind, which spares a long log most of its outline. */
export function indexesIn(bytes: Buffer, kind: IndexKind): Pick<Block, 'from' | 'to'>[] {
  const headings = headingsIn(asCharacters(bytes), '##');
  const indexes = [];
  for (let at = 0; at < headings.length; at++) {
    const { title, from } = headings[at] as (typeof headings)[number];
    if (INDEX_TITLES[kind].test(title)) indexes.push({ from, to: headings[at + 1]?.from ?? bytes.length });
  }
  return indexes;
}

/** One for each byte: offsets need no conversion, and no encoding can fail. */
function asCharacters(bytes: Buffer): string {
  const text = bytes.toString('latin1');
  return text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
}

export function decode(bytes: Buffer): string {
  return bytes
    .toString()
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n');
}
