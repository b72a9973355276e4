/** A log that is written anew as a whole, from stored bytes of any size and encoding. */
import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { headingsIn } from '../../text/markdown/headings';
import { unlessMissing } from '../errors';

export interface Rewrite {
  path: string;
  before: Buffer | undefined;
  /** `undefined` removes the file. */
  after: Buffer | undefined;
  /** The change can be made again later. So if its writer dies and someone edits the file, it is dropped, not merged. */
  isDispensable?: boolean;
}

/** How the file was before the rewrite, kept in the plan. Both fields are missing if there was no file. */
export interface RewriteMark {
  /** The keys of its blocks. */
  blocks?: string[];
  /** For a dispensable rewrite, the checksum of the whole file instead. */
  sum?: number;
}

/** A `## ` heading with all below it, or what stands above the first. */
interface Block {
  title?: string;
  /** One character for each byte. */
  text: string;
  key: string;
}

const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;

export function blocksOf(bytes: Buffer): Block[] {
  const whole = bytes.toString('latin1');
  return [{ title: undefined, from: 0 }, ...headingsIn(whole, '##')].map(({ title, from }, index, all) => {
    const text = whole.slice(from, all[index + 1]?.from);
    // An editor may change the line ends and the byte-order mark as it saves, and whoever appends adds an empty line.
    const plain = text.replace(BYTE_ORDER_MARK, '').replaceAll('\r', '').trimEnd();
    return { title, text, key: `${plain.length}.${crc32(plain)}` };
  });
}

export function rewriteMarkOf({ before, isDispensable }: Rewrite): RewriteMark {
  if (before && isDispensable) return { sum: crc32(before) };
  return { blocks: before && blocksOf(before).map(({ key }) => key) };
}

export function isAsRead({ path, before }: Rewrite): boolean {
  const present = unlessMissing(() => readFileSync(path));
  return before && present ? before.equals(present) : before === present;
}

/**
 * For the rewrite of a writer that died: what it had planned, with the blocks that anyone has added, edited or deleted
 * since. Merging the result again changes nothing, so this writer may die too.
 */
export function withEdits(planned: Buffer | undefined, present: Buffer, mark: RewriteMark): Buffer | undefined {
  if (mark.sum !== undefined) return crc32(present) === mark.sum ? planned : present;
  const [before, now] = [new Set(mark.blocks), blocksOf(present)];
  const isStillThere = new Set(now.map(({ key }) => key));
  const wanted = planned ? blocksOf(planned) : now.slice(0, 1);
  const isWanted = new Set(wanted.map(({ key }) => key));
  if (now.every(({ key }) => before.has(key)) && isStillThere.size === before.size) return planned;

  const merged = [...wanted];
  for (const [index, block] of now.entries()) {
    if (before.has(block.key) || isWanted.has(block.key)) continue;
    const replaced = merged.findIndex(({ title, key }) => title === block.title && !isStillThere.has(key));
    const following = now.slice(index + 1).find(({ key }) => isWanted.has(key));
    const next = merged.findIndex(({ key }, place) => place > 0 && key === following?.key);
    if (replaced >= 0) merged[replaced] = block;
    else merged.splice(next >= 0 ? next : merged.length, 0, block);
  }
  const texts = merged.filter(({ key }) => !before.has(key) || isStillThere.has(key)).map(({ text }) => text);
  const ended = (text: string, index: number): string =>
    index === texts.length - 1 || /(^|\n)$/.test(text.slice(-4).replace(BYTE_ORDER_MARK, '')) ? text : `${text}\n`;
  return Buffer.from(texts.map(ended).join(''), 'latin1');
}
