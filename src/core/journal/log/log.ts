/** One log file, read at a cost that does not grow with it. */

import { statSync } from 'node:fs';
import { unlessMissing } from '../../base/errors';
import type { Project } from '../../base/project/project';
import { readBytes } from '../../base/store/append';
import { CachedAnswer } from '../../base/store/cache';
import { signatureFrom } from '../../base/store/glance';
import { MAX_FILE_BYTES } from '../../base/store/read';
import { type Block, decode, isRound, outlineOf } from '../format/outline';
import { readCheckpoint, readIndex, readRound } from '../format/reader';
import type { Checkpoint, IndexRow, Round } from '../format/round';
import { readLogBytes } from './bytes';
import { LAST_NUMBER } from './names';

/** Where things stand in the file. One pass finds it, and each append of ours carries it forward. */
interface Digest {
  size: number;
  lastLine: number;
  rounds: number;
  highestNumber: number;
  sinceCheckpoint: number;
  recent: Block[];
  checkpoint?: Block;
  kept?: Block;
}

const EMPTY: Digest = { size: 0, lastLine: 1, rounds: 0, highestNumber: 0, sinceCheckpoint: 0, recent: [] };
const RECENT_ROUNDS = 100;

type PlacedRound = Round & { line: number };

/** Nothing if there is no such file. */
export function signatureOf(path: string): string | undefined {
  const stats = unlessMissing(() => statSync(path));
  return stats?.isFile() ? signatureFrom(stats) : undefined;
}

export class Log {
  readonly signature: string | undefined;
  /** The size on disk. */
  readonly size: number;
  digest: Digest;
  private added = Buffer.alloc(0);

  constructor(
    private readonly project: Project,
    readonly path: string,
  ) {
    this.signature = signatureOf(path);
    const cache = this.cache(this.signature);
    this.digest = this.signature ? (cache.read() ?? cache.keep(extend(EMPTY, this.readAll()))) : EMPTY;
    this.size = this.digest.size;
  }

  /** Newest first. Only a page far back needs a pass over the file. */
  rounds(most: number, skip = 0): PlacedRound[] {
    const { recent, rounds } = this.digest;
    const isRecent = Math.min(skip + most, rounds) <= recent.length;
    const blocks = isRecent ? recent : outlineOf(Buffer.concat([this.readAll(), this.added])).blocks.filter(isRound);
    return blocks
      .toReversed()
      .slice(skip, skip + most)
      .map((block) => ({ ...readRound(this.text(block)), line: block.line }));
  }

  lastCheckpoint(): Checkpoint | undefined {
    return this.digest.checkpoint && readCheckpoint(this.text(this.digest.checkpoint));
  }

  keptIndex(): IndexRow[] {
    return this.digest.kept ? readIndex(this.text(this.digest.kept)) : [];
  }

  /** The last bytes, with their line ends as they are. */
  tail(bytes: number): string {
    return this.bytes(Math.max(0, this.digest.size - bytes), this.digest.size).toString();
  }

  /** From now on the log reads as if this text were at its end. */
  expect(text: string): void {
    const bytes = Buffer.from(text);
    this.digest = extend(this.digest, bytes);
    this.added = Buffer.concat([this.added, bytes]);
  }

  /** Call once the expected text is on disk. */
  remember(): void {
    const signature = signatureOf(this.path);
    if (signature?.startsWith(`${this.digest.size} `)) this.cache(signature).keep(this.digest);
  }

  private text({ from, to }: Block): string {
    return decode(this.bytes(from, Math.min(to, from + MAX_FILE_BYTES)));
  }

  private bytes(from: number, to: number): Buffer {
    const stored =
      from < this.size ? unlessMissing(() => readBytes(this.path, from, Math.min(to, this.size))) : undefined;
    const added = this.added.subarray(Math.max(0, from - this.size), Math.max(0, to - this.size));
    return stored ? Buffer.concat([stored, added]) : added;
  }

  private readAll(): Buffer {
    return readLogBytes(this.path) ?? Buffer.alloc(0);
  }

  private cache(signature: string | undefined): CachedAnswer<Digest> {
    return new CachedAnswer(this.project, `digest ${this.path}`, signature ?? '');
  }
}

function extend(digest: Digest, bytes: Buffer): Digest {
  const { blocks, lastLine } = outlineOf(bytes, { offset: digest.size, line: digest.lastLine });
  const next = { ...digest, size: digest.size + bytes.length, lastLine };
  if (digest.size === 0)
    next.highestNumber = Number(LAST_NUMBER.exec(decode(bytes.subarray(0, blocks[0]?.from)))?.[1] ?? 0);
  for (const block of blocks) {
    if (block.kind === 'kept') next.kept = block;
    if (block.kind === 'checkpoint') Object.assign(next, { checkpoint: block, sinceCheckpoint: 0 });
    if (!isRound(block)) continue;
    next.rounds++;
    next.sinceCheckpoint++;
    next.highestNumber = Math.max(next.highestNumber, block.number);
  }
  return { ...next, recent: [...digest.recent, ...blocks.filter(isRound)].slice(-RECENT_ROUNDS) };
}
