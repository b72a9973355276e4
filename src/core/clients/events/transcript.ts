import { readBytes } from '../../base/store/append';
import { statsOf } from '../../base/store/glance';
import { fieldsOf, type Payload } from './payload';

const START_BYTES = 32 * 1024;
const TAIL_BYTES = 512 * 1024;

export function transcriptSize(path: string | undefined): number {
  const stats = statsOf(path ?? '');
  return stats?.isFile() ? stats.size : 0;
}

export function readStart(path: string | undefined): string {
  return path && transcriptSize(path) > 0 ? readBytes(path, 0, START_BYTES).toString() : '';
}

/** The end of what the file holds after `offset`. Its first line may be cut. */
export function readTail(path: string | undefined, offset = 0): string {
  const size = transcriptSize(path);
  const from = Math.max(offset, size - TAIL_BYTES);
  if (!path || from >= size) return '';
  return readBytes(path, from, size).toString();
}

/** The last row that holds all the clues. A clue with quotes cannot match inside a row's text, where they are escaped. */
export function lastRow(tail: string, ...clues: (RegExp | string)[]): Payload {
  return fieldsOf(
    tail
      .split('\n')
      .findLast((line) => clues.every((clue) => (typeof clue === 'string' ? line.includes(clue) : clue.test(line)))),
  );
}
