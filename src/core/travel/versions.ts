/**
 * Tells which of two versions of a thing has seen the other, without comparing the machines' times. Each thing has a
 * counter for each clone that has changed it: a version vector.
 */
import * as v from 'valibot';

export const counters = v.record(v.string(), v.number());
/** The empty hash stands for "nothing to tell": no such item, or a file as it is committed. */
export const version = v.object({ hash: v.string(), seen: counters });
export const versionList = v.array(v.tuple([v.string(), version]));

export type Counters = v.InferOutput<typeof counters>;
export type Version = v.InferOutput<typeof version>;
/** Of another clone's version: this one has seen it, it has seen this one's, or neither. */
export type Order = 'known' | 'newer' | 'rival';

const UNTOUCHED: Version = { hash: '', seen: {} };

export function covers(later: Counters, earlier: Counters): boolean {
  return Object.entries(earlier).every(([clone, counter]) => (later[clone] ?? 0) >= counter);
}

/** Always higher. Starting from the time keeps a store that was turned back from using a number twice. */
export function nextCounter(counter = 0): number {
  return Math.max(counter + 1, Date.now());
}

export class Versions {
  readonly all: Map<string, Version>;

  constructor(
    private readonly author: string,
    stored: [string, Version][] = [],
  ) {
    this.all = new Map(stored);
  }

  of(key: string): Version {
    return this.all.get(key) ?? UNTOUCHED;
  }

  /** Notes what the thing is now. However it came to differ, that counts as this clone's change. */
  observe(key: string, hash: string): void {
    if (this.of(key).hash !== hash) this.change(key, hash);
  }

  orderOf(key: string, theirs: Version): Order {
    const { seen } = this.of(key);
    return covers(seen, theirs.seen) ? 'known' : covers(theirs.seen, seen) ? 'newer' : 'rival';
  }

  /** Notes that their version was merged in. `observe` then notes what came of it. */
  take(key: string, theirs: Version): void {
    const [ours, order] = [this.of(key), this.orderOf(key, theirs)];
    if (order === 'known') return;
    const seen = { ...ours.seen };
    for (const [clone, counter] of Object.entries(theirs.seen)) seen[clone] = Math.max(counter, seen[clone] ?? 0);
    this.all.set(key, { hash: theirs.hash, seen });
    // Two clones may settle the same rivals differently, and must not then seem to agree.
    if (order === 'rival' && ours.hash !== theirs.hash) this.change(key, theirs.hash);
  }

  private change(key: string, hash: string): void {
    const { seen } = this.of(key);
    // The last changed come last.
    this.all.delete(key);
    this.all.set(key, { hash, seen: { ...seen, [this.author]: nextCounter(seen[this.author]) } });
  }
}
