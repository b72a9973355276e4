/**
 * The original's header only looks like YAML: each line splits at its first colon, and every value is text.
 * Formatters take it for YAML, so a value that is quoted or goes on below its key is read as that, if it is valid.
 */
import matter from 'gray-matter';
import { attempt } from '../base/attempt';
import type { Splice } from '../base/store/splice';
import { oneLine } from '../base/text';
import { entity } from '../text/markdown/inline';
import { lineEndOf } from '../text/markdown/lines';

interface HeaderField {
  value: string;
  /** Those of a list that someone wrote as bullets under the key. */
  bullets: string[];
  /** The lines that continue it, as they are written. */
  below: string[];
  /** Both count from 1. */
  line: number;
  endLine: number;
}

/** By the key in lower case. */
export type Header = ReadonlyMap<string, HeaderField>;

/** Nothing removes the key. */
export type HeaderValues = Record<string, string | readonly string[] | undefined>;

interface SplitFile {
  header: Header;
  body: string;
  /** The line on which `body` starts. It is 1 in a file without a header. */
  bodyLine: number;
}

function refuse(): never {
  throw new Error('A header is never run.');
}

const OPTIONS = {
  language: 'lines',
  engines: { lines: (text: string) => ({ text }), js: refuse, javascript: refuse },
};

export function splitHeader(source: string): SplitFile {
  const text = withLineFeeds(source);
  const headless = (): SplitFile => ({ header: new Map(), body: text.replace(/^\uFEFF/, ''), bodyLine: 1 });
  // Anything after the opening dashes would name an engine, and dashes that are never closed are a rule.
  const [opening] = /^\s*---[ \t]*(?=\r?\n)/.exec(text) ?? [];
  if (!opening || !text.includes('\n---', opening.length)) return headless();
  const { data, content } = matter(`---${withFilledLines(text.slice(opening.length))}`, OPTIONS);
  const header = parseLines(data.text ?? '', lineCount(opening));
  // Prose between two rules is no header.
  if (header.size === 0 && data.text?.trim()) return headless();
  return {
    header,
    body: content,
    bodyLine: lineCount(text.slice(0, text.length - content.length)),
  };
}

/** gray-matter takes quadratic time over a run of empty lines in the header. To us a comment is the same. */
function withFilledLines(text: string): string {
  const end = text.indexOf('\n---');
  return (
    text
      .slice(0, end)
      .replace(/\s{100,}/g, (gap) => gap.replace(/[\r\u2028\u2029]/g, ' ').replace(/\n(?=[^\n]*\n)/g, '\n#')) +
    text.slice(end)
  );
}

/** For a file whose lines end in a bare CR. Every offset stays. */
function withLineFeeds(text: string): string {
  return text.includes('\n') ? text : text.replaceAll('\r', '\n');
}

export function lineCount(text: string): number {
  let count = 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

function parseLines(text: string, firstLine: number): Header {
  const header = new Map<string, HeaderField>();
  let last: HeaderField | undefined;
  let keyIndent = Infinity;
  let line = firstLine - 1;
  for (const source of text.split('\n')) {
    line++;
    const content = source.trim();
    const indent = source.indexOf(content);
    const colon = content.search(/[:：]/);
    if (!content || content.startsWith('#')) continue;
    if (last && continues(last, content, indent - keyIndent)) {
      if (!last.value) last.bullets.push(content.replace(/^[-*+•]\s+/, ''));
      last.below.push(source.trimEnd());
      last.endLine = line;
    } else if (colon > 0) {
      last = { value: content.slice(colon + 1).trim(), bullets: [], below: [], line, endLine: line };
      keyIndent = indent;
      header.set(content.slice(0, colon).trimEnd().toLowerCase(), last);
    }
  }
  return header;
}

/** Below a key with a value, a line that reads like a key is one, however it is indented. */
function continues({ value, below }: HeaderField, content: string, depth: number): boolean {
  if (content.startsWith(']')) return true;
  if (!value) return /^[-*+•]\s/.test(content) || depth > 1;
  const isOpen = /^[|>][-+\d]*$/.test(value) || (value.startsWith('[') && !(below.at(-1) ?? value).includes(']'));
  return depth > 0 && (isOpen || !/^\w+\s*[:：]/.test(content));
}

/** The parser that gray-matter has for YAML, which makes no functions. Nothing if the text is not valid. */
function parseYaml(value: string): unknown {
  return attempt(() => matter(`---\nvalue: ${value}\n---`, {}).data.value);
}

function yamlIn({ value, below }: HeaderField): unknown {
  return below.length > 0 || /^["']|^\[(.*,)?\s*["']/.test(value) ? parseYaml([value, ...below].join('\n')) : undefined;
}

function scalarIn(header: Header, key: string): string {
  const field = header.get(key);
  const parsed = field && yamlIn(field);
  return typeof parsed === 'string' ? oneLine(parsed) : (field?.value ?? '');
}

export function textIn(header: Header, key: string): string | undefined {
  return decoded(scalarIn(header, key)) || undefined;
}

/** A status or a type, however it was capitalised or quoted. */
export function wordIn(header: Header, key: string): string | undefined {
  return unquoted(scalarIn(header, key)).toLowerCase() || undefined;
}

/** `[a, b]` on any number of lines, the same without brackets, or bullets. */
export function listIn(header: Header, key: string): string[] {
  const field = header.get(key);
  if (!field || field.value === '[]') return [];
  const parsed = yamlIn(field);
  // YAML makes a number of `0012`, so only text is taken from it.
  if (Array.isArray(parsed) && parsed.every((entry) => typeof entry === 'string')) return parsed.map(decoded);
  const { value, below, bullets } = field;
  const whole = [value, ...below].join(' ').trim();
  const entries = value || whole.startsWith('[') ? splitList(whole.replace(/^\[(.*)\]$/s, '$1')) : bullets;
  return entries.map((entry) => decoded(unquoted(entry)));
}

export function splitList(text = ''): string[] {
  return text
    .split(',')
    .map((entry) => entry.trim())
    .filter(Boolean);
}

function unquoted(value: string): string {
  return value.replace(/^(["'`])(.*)\1$/s, '$2');
}

// The original ends a header at any three dashes, and an entry at any comma, so those are written as entities.
function encoded(value: string): string {
  return oneLine(value.replace(/\p{Cc}/gu, ' ')).replace(/&(?=#(38|44|45);)|(?<=-)-(?=-)/g, entity);
}

function decoded(value: string): string {
  if (!value.includes('&#')) return value;
  return value.replace(/&#(38|44|45);/g, (_entity, code) => String.fromCharCode(Number(code)));
}

function headerLine(key: string, value: string | readonly string[]): string {
  const isList = typeof value !== 'string';
  const entries = isList ? value.map((entry) => encoded(entry).replaceAll(',', entity)) : [encoded(value)];
  const joined = (texts: string[]): string => (isList ? `[${texts.join(', ')}]` : texts.join());
  const plain = joined(entries);
  return `${key}: ${needsQuotes(plain, entries) ? joined(entries.map((entry) => JSON.stringify(entry))) : plain}`;
}

/** The original shows quotation marks as text, so only a value that YAML would read as something else gets them. */
function needsQuotes(plain: string, entries: string[]): boolean {
  if (entries.some((entry) => /^["'`!&*|>?#]|^[[{-].*:( |$)| #/.test(entry))) return true;
  const read = entries.some((entry) => /^[-%@]|[[\]{}]|:( |$)/.test(entry)) ? parseYaml(plain) : undefined;
  const isList = plain !== entries[0];
  return read !== undefined && JSON.stringify(read) !== JSON.stringify(isList ? entries : plain);
}

/** A whole new file. */
export function withHeader(values: HeaderValues, body: string): string {
  const lines = Object.entries(values).flatMap(([key, value]) => (value === undefined ? [] : headerLine(key, value)));
  return ['---', ...lines, '---', '', body && `${body}\n`].join('\n');
}

/** Changes only the lines of these keys. A file without a header gets one, which starts with `basics`. */
export function headerSplices(source: string, values: HeaderValues, basics: HeaderValues): Splice[] {
  const text = withLineFeeds(source);
  const { header, bodyLine } = splitHeader(text);
  const lineEnd = lineEndOf(source);
  if (bodyLine === 1) {
    const start = text.startsWith('\uFEFF') ? 1 : 0;
    return [{ from: start, to: start, text: withHeader({ ...basics, ...values }, '').replaceAll('\n', lineEnd) }];
  }
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const closing = text.indexOf('\n---', text.indexOf('---')) + 1;
  return Object.entries(values).map(([key, value]) => {
    const field = header.get(key);
    return {
      from: (field && starts[field.line - 1]) ?? closing,
      to: (field && starts[field.endLine]) ?? closing,
      text: value === undefined ? '' : headerLine(key, value) + lineEnd,
    };
  });
}
