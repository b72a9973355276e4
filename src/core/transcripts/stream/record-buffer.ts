/** Gathers one JSON record from its pieces. Huge ones are mostly an image or a command's output, so long strings are cut. */
import { fieldsOf, type Payload } from '../../clients/events/payload';

export const MAX_STRING_BYTES = 1024 * 1024;
/** Asking for the most at once makes V8 collect garbage, which takes 5 ms. */
const FIRST_BYTES = 256 * 1024;
const MAX_RECORD_BYTES = 16 * 1024 * 1024;
export const QUOTE = 0x22;
export const BACKSLASH = 0x5c;
const LONGEST_ESCAPE = '\\u0000'.length;

export function parseRecord(bytes: Buffer): Payload {
  // Trimming also drops a byte-order mark.
  return fieldsOf(bytes.toString().trimStart());
}

export class RecordBuffer {
  private bytes = Buffer.allocUnsafeSlow(FIRST_BYTES);
  private length = 0;
  private isOver = false;
  /** Where the open string's text begins. */
  private stringStart?: number;
  private isEscaped = false;
  private isCut = false;

  get isEmpty(): boolean {
    return this.length === 0;
  }

  push(piece: Buffer): void {
    for (let from = 0; from < piece.length && !this.isOver; ) {
      const quote = this.nextQuote(piece, from);
      if (!this.isCut) this.copy(piece, from, quote < 0 ? piece.length : quote);
      if (this.stringStart !== undefined && this.length - this.stringStart > MAX_STRING_BYTES)
        this.cut(this.stringStart);
      if (quote < 0) return;
      this.copy(piece, quote, quote + 1);
      this.stringStart = this.stringStart === undefined ? this.length : undefined;
      this.isCut = false;
      from = quote + 1;
    }
  }

  /** Empties the buffer. Nothing, if the record is over the limit. */
  take(): Payload | undefined {
    const record = this.isOver ? undefined : parseRecord(this.bytes.subarray(0, this.length));
    Object.assign(this, { length: 0, isOver: false, stringStart: undefined, isEscaped: false, isCut: false });
    return record;
  }

  private nextQuote(piece: Buffer, from: number): number {
    const isEscapedAt = (at: number): boolean => {
      let start = at;
      while (start > from && piece[start - 1] === BACKSLASH) start--;
      return (at - start + (start === from && this.isEscaped ? 1 : 0)) % 2 === 1;
    };
    let quote = piece.indexOf(QUOTE, from);
    while (quote >= 0 && isEscapedAt(quote)) quote = piece.indexOf(QUOTE, quote + 1);
    this.isEscaped = quote < 0 && isEscapedAt(piece.length);
    return quote;
  }

  private copy(piece: Buffer, from: number, to: number): void {
    this.isOver ||= this.length + to - from > MAX_RECORD_BYTES;
    if (this.length + to - from > this.bytes.length && this.bytes.length < MAX_RECORD_BYTES) {
      // Pages that are never written to take no memory.
      const larger = Buffer.allocUnsafeSlow(MAX_RECORD_BYTES);
      this.bytes.copy(larger, 0, 0, this.length);
      this.bytes = larger;
    }
    this.length += piece.copy(this.bytes, this.length, from, to);
  }

  /** Never inside an escape. */
  private cut(start: number): void {
    const end = start + MAX_STRING_BYTES - LONGEST_ESCAPE;
    const lastEscape = this.bytes.subarray(end, end + LONGEST_ESCAPE).indexOf(BACKSLASH);
    this.length = end + (lastEscape < 0 ? LONGEST_ESCAPE : lastEscape);
    if (lastEscape >= 0) while (this.bytes[this.length - 1] === BACKSLASH) this.length--;
    this.isCut = true;
  }
}
