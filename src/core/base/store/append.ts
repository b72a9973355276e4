/**
 * An append is written at the offset that its plan names, never blindly at the end. So the writer that completes a
 * dead one's plan, and that writer itself if it wakes up late, put the same bytes in the same place.
 */
import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { unlessMissing } from '../errors';

export interface Append {
  path: string;
  /** The file's size before. */
  at: number;
  bytes: Buffer;
}

export function sizeOf(path: string): number {
  return unlessMissing(() => statSync(path).size) ?? 0;
}

/**
 * The file's bytes between two offsets; fewer if it ends before. With `room`, they are read into that if they fit,
 * which spares the system finding fresh memory.
 */
export function readBytes(path: string, from: number, to: number, room?: Buffer): Buffer {
  const file = openSync(path, 'r');
  try {
    const length = Math.max(0, to - from);
    const bytes = room && room.length >= length ? room : Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(file, bytes, 0, length, from));
  } finally {
    closeSync(file);
  }
}

export function writeAppended(staged: string, target: string, at: number): void {
  mkdirSync(dirname(target), { recursive: true });
  // The log is opened before the staged text is read. If another writer takes over and replaces the log after that,
  // our late bytes go to the old file.
  const file = openSync(target, constants.O_RDWR | constants.O_CREAT, statSync(staged).mode);
  try {
    const bytes = readFileSync(staged);
    const { size } = fstatSync(file);
    const present = readBytes(target, at, at + bytes.length);
    const isAsPlanned = size >= at && present.equals(bytes.subarray(0, present.length));
    // If the log is not as planned, someone edited it after its writer died. The text then goes at the end, unless it is there.
    if (isAsPlanned || !readFileSync(target).includes(bytes)) {
      const start = isAsPlanned ? at : size;
      try {
        for (let done = 0; done < bytes.length; )
          done += writeSync(file, bytes, done, bytes.length - done, start + done);
      } catch (error) {
        // A full disk may have taken half of the text. Cut that off, unless another writer has taken over meanwhile.
        if (existsSync(staged)) ftruncateSync(file, size);
        throw error;
      }
      fsyncSync(file);
    }
  } finally {
    closeSync(file);
  }
  rmSync(staged);
}
