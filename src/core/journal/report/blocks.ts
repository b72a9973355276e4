/** The rounds and checkpoints of whole files. A block is decoded and read only when someone asks for it. */

import type { JournalFile } from '../files';
import { type Block, decode, outlineOf } from '../format/outline';
import { readRoundTime, statusIn, statusSection } from '../format/reader';
import type { RoundStatus } from '../format/round';
import { readLogBytes } from '../log/bytes';

const HEADING_BYTES = 160;

export class StoredBlock {
  readonly kind: Block['kind'];
  readonly line: number;

  constructor(
    readonly file: JournalFile,
    private readonly bytes: Buffer,
    private readonly block: Block,
  ) {
    this.kind = block.kind;
    this.line = block.line;
  }

  text(): string {
    return decode(this.bytes.subarray(this.block.from, this.block.to));
  }

  /** This and `status` are a round's, and decode only its first and last lines. */
  at(): string {
    const { from, to } = this.block;
    return readRoundTime(this.bytes.toString('utf8', from, Math.min(to, from + HEADING_BYTES)));
  }

  status(): RoundStatus | undefined {
    return statusIn(statusSection(this.bytes.subarray(this.block.from, this.block.to)) ?? '');
  }
}

export function blocksOf(file: JournalFile): StoredBlock[] {
  const bytes = readLogBytes(file.path) ?? Buffer.alloc(0);
  return outlineOf(bytes).blocks.map((block) => new StoredBlock(file, bytes, block));
}
