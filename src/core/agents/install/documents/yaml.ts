/** Printing the library's document would indent and fold the whole file anew, so only its ranges are used. */
import {
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  type Node,
  parseDocument,
  stringify,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { type Format, lineStart, Malformed, spliced, withValue } from './format';

type Collection = YAMLMap | YAMLSeq;

/** What follows the colon of a key that holds nothing, up to its comment. */
const BLANK = /^(?: +(?:\{\}|\[\]|null|~))?(?=(?: +#.*)?\s*$)/;

export const format: Format = {
  empty: '',
  parse(text) {
    const document = parseDocument(text);
    const [error] = document.errors;
    if (!error) return document.toJS();
    const { line = 1, col = 1 } = error.linePos?.[0] ?? {};
    throw new Malformed(line, col, error.message.replace(/ at line .*/s, ''));
  },
  put(text, path, value) {
    const document = parseDocument(text);
    const key = path.at(-1) ?? '';
    const above = path.slice(0, -1);
    const parent = document.getIn(above, true);
    const entry = withValue(undefined, [typeof key === 'number' ? 0 : key], value);
    if (!isCollection(parent)) return insertLines(text, text.length, text.length, entry, 0);
    const item = itemIn(parent, key);
    const outer = document.getIn(above.slice(0, -1), true);
    const owner = isMap(outer) && !outer.flow ? itemIn(outer, above.at(-1)) : undefined;
    // Hermes writes `hooks: {}`. What goes there becomes a block, so that people can add to it as its manual shows.
    if (parent.flow && parent.items.length === 0 && owner) return format.put(text, above, entry);
    if (parent.flow) return putInFlow(text, parent, key, value);
    const [start] = rangeOf(parent);
    const column = start - lineStart(text, start);
    const to = lineEnd(text, contentEnd(item ?? parent));
    if (!item) return insertLines(text, to, to, entry, column);
    const from = lineStart(text, startOf(item));
    if (value !== undefined) {
      const at = afterColon(text, item);
      const blank = isPair(item) && typeof value === 'object' && BLANK.exec(text.slice(at, to));
      if (!blank) return insertLines(text, from, to, entry, column);
      const below = lineEnd(text, at);
      return spliced(insertLines(text, below, below, value, column + 2), at, at + blank[0].length);
    }
    const rest = spliced(text, from, to);
    if (parent.items.length > 1 || !owner) return rest;
    // A block with no entry left would read as null.
    const at = afterColon(text, owner);
    return spliced(rest, at, at, isMap(parent) ? ' {}' : ' []');
  },
};

function itemIn(parent: Collection, key: string | number | undefined): unknown {
  return isMap(parent)
    ? parent.items.find((pair) => isScalar(pair.key) && pair.key.value === key)
    : parent.items[Number(key)];
}

/** The other items keep their spelling, as Hermes reads `no` and `0755` differently from this library. */
function putInFlow(text: string, parent: Collection, key: string | number, value: unknown): string {
  const items: unknown[] = parent.items;
  const item = itemIn(parent, key);
  const written = (isMap(parent) ? `${JSON.stringify(key)}: ` : '') + JSON.stringify(value);
  const place = item ? items.indexOf(item) : items.length;
  const [opening, end] = rangeOf(parent);
  const from = place > 0 ? contentEnd(items[place - 1]) : opening + 1;
  if (!item) return spliced(text, from, from, place > 0 ? `, ${written}` : written);
  if (value !== undefined) return spliced(text, startOf(item), contentEnd(item), written);
  if (place > 0) return spliced(text, from, contentEnd(item));
  return spliced(text, startOf(item), items.length > 1 ? startOf(items[1]) : end - 1);
}

function startOf(item: unknown): number {
  return rangeOf(isPair(item) ? item.key : item)[0];
}

function afterColon(text: string, pair: unknown): number {
  return text.indexOf(':', contentEnd(isPair(pair) && pair.key)) + 1;
}

function rangeOf(node: unknown): [number, number, number] {
  return (isNode(node) && (node as Node).range) || [0, 0, 0];
}

/** Where the last value ends, before any comments that follow it. */
function contentEnd(node: unknown): number {
  if (isPair(node)) return Math.max(contentEnd(node.key), contentEnd(node.value));
  return isCollection(node) && !node.flow ? contentEnd(node.items.at(-1)) : rangeOf(node)[1];
}

function lineEnd(text: string, offset: number): number {
  return text.indexOf('\n', offset - 1) + 1 || text.length;
}

function insertLines(text: string, from: number, to: number, entry: unknown, column: number): string {
  const lines = stringify(entry, { lineWidth: 0 }).replace(/^(?=.)/gm, ' '.repeat(column));
  return spliced(text, from, to, (from === 0 || text[from - 1] === '\n' ? '' : '\n') + lines);
}
