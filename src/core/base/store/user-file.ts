import { mkdirSync, readFileSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from '../attempt';
import { renameWhenFree } from './rename';

/** Replaces a file outside the work tree (store, cache, user data) in one step. It is for the owner's eyes only. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const temporary = `${path}.${Math.random().toString(36).slice(2)}.tmp`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(temporary, content, { mode: 0o600 });
    renameWhenFree(temporary, path);
  } catch (error) {
    // A half-written file would keep a full disk full.
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** For data that can be made again: a missing or damaged file gives nothing. */
export function readDisposableJson(path: string): unknown {
  // Trimming also drops a byte-order mark.
  return attempt(() => JSON.parse(readFileSync(path, 'utf8').trimStart()));
}

/** A failure is ignored: with a read-only home, the data is made again each time. */
function writeDisposable(path: string, content: string | Uint8Array): void {
  attempt(() => replaceFile(path, content));
}

/**
 * For an answer that a reader may miss for a moment. The old file goes first, as ext4 writes a file to disk when it is
 * renamed over another, which takes milliseconds.
 */
export function writeCache(path: string, content: string | Uint8Array): void {
  attempt(() => unlinkSync(path));
  writeDisposable(path, content);
}

export function writeDisposableJson(path: string, value: unknown): void {
  writeDisposable(path, JSON.stringify(value));
}
