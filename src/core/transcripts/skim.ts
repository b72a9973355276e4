/** Reads less and less of a transcript the further it is from its end, so that a brief never waits for a long one. */
import type { Format } from '../clients/records/format';
import { rowsOf } from './stream/file';
import type { Position, Row, Sieve } from './stream/rows';

/** Replies are read this many times as far back as the tool calls. Before that, only the user's words. */
const REPLY_REACH = 5;
/** The user's words are read at the start, and in about this many lines at the end: some 100 requests. */
const START_BYTES = 500_000;
const LAST_LINES = 2800;

export function* skimmedRows(
  path: string,
  { outline, replies }: NonNullable<Format['skim']>,
  { from, size, lastBytes }: { from?: Position; size: number; lastBytes: number },
): Generator<Row> {
  const sieve: Sieve = (opening, offset) =>
    size - offset <= lastBytes ||
    outline.test(opening) ||
    (size - offset <= lastBytes * REPLY_REACH && replies.test(opening));
  for (const row of rowsOf(path, from, size > lastBytes ? sieve : undefined)) {
    yield row;
    const { offset = 0, lines = 1 } = row.next ?? {};
    const resumeAt = size - Math.max(lastBytes * REPLY_REACH, Math.ceil(offset / lines) * LAST_LINES);
    // The first line there is a torn one, which counts for nothing.
    if (offset > START_BYTES && resumeAt > offset) return yield* rowsOf(path, { offset: resumeAt, lines }, sieve);
  }
}
