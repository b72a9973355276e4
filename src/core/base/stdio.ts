/** Setting up Node's streams for the standard descriptors takes 2 ms, which a short process can mostly spare. */
import { fstatSync, writeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { statsOf } from './store/glance';

export function isTerminal(name: 'stdin' | 'stdout' | 'stderr'): boolean {
  const descriptor = { stdin: 0, stdout: 1, stderr: 2 }[name];
  const stats = fstatSync(descriptor);
  return stats.isCharacterDevice() && stats.rdev !== statsOf('/dev/null')?.rdev && isatty(descriptor);
}

/** Resolves once the text is out, or its reader has gone, as `head` does. */
export async function writeOut(text: string): Promise<void> {
  let rest = Buffer.from(text);
  try {
    // A Windows console needs the stream to decode the text.
    if (!isTerminal('stdout')) rest = rest.subarray(writeSync(1, rest));
  } catch {
    // The pipe is full or closed, and the stream knows what to do about either.
  }
  if (rest.length > 0) await new Promise((done) => process.stdout.on('error', done).write(rest, done));
}
