import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';

/** After this long, a process that goes on running gets V8's default settings back. */
const HOLD_MS = 20_000;

let isHeld = false;

/**
 * Call this before a job that keeps much of what it reads. V8 would answer that by growing its space for new objects
 * to 32 MB or more, and by collecting old ones late, which saves next to no time. The flags are the whole process's,
 * so the editor's thread leaves them.
 */
export function keepHeapSmall(): void {
  if (isHeld || !isMainThread) return;
  isHeld = true;
  setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=20');
  // A code cache is written at exit, and is valid only under the flags that it was made with.
  process.prependListener('exit', release);
  setTimeout(release, HOLD_MS).unref();
}

function release(): void {
  isHeld = false;
  setFlagsFromString('--semi-space-growth-factor=2 --heap-growing-percent=0');
  process.off('exit', release);
}
