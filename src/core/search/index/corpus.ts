/** All segments as one. An entry's id is its number in its segment, plus the entries of the segments before. */
import type { Kind, SearchEntry } from '../model';
import { type Column, FLAGS, type Segment } from './segment';
import type { Stored } from './store';

export class Corpus {
  /** With the ids of deleted entries. */
  readonly size: number;
  readonly liveCount: number = 0;
  readonly averageLength: number;
  readonly segments: { segment: Segment; base: number }[] = [];
  /** The place of each entry's source in `stored.sources`, from 1. A deleted entry has 0. */
  readonly sourceOf: Uint32Array;
  readonly lengths: Uint32Array;
  readonly minutes: Uint32Array;
  readonly flags: Uint32Array;
  readonly forgotten = new Set<string>();
  readonly superseded = new Set<string>();
  readonly problems: string[] = [];
  /** The ids at which a session's part starts or ends, each with its neighbour in the next part, or -1. */
  private readonly seams = { before: new Map<number, number>(), after: new Map<number, number>() };

  constructor(readonly stored: Stored) {
    const bases = new Map<string, number>();
    let [size, totalLength] = [0, 0];
    for (const segment of stored.segments.values()) {
      this.segments.push({ segment, base: size });
      bases.set(segment.info.name, size);
      size += segment.info.count;
      totalLength += segment.root.totalLength;
    }
    this.size = size;
    this.averageLength = totalLength / size || 1;
    this.lengths = this.joined('length');
    this.minutes = this.joined('minute');
    this.flags = this.joined('flags');
    this.sourceOf = new Uint32Array(size);

    for (const [place, { kind, parts }] of stored.sources.entries()) {
      let last = -1;
      for (const part of parts) {
        if (part.forgotten) for (const id of part.forgotten) this.forgotten.add(id);
        if (part.superseded) for (const id of part.superseded) this.superseded.add(id);
        if (part.problems) this.problems.push(...part.problems);
        if (!part.segment) continue;
        const first = (bases.get(part.segment) ?? 0) + part.first;
        this.sourceOf.fill(place + 1, first, first + part.count);
        this.liveCount += part.count;
        if (kind !== 'session') continue;
        this.seams.before.set(first, last);
        this.seams.after.set(last, first);
        last = first + part.count - 1;
        this.seams.after.set(last, -1);
      }
    }
  }

  entry(id: number): SearchEntry & { kind: Kind } {
    const { segment, base } = this.segments.findLast(({ base }) => base <= id) as (typeof this.segments)[number];
    return { ...segment.entry(id - base), kind: segment.info.kind };
  }

  isTurn(id: number): boolean {
    return id >= 0 && ((this.flags[id] as number) & FLAGS.turn) !== 0;
  }

  /** The turn before or after this one in its session, or -1. */
  neighbour(id: number, side: 'before' | 'after'): number {
    if (!this.isTurn(id)) return -1;
    const other = this.seams[side].get(id) ?? id + (side === 'before' ? -1 : 1);
    return this.isTurn(other) ? other : -1;
  }

  private joined(column: Column): Uint32Array {
    const all = new Uint32Array(this.size);
    for (const { segment, base } of this.segments) all.set(segment.column(column), base);
    return all;
  }
}
