/**
 * A database as of its last commit. A running client keeps its newest pages in a log beside the file, which
 * sqlite.org/fileformat2.html#the_write_ahead_log describes. Nothing is locked or written.
 */
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

const LOG_HEADER = 32;
const FRAME_HEADER = 24;
const LOG_MAGIC = 0x377f0682;
const MAX_PAGE = 65536;
/** The two bytes of the file's header that would make SQLite look for the log itself. */
const FORMAT_AT = 18;

type Sums = [number, number];

interface Log {
  header: Buffer;
  pageSize: number;
  /** Where each page's last committed version lies in the log. */
  offsets: Map<number, number>;
  /** Of the whole database, in bytes. */
  size?: number;
}

function bytesAt(file: number, position: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  readSync(file, bytes, 0, length, position);
  return bytes;
}

function summed([first, second]: Sums, view: DataView, from: number, to: number, isLittle: boolean): Sums {
  for (let at = from; at < to; at += 8) {
    first = (first + view.getInt32(at, isLittle) + second) | 0;
    second = (second + view.getInt32(at + 4, isLittle) + first) | 0;
  }
  return [first, second];
}

/** It ends at the first frame that is torn, or is left from before the log began anew. */
function readLog(file: number): Log {
  const header = bytesAt(file, 0, LOG_HEADER);
  const [magic, pageSize] = [header.readUInt32BE(0), header.readUInt32BE(8)];
  const log: Log = { header, pageSize, offsets: new Map() };
  if ((magic & ~1) !== LOG_MAGIC || pageSize > MAX_PAGE || pageSize % 512 !== 0) return log;
  const isLittle = magic === LOG_MAGIC;
  const frame = Buffer.alloc(FRAME_HEADER + pageSize);
  const view = new DataView(frame.buffer, frame.byteOffset);
  const pending: [page: number, offset: number][] = [];
  let sums: Sums = [header.readInt32BE(24), header.readInt32BE(28)];
  for (let at = LOG_HEADER; readSync(file, frame, 0, frame.length, at) === frame.length; at += frame.length) {
    sums = summed(summed(sums, view, 0, 8, isLittle), view, FRAME_HEADER, frame.length, isLittle);
    const hasSameSalt = frame.compare(header, 16, 24, 8, 16) === 0;
    if (!hasSameSalt || sums[0] !== view.getInt32(16) || sums[1] !== view.getInt32(20)) break;
    pending.push([view.getUint32(0), at + FRAME_HEADER]);
    const pagesAfterCommit = view.getUint32(4);
    if (pagesAfterCommit === 0) continue;
    for (const [page, offset] of pending.splice(0)) log.offsets.set(page, offset);
    log.size = pagesAfterCommit * pageSize;
  }
  return log;
}

export class Pages {
  readonly size: number;
  private readonly file: number;
  private readonly modifiedAt: number;
  private readonly log?: Log & { file: number };

  constructor(path: string) {
    this.file = openSync(path, 'r');
    const { size, mtimeMs } = fstatSync(this.file);
    this.modifiedAt = mtimeMs;
    try {
      const file = openSync(`${path}-wal`, 'r');
      this.log = { file, ...readLog(file) };
    } catch (error) {
      // Most databases have no log while their client is closed.
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') {
        closeSync(this.file);
        throw error;
      }
    }
    this.size = this.log?.size ?? size;
  }

  /** SQLite never reads across a page's end. Returns how many bytes there were. */
  read(into: Uint8Array, position: number): number {
    const { log } = this;
    const offset = log?.offsets.get(Math.floor(position / log.pageSize) + 1);
    const [file, at] = log && offset ? [log.file, offset + (position % log.pageSize)] : [this.file, position];
    const length = readSync(file, into, 0, into.length, at);
    if (position === 0) into.fill(1, FORMAT_AT, FORMAT_AT + 2);
    return length;
  }

  /** The client has written over pages since they were opened. What it only adds to the log does no harm. */
  get isStale(): boolean {
    const { log } = this;
    const hasBegunAnew = log !== undefined && !bytesAt(log.file, 0, LOG_HEADER).equals(log.header);
    return hasBegunAnew || fstatSync(this.file).mtimeMs !== this.modifiedAt;
  }

  close(): void {
    closeSync(this.file);
    if (this.log) closeSync(this.log.file);
  }
}
