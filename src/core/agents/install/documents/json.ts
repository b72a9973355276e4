/** JSON with comments. The library's own `modify` reformats neighbours and drops their comments, so only its tree is used. */
import { createScanner, type Node, type ParseError, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
import { type Format, type KeyPath, lineStart, Malformed, spliced } from './format';

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

export const format: Format = {
  empty: '{}\n',
  parse(text) {
    const errors: ParseError[] = [];
    const data = parse(text, errors, OPTIONS);
    const [first] = errors;
    if (!first) return data;
    const lines = text.slice(0, first.offset).split('\n');
    const reason = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
    throw new Malformed(lines.length, (lines.at(-1)?.length ?? 0) + 1, reason.toLowerCase());
  },
  put(text, path, value) {
    const root = parseTree(text, [], OPTIONS);
    if (!root) return format.put(`${text}\n${format.empty}`, path, value);
    const node = nodeAt(root, path);
    if (!node) return append(text, nodeAt(root, path.slice(0, -1)) ?? root, path.at(-1), value);
    if (value === undefined) return remove(text, node.parent?.type === 'property' ? node.parent : node);
    return spliced(text, node.offset, endOf(node), print(text, value, indentAt(text, node.offset)));
  },
};

/** Of a key that is there twice, the clients read the last, where the library would find the first. */
function nodeAt(node: Node | undefined, [key, ...rest]: KeyPath): Node | undefined {
  if (key === undefined) return node;
  const child =
    typeof key === 'number'
      ? node?.children?.[key]
      : node?.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
  return nodeAt(child, rest);
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? '';
}

function indentUnit(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}

function print(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replace(/\n/g, `\n${indent}`);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function append(text: string, parent: Node, key: string | number | undefined, value: unknown): string {
  const outer = indentAt(text, parent.offset);
  const indent = outer + indentUnit(text);
  const closer = endOf(parent) - 1;
  // After the last comment, which belongs to the entry before ours.
  const at = text.slice(0, closer).trimEnd().length;
  const label = typeof key === 'string' ? `${JSON.stringify(key)}: ` : '';
  const tail = text.slice(at, closer).includes('\n') ? '' : `\n${outer}`;
  const added = spliced(text, at, at, `\n${indent}${label}${print(text, value, indent)}${tail}`);
  const last = parent.children?.at(-1);
  return last && commaAfter(text, last) === undefined ? spliced(added, endOf(last), endOf(last), ',') : added;
}

function remove(text: string, node: Node): string {
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const comma = commaAfter(text, node) ?? (previous && commaAfter(text, previous));
  // The comma is blanked first, so that the offsets hold wherever it is.
  const marked = comma === undefined ? text : spliced(text, comma, comma + 1, '\0');
  const endsItsLine = /^[ \t\0]*\r?\n/.test(marked.slice(endOf(node)));
  const from = endsItsLine ? marked.slice(0, node.offset).trimEnd().length : node.offset;
  return spliced(marked, from, endOf(node)).replace('\0', '');
}
