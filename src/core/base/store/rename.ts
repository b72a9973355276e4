import { renameSync } from 'node:fs';
import { systemCode } from '../errors';
import { IS_WINDOWS } from '../programs';

const IN_USE = ['EPERM', 'EACCES', 'EBUSY'];
const LONGEST_PAUSE_MS = 512;

/** Windows refuses while anyone has the file open, be it a reader or a virus scanner. That passes in a moment. */
export function isInUse(error: unknown): boolean {
  return IS_WINDOWS && IN_USE.includes(systemCode(error) ?? '');
}

export function renameWhenFree(from: string, to: string): void {
  for (let pause = 1; ; pause *= 2) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (pause > LONGEST_PAUSE_MS || !isInUse(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
}
