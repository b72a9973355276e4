/** A transcript file's records, whether it has one a line, is one JSON document, or is compressed. */
import { closeSync, openSync, readSync } from 'node:fs';
import { Decompress } from 'fzstd';
import { readBytes } from '../../base/store/append';
import { itemsIn, linesIn, type Position, type Row, type Sieve } from './rows';

const FIRST_CHUNK_BYTES = 32 * 1024;
const CHUNK_BYTES = 512 * 1024;
/** Four packed bytes can stand for 128 KB. */
const PACKED_PIECE_BYTES = 512;
const ZSTD_MAGIC = '28b52ffd';

/** Each chunk is overwritten by the next. The first is small, as it is often all that is wanted. */
function* chunksOf(path: string, from = 0, to = Infinity): Generator<Buffer> {
  const file = openSync(path, 'r');
  try {
    let chunk = Buffer.allocUnsafe(FIRST_CHUNK_BYTES);
    for (let at = from; ; ) {
      const length = readSync(file, chunk, 0, Math.min(chunk.length, to - at), at);
      if (length === 0) return;
      yield chunk.subarray(0, length);
      at += length;
      if (length === FIRST_CHUNK_BYTES) chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    }
  } finally {
    closeSync(file);
  }
}

function* unpacked(chunks: Iterable<Buffer>): Generator<Buffer> {
  const ready: Buffer[] = [];
  const stream = new Decompress((block) => ready.push(Buffer.from(block)));
  for (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PACKED_PIECE_BYTES) {
      stream.push(new Uint8Array(chunk.subarray(at, at + PACKED_PIECE_BYTES)));
      yield* ready.splice(0);
    }
  }
}

/** Indented JSON, or one of the documents that some clients write on a single line. */
function isOneDocument(path: string, opening: string): boolean {
  const known = /^\{"(version":\d|sessionId.*"messages")|^\[\s*\{\s*"ts"/;
  return /^\{\s*\n/.test(opening) || (path.endsWith('.json') && known.test(opening));
}

export function* rowsOf(path: string, from?: Position, sieve?: Sieve): Generator<Row> {
  const head = readBytes(path, 0, 4096);
  const text = head.toString().trimStart();
  if (head.toString('hex', 0, 4) === ZSTD_MAGIC) {
    for (const { record, line } of linesIn(unpacked(chunksOf(path)))) yield { record, line };
  } else if (isOneDocument(path, text)) {
    yield* itemsIn(chunksOf(path));
  } else {
    for (const row of linesIn(chunksOf(path, from?.offset), from, sieve)) {
      // An editor's log of changes starts with the whole conversation so far, on one line.
      const isSnapshot = !row.record && row.line === 1 && text.startsWith('{"kind":0');
      if (isSnapshot) for (const { record } of itemsIn(chunksOf(path, 0, row.next?.offset))) yield { record, line: 1 };
      yield isSnapshot ? { ...row, record: {} } : row;
    }
  }
}
