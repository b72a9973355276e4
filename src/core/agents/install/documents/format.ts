import { LeftoffError } from '../../../base/errors';
import { listOf } from '../../../clients/events/payload';

export type KeyPath = readonly (string | number)[];

/** A settings syntax. Its edits splice the text, so that every other byte stays. */
export interface Format {
  /** The text of a file that holds nothing. */
  empty: string;
  /** Throws a `Malformed` error. */
  parse(text: string): unknown;
  /** Sets the key or item, whose parent exists. Without a value, removes it. */
  put(text: string, path: KeyPath, value: unknown): string;
}

export class Malformed extends LeftoffError {
  constructor(
    readonly line: number,
    readonly column: number,
    reason: string,
  ) {
    super('bad-input', reason);
  }
}

export function valueAt(data: unknown, path: KeyPath): unknown {
  return path.reduce((parent, key) => (parent as Record<string, unknown> | null | undefined)?.[key], data);
}

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function listAt(data: unknown, path: KeyPath): unknown[] {
  return listOf(valueAt(data, path));
}

export function entriesAt(data: unknown, path: KeyPath): [string, unknown][] {
  const value = valueAt(data, path);
  return isTable(value) ? Object.entries(value) : [];
}

/** A copy of the data after the same change that `Format.put` makes to the text. */
export function withValue(data: unknown, [key, ...rest]: KeyPath, value: unknown): unknown {
  if (key === undefined) return value;
  const child = withValue(valueAt(data, [key]), rest, value);
  if (typeof key === 'number') return listAt(data, []).toSpliced(key, 1, ...(child === undefined ? [] : [child]));
  const table = { ...(data as object), [key]: child };
  if (child === undefined) delete table[key];
  return table;
}

export function lineStart(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf('\n') + 1;
}

/** `inserted` takes the text's own line ends. */
export function spliced(text: string, from: number, to: number, inserted = ''): string {
  return text.slice(0, from) + (text.includes('\r\n') ? inserted.replace(/\n/g, '\r\n') : inserted) + text.slice(to);
}
