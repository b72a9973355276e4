/** Reads a transcript's records in a fixed amount of memory. */
import type { Payload } from '../../clients/events/payload';
import { BACKSLASH, parseRecord, QUOTE, RecordBuffer } from './record-buffer';

const NEWLINE = 0x0a;
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] = Buffer.from('{}[]');

/** A place to go on from: so many bytes, which hold so many line ends. */
export interface Position {
  offset: number;
  lines: number;
}

export interface Row {
  /** Empty if it is not a JSON object, and missing if it is over the limit. */
  record?: Payload;
  line: number;
  /** Missing where reading cannot go on later. */
  next?: Position;
}

/** Whether a line is worth parsing, by its opening and its place in the file. */
export type Sieve = (opening: string, offset: number) => boolean;

const OPENING_BYTES = 700;

/** Telling thousands of files apart would otherwise ask for one buffer each. */
let spare: RecordBuffer | undefined;

/** One record a line. A last line without its end counts once it is whole. */
export function* linesIn(
  chunks: Iterable<Buffer>,
  from: Position = { offset: 0, lines: 0 },
  sieve?: Sieve,
): Generator<Row> {
  const begun = spare ?? new RecordBuffer();
  spare = undefined;
  let { offset, lines } = from;
  let isSkipping = false;
  const isPassedOver = (chunk: Buffer, start: number, end: number): boolean =>
    sieve?.(chunk.toString('latin1', start, Math.min(end, start + OPENING_BYTES)), offset + start) === false;
  try {
    for (const chunk of chunks) {
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
        const piece =
          isSkipping || (begun.isEmpty && isPassedOver(chunk, start, end)) ? undefined : chunk.subarray(start, end);
        start = end + 1;
        lines++;
        isSkipping = false;
        if (!piece) continue;
        if (!begun.isEmpty) begun.push(piece);
        const record = begun.isEmpty ? parseRecord(piece) : begun.take();
        yield { record, line: lines, next: { offset: offset + start, lines } };
      }
      isSkipping ||= begun.isEmpty && chunk.length - start >= OPENING_BYTES && isPassedOver(chunk, start, chunk.length);
      if (!isSkipping) begun.push(chunk.subarray(start));
      offset += chunk.length;
    }
    const record = begun.take();
    if (!record) yield { line: lines + 1 };
    else if (Object.keys(record).length > 0) yield { record, line: lines + 1, next: { offset, lines } };
  } finally {
    begun.take();
    spare = begun;
  }
}

/** For a file that is one JSON value: each object in its outermost lists, and last the rest of it. */
export function* itemsIn(chunks: Iterable<Buffer>): Generator<Row> {
  const [outer, item] = [new RecordBuffer(), new RecordBuffer()];
  const open: (number | undefined)[] = [];
  const isAtItem = (): boolean => open.length > 0 && open.length < 4 && open.indexOf(OPEN_LIST) === open.length - 1;
  let [line, itemLine, isInString, isEscaped] = [1, 0, false, false];
  for (const chunk of chunks) {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === NEWLINE) line++;
      if (isEscaped) isEscaped = false;
      else if (byte === QUOTE) isInString = !isInString;
      else if (isInString) isEscaped = byte === BACKSLASH;
      else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
        if (byte === OPEN_OBJECT && isAtItem()) {
          outer.push(chunk.subarray(start, at));
          outer.push(Buffer.from('0'));
          [start, itemLine] = [at, line];
        }
        open.push(byte);
      } else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) {
        open.pop();
        if (!itemLine || !isAtItem()) continue;
        item.push(chunk.subarray(start, at + 1));
        yield { record: item.take(), line: itemLine };
        [start, itemLine] = [at + 1, 0];
      }
    }
    (itemLine ? item : outer).push(chunk.subarray(start));
  }
  yield { record: outer.take(), line };
}
