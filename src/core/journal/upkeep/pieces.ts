/** A journal file as pieces of its own bytes, which move without ever being decoded. */

import { type Block, outlineOf } from '../format/outline';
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
  const eol = bytes[bytes.indexOf('\n') - 1] === 0x0d ? '\r\n' : '\n';
  return { name, bytes: stored, eol, opening, pieces };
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
