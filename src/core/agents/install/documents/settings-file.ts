/** Someone else's settings file, changed in memory, with a receipt that says how to take the changes back. */

import { extname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import { attempt } from '../../../base/attempt';
import { LeftoffError } from '../../../base/errors';
import { contentHash } from '../../../base/hash';
import { readText } from '../../../base/store/read';
import type { Splice } from '../../../base/store/splice';
import { type Format, isTable, type KeyPath, listAt, Malformed, valueAt, withValue } from './format';

/** It holds the changes alone, never a copy of the file, which may have keys in it. */
export interface Receipt {
  isNew: boolean;
  /** While the file's hash is this one, these splices give its first bytes back. */
  undo?: { hash: string; splices: Splice[] };
  /** The tables and lists that we made. */
  created: KeyPath[];
  /** What we took out or overwrote. A path that ends in a number is an item of a list. */
  displaced: { path: KeyPath; value?: unknown }[];
}

export async function openSettings(path: string, receipt?: Receipt): Promise<SettingsFile> {
  const kind = extname(path);
  const { format } = await (kind === '.toml'
    ? import('./toml')
    : kind === '.yaml'
      ? import('./yaml')
      : import('./json'));
  return new SettingsFile(path, format, receipt);
}

export class SettingsFile {
  readonly before: string | undefined;
  readonly receipt: Receipt;
  data: unknown;
  private text: string;
  private readonly byteOrderMark: string;

  constructor(
    readonly path: string,
    private readonly format: Format,
    receipt: Receipt | undefined,
  ) {
    this.before = readText(path);
    this.byteOrderMark = this.before?.startsWith('\ufeff') ? '\ufeff' : '';
    this.text = this.before?.slice(this.byteOrderMark.length) ?? format.empty;
    this.data = this.parse();
    const hash = contentHash(this.text);
    const fresh = { isNew: this.before === undefined, undo: { hash, splices: [] }, created: [], displaced: [] };
    this.receipt = receipt && this.before !== undefined ? structuredClone(receipt) : fresh;
  }

  /** Nothing, if the file should not exist. */
  get after(): string | undefined {
    const isBlank = this.text.replace(/\s/g, '') === this.format.empty.trim();
    return this.receipt.isNew && isBlank ? undefined : this.byteOrderMark + this.text;
  }

  get(path: KeyPath): unknown {
    return valueAt(this.data, path);
  }

  /** Makes the missing tables and lists on the way. */
  set(path: KeyPath, value: unknown): void {
    if (isSame(this.get(path), value)) return;
    let depth = 1;
    for (; depth < path.length; depth++) {
      const parent = this.get(path.slice(0, depth));
      if (parent === undefined || parent === null) break;
      const isList = typeof path[depth] === 'number';
      if (isList ? Array.isArray(parent) : isTable(parent)) continue;
      const place = `${this.path}: "${path.slice(0, depth).join('.')}"`;
      throw new LeftoffError(
        'bad-input',
        t`${place} must be ${isList ? t`a list` : t`an object`}.` + t` Nothing was changed.`,
      );
    }
    // A key that was there without a value stays the user's.
    const made = path.slice(0, this.get(path.slice(0, depth)) === null ? depth + 1 : depth);
    if (made.length < path.length) this.receipt.created.push(made);
    this.put(path.slice(0, depth), withValue(undefined, path.slice(depth), value));
  }

  append(list: KeyPath, value: unknown): void {
    this.set([...list, listAt(this.data, list).length], value);
  }

  /** Also removes the tables and lists of ours that this leaves empty. */
  remove(path: KeyPath): void {
    if (this.get(path) === undefined) return;
    const parent = path.slice(0, -1);
    const isOurs = this.receipt.created.some((top) => top.every((key, index) => parent[index] === key));
    if (isOurs && Object.keys(this.get(parent) as object).length === 1) this.remove(parent);
    else this.put(path, undefined);
  }

  /** Overwrites or removes what is not ours, until `restore`. */
  displace(path: KeyPath, value?: unknown): void {
    this.receipt.displaced.push({ path, value: this.get(path) });
    if (value === undefined) this.remove(path);
    else this.set(path, value);
  }

  /** Gives back the bytes if nobody else has changed the file, and else what was displaced. */
  restore(): void {
    const { undo, displaced } = this.receipt;
    if (undo?.hash === contentHash(this.text)) {
      for (const { from, to, text } of undo.splices.toReversed()) {
        this.text = this.text.slice(0, from) + text + this.text.slice(to);
      }
      this.data = this.parse();
      return;
    }
    for (const { path, value } of displaced.toReversed()) {
      const list = path.slice(0, -1);
      if (value === undefined) this.remove(path);
      else if (typeof path.at(-1) === 'string') {
        // What the user has removed since stays away.
        if (this.get(path) !== undefined) this.set(path, value);
      } else if (!listAt(this.data, list).some((item) => isSame(item, value))) this.append(list, value);
    }
  }

  private parse(): unknown {
    try {
      const data = this.format.parse(this.text) ?? {};
      if (isTable(data)) return data;
      throw new Malformed(1, 1, t`it does not hold an object`);
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      const place = `${this.path}:${error.line}:${error.column}`;
      throw new LeftoffError('bad-input', t`Cannot read ${place}: ${error.message}.` + t` Nothing was changed.`);
    }
  }

  private put(path: KeyPath, value: unknown): void {
    const text = this.format.put(this.text, path, value);
    const data = withValue(this.data, path, value);
    // In TOML, a table that has no header of its own goes with its last entry.
    const parent = path.slice(0, -1);
    const pruned = isSame(valueAt(data, parent), {}) ? withValue(data, parent, undefined) : data;
    if (!this.reads(text, data) && !this.reads(text, pruned)) {
      const cause = t`the way in which "${path.join('.')}" is written there cannot be edited safely`;
      throw new LeftoffError('bad-input', t`Cannot change ${this.path}: ${cause}.` + t` Nothing was changed.`);
    }
    const { undo } = this.receipt;
    if (undo?.hash === contentHash(this.text)) {
      this.receipt.undo = { hash: contentHash(text), splices: [...undo.splices, spliceBetween(text, this.text)] };
    }
    this.text = text;
    this.data = this.parse();
  }

  private reads(text: string, expected: unknown): boolean {
    return attempt(() => isSame(this.format.parse(text) ?? {}, expected)) ?? false;
  }
}

/** Parsers differ in the prototypes of their tables, which a clone drops. */
function isSame(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(structuredClone(a), structuredClone(b));
}

function spliceBetween(source: string, target: string): Splice {
  const most = Math.min(source.length, target.length);
  let head = 0;
  while (head < most && source[head] === target[head]) head++;
  let tail = 0;
  while (tail < most - head && source.at(-1 - tail) === target.at(-1 - tail)) tail++;
  return { from: head, to: source.length - tail, text: target.slice(head, target.length - tail) };
}
