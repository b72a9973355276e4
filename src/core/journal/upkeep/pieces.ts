/** A journal file as pieces of its own bytes, which move without ever being decoded. */

import { type Block, type IndexKind, indexesIn, outlineOf } from '../format/outline';
import { statusIn, statusSection } from '../format/reader';
import { gapAfter } from '../format/writer';
import { readLogBytes } from '../log/bytes';

export interface Piece {
  /** The opening is all that stands above the first `## ` heading. */
  kind: Block['kind'] | 'opening';
  bytes: Buffer;
  /** A round's. */
  number?: number;
  line?: number;
  /** The piece above it in its file. While they stay together, nothing comes between them. */
  above?: Piece;
}

export interface PiecedFile {
  name: string;
  /** Nothing if there is no such file yet. */
  bytes: Buffer | undefined;
  eol: string;
  opening: Piece;
  pieces: Piece[];
}

export function readPieces({ name, path }: { name: string; path: string }): PiecedFile {
  const stored = readLogBytes(path);
  const bytes = stored ?? Buffer.alloc(0);
  const { blocks } = outlineOf(bytes);
  const opening: Piece = { kind: 'opening', bytes: bytes.subarray(0, blocks[0]?.from) };
  const pieces: Piece[] = [];
  let last: { round: Piece; from: number } | undefined;
  for (const { kind, number, from, to, line } of blocks) {
    const piece = { kind, number, line, bytes: bytes.subarray(from, to), above: pieces.at(-1) ?? opening };
    if (kind !== 'other') last = kind === 'round' ? { round: piece, from } : undefined;
    else if (last && statusSection(piece.bytes) !== undefined) {
      // Older rounds hold the prompt unfenced, so a heading in it is no end of the round.
      const { round, from: start } = last;
      last = undefined;
      if (statusSection(round.bytes) === undefined) {
        pieces.length = pieces.lastIndexOf(round) + 1;
        round.bytes = bytes.subarray(start, to);
        continue;
      }
    }
    pieces.push(piece);
  }
  return { name, bytes: stored, eol: eolOf(bytes), opening, pieces };
}

/** For a change to an index alone: all that stands between the indexes stays in one piece. */
export function cutAtIndexes(name: string, bytes: Buffer, kind: IndexKind): PiecedFile {
  const indexes = indexesIn(bytes, kind);
  const opening: Piece = { kind: 'opening', bytes: bytes.subarray(0, indexes[0]?.from) };
  const pieces: Piece[] = [];
  const add = (piece: Piece): number => pieces.push({ ...piece, above: pieces.at(-1) ?? opening });
  for (const [at, { from, to }] of indexes.entries()) {
    add({ kind, bytes: bytes.subarray(from, to) });
    const between = bytes.subarray(to, indexes[at + 1]?.from);
    if (between.length > 0) add({ kind: 'other', bytes: between });
  }
  return { name, bytes, eol: eolOf(bytes), opening, pieces };
}

function eolOf(bytes: Buffer): string {
  return bytes[bytes.indexOf('\n') - 1] === 0x0d ? '\r\n' : '\n';
}

export function isFinished(round: Piece): boolean {
  return statusIn(statusSection(round.bytes) ?? '') === 'DONE';
}

/** New text, which the caller has masked. */
export function pieceOf(kind: Piece['kind'], text: string, eol: string): Piece {
  return { kind, bytes: Buffer.from(text.replaceAll('\n', eol)) };
}

export function joinPieces(pieces: readonly Piece[], eol: string): Buffer {
  return Buffer.concat(
    pieces.flatMap(({ bytes, above }, index) => {
      const last = pieces[index - 1];
      return last && last !== above ? [Buffer.from(gapAfter(last.bytes, eol)), bytes] : bytes;
    }),
  );
}
