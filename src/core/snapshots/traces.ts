/** Tells by their lines whether one version of a file carries on the work of another. */

import { crc32 } from 'node:zlib';
import { contentHash } from '../base/hash';

/** Of the work's lines or new words, a file needs this share to count as having it. */
const MOST = 2 / 3;
/** From one snapshot to the next, editing leaves at least these shares. */
const SOME = { lines: 0.2, words: 0.25 };
/** Fewer lines than this are often typed over without a trace. */
const FEW_LINES = 5;
const WORD = /\w+|[^\0-\x7f]/g;
const CONFLICT_MARKER = /^(<{7}|>{7}|\|{7})/;
const SAMPLED_LINES = 12;

/** Checksums of some lines that the work added or, if it added none, removed. */
export interface Sample {
  lines: number[];
  areRemoved?: boolean;
}

/** A version of a file. Spacing, quotes and lines without a word do not count, and a binary file is one line. */
export class Version {
  readonly isBinary: boolean;
  readonly text: string;
  /** As compared, and as written. */
  readonly lines = new Map<string, string>();
  /** Each line with the one before it. */
  readonly neighbours = new Set<string>();

  constructor(data: Buffer = Buffer.alloc(0)) {
    this.isBinary = data.includes(0);
    this.text = this.isBinary ? contentHash(data) : data.toString().replaceAll('\r\n', '\n');
    let previous = '';
    for (const written of this.text.split('\n')) {
      if (written.search(WORD) < 0 || CONFLICT_MARKER.test(written)) continue;
      const line = written.replace(/[\s'";]+/g, '');
      this.lines.set(line, written);
      this.neighbours.add(`${previous}\n${line}`);
      previous = line;
    }
    this.neighbours.add(`${previous}\n`);
  }

  linesNotIn(other: Version): string[] {
    return [...this.lines.keys()].filter((line) => !other.lines.has(line));
  }

  wordsOf(lines: Iterable<string> = this.lines.keys()): Set<string> {
    return new Set([...lines].flatMap((line) => this.lines.get(line)?.match(WORD) ?? []));
  }

  shows({ lines, areRemoved = false }: Sample): boolean {
    const own = new Set([...this.lines.keys()].map((line) => crc32(line)));
    return shareOf(lines, (line) => own.has(line) !== areRemoved) >= MOST;
  }

  resembles(other: Version): boolean {
    const words = other.wordsOf();
    return this.shareIn(other) > 0 || shareOf([...this.wordsOf()], (word) => words.has(word)) >= SOME.words;
  }

  /** The share of its lines that `other` has. */
  shareIn(other: Version): number {
    return shareOf([...this.lines.keys()], (line) => other.lines.has(line));
  }
}

function shareOf<T>(things: readonly T[], counts: (thing: T) => boolean): number {
  return things.filter(counts).length / (things.length || 1);
}

/** What an uncommitted version has changed in the committed one. */
export class Work {
  private readonly added: string[];
  private readonly removed: string[];
  private newWords?: string[];

  constructor(
    private readonly base: Version,
    private readonly kept: Version,
  ) {
    this.added = kept.linesNotIn(base);
    this.removed = base.linesNotIn(kept);
  }

  get isSmall(): boolean {
    return Math.max(this.added.length, this.removed.length) < FEW_LINES && !this.kept.isBinary;
  }

  sample(): Sample {
    const lines = this.added.length > 0 ? this.added : this.removed;
    const step = Math.ceil(lines.length / SAMPLED_LINES);
    const sampled = lines.filter((_, index) => index % step === 0).map((line) => crc32(line));
    return { lines: sampled, areRemoved: this.added.length === 0 || undefined };
  }

  /** For a version that is not known to have come from this one. */
  isMostlyIn(other: Version): boolean {
    return this.lineShare(other) >= MOST || this.wordShare(other) >= MOST;
  }

  /** For a file of another name, where shared words and missing lines say nothing. */
  isMovedTo(other: Version): boolean {
    return shareOf(this.added, (line) => other.lines.has(line)) >= 0.5;
  }

  isWhollyIn(other: Version): boolean {
    return this.lineShare(other) === 1;
  }

  /** For the version that came next. Without `mayBeRetyped`, a small edit too must have left a trace. */
  goesOnIn(next: Version, mayBeRetyped: boolean): boolean {
    if (this.lineShare(next) >= SOME.lines) return true;
    if (!next.text || !this.isChangedIn(next)) return false;
    return this.wordShare(next) >= SOME.words || (mayBeRetyped && this.kept.linesNotIn(next).length < FEW_LINES);
  }

  /** Lines of it were taken out and nothing was written for them, as by `git checkout -p` or `git apply -R`. */
  isCutDownIn(next: Version): boolean {
    const isOld = (line: string): boolean => this.base.lines.has(line);
    return this.added.some((line) => !next.lines.has(line)) && next.linesNotIn(this.kept).every(isOld);
  }

  /** It is neither the committed version nor an edit of that. */
  isOverwrittenBy(next: Version): boolean {
    return next.text !== this.base.text && this.base.shareIn(next) < 0.5;
  }

  /** It differs from the committed version in a place where the work does. */
  private isChangedIn(other: Version): boolean {
    if (this.removed.length > 0) return this.removed.some((line) => !other.lines.has(line));
    const parted = [...this.base.neighbours].filter((pair) => !this.kept.neighbours.has(pair));
    return parted.length > 0 ? parted.some((pair) => !other.neighbours.has(pair)) : other.text !== this.base.text;
  }

  private lineShare(other: Version): number {
    if (this.added.length > 0) return shareOf(this.added, (line) => other.lines.has(line));
    if (this.removed.length > 0) return shareOf(this.removed, (line) => !other.lines.has(line));
    // Only spacing or order was changed, if anything.
    return Number(this.kept.text === this.base.text || other.text !== this.base.text);
  }

  private wordShare(other: Version): number {
    if (!this.newWords) {
      const known = this.base.wordsOf();
      this.newWords = [...this.kept.wordsOf(this.added)].filter((word) => !known.has(word));
    }
    const words = other.wordsOf(other.linesNotIn(this.base));
    return shareOf(this.newWords, (word) => words.has(word));
  }
}
