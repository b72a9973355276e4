/** Edits whole `[tables]` and their plain keys, which is all that Codex's settings need. */
import { isDeepStrictEqual } from 'node:util';
import { parse, stringify, TomlError } from 'smol-toml';
import { firstLine } from '../../../base/text';
import { type Format, isTable, type KeyPath, Malformed, spliced, withValue } from './format';

export const format: Format = {
  empty: '',
  parse(text) {
    try {
      return parse(text, { integersAsBigInt: 'asNeeded' });
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      throw new Malformed(error.line, error.column, firstLine(error.message));
    }
  },
  put(text, path, value) {
    const rest = withoutLines(text, path);
    if (value === undefined) return rest;
    if (isTable(value)) {
      const gap = rest === '' ? '' : rest.endsWith('\n') ? '\n' : '\n\n';
      return spliced(rest, rest.length, rest.length, `${gap}${stringify(withValue({}, path, value)).trim()}\n`);
    }
    const at = linesOf(rest).find((line) => isDeepStrictEqual(line.path, path.slice(0, -1)))?.to ?? 0;
    const gap = at === 0 || rest[at - 1] === '\n' ? '' : '\n';
    return spliced(rest, at, at, `${gap}${stringify(withValue({}, path.slice(-1), value)).trim()}\n`);
  },
};

interface Line {
  from: number;
  to: number;
  /** The table that the line opens, or the key that it sets. */
  path: string[];
}

/** The headers and settings. A value that spans lines counts as one line. */
function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  let table: string[] = [];
  let from = 0;
  for (const match of text.matchAll(/[^\n]+\n?|\n/g)) {
    const to = match.index + match[0].length;
    const source = text.slice(from, to);
    const keys = keysOf(source);
    if (!keys) continue;
    const isHeader = /^\s*\[/.test(source);
    if (isHeader) table = keys;
    // The blank line before a header goes with it.
    const gap = isHeader ? (/(?<=\n)\r?\n$/.exec(text.slice(Math.max(from - 3, 0), from))?.[0].length ?? 0) : 0;
    if (keys.length > 0) lines.push({ from: from - gap, to, path: isHeader ? keys : [...table, ...keys] });
    from = to;
  }
  return lines;
}

function keysOf(source: string): string[] | undefined {
  try {
    const keys: string[] = [];
    for (let value = format.parse(source); isTable(value) && Object.keys(value).length === 1; ) {
      keys.push(...Object.keys(value));
      [value] = Object.values(value);
    }
    return keys;
  } catch {
    return undefined;
  }
}

function withoutLines(text: string, path: KeyPath): string {
  const doomed = linesOf(text).filter((line) => path.every((key, index) => line.path[index] === key));
  return doomed.reduceRight((rest, { from, to }) => spliced(rest, from, to), text);
}
