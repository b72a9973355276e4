/** Brings the index up to date. It reads only the parts that changed, and writes them as new segments. */
import { t } from '@vscode/l10n';
import { LeftoffError, messageOf } from '../../base/errors';
import { keepHeapSmall } from '../../base/heap';
import { pace } from '../../base/pace';
import { maskSecrets } from '../../base/secrets/mask';
import { oneLine, shorten } from '../../base/text';
import type { Steering } from '../../operation';
import type { Kind, SearchEntry, Source } from '../model';
import type { Segment } from './segment';
import { SegmentWriter } from './segment-writer';
import { dropSegment, keepSegment, type Stored, type StoredPart, type StoredSource } from './store';

/** The most entries that an update copies only to have fewer files. */
const MAX_MERGED = 1000;
/** A segment this small is rewritten as soon as it holds deleted text. */
const SMALL = 50;
const TITLE_LENGTH = 100;
const REPORT_EVERY_MS = 200;

export class Update {
  private readonly next: Stored;
  private readonly writers = new Map<Kind, SegmentWriter>();
  private lastReport = 0;

  /** Without a folder the new segments stay in memory. */
  constructor(
    private readonly folder: string | undefined,
    private readonly stored: Stored,
    private readonly steering: Steering,
  ) {
    this.next = { signature: stored.signature, sources: [], segments: new Map(stored.segments), isUnsaved: true };
  }

  /** Once cancelled it reads no more, and keeps what it has for the next time. */
  async run(sources: readonly Source[], knownAs: (source: Source) => StoredSource | undefined): Promise<Stored> {
    const total = sources.filter((source) => knownAs(source)?.version !== source.version).length;
    if (this.stored.segments.size === 0) keepHeapSmall();
    let done = 0;
    for (const source of sources) {
      const known = knownAs(source);
      // Copies, as merging moves parts, and a search may still be reading the old ones.
      const parts = known?.parts.map((part) => ({ ...part })) ?? [];
      if (known?.version === source.version) this.next.sources.push({ ...known, parts });
      else this.next.sources.push(await this.read(source, parts, (share) => this.report(done + share, total)));
      if (known?.version !== source.version) done++;
    }
    const dropped = this.merge();
    for (const writer of this.writers.values()) this.flush(writer);
    for (const segment of dropped) dropSegment(segment);
    return this.next;
  }

  private async read(source: Source, known: StoredPart[], report: (share: number) => void): Promise<StoredSource> {
    const { kind, key, version } = source;
    const { signal } = this.steering;
    const byStamp = new Map(known.map((part) => [part.stamp, part]));
    const parts: StoredPart[] = [];
    try {
      signal?.throwIfAborted();
      const pieces = await source.split([...byStamp.keys()], { signal });
      for (const { stamp, read } of pieces) {
        let part = byStamp.get(stamp);
        if (!part) {
          signal?.throwIfAborted();
          const { entries, ...notes } = await read();
          part = { stamp, ...notes, ...this.write(kind, entries.map(masked)) };
          report(parts.length / pieces.length);
          await pace();
        }
        parts.push(part);
      }
      return { kind, key, version, parts };
    } catch (error) {
      if (signal?.aborted) return { kind, key, version: '', parts: parts.length > 0 ? parts : known };
      // One source that trips a reader must not stop every search.
      const problems = [maskSecrets(error instanceof LeftoffError ? error.message : `${key}: ${messageOf(error)}`)];
      return { kind, key, version, parts: [...parts, { stamp: '', first: 0, count: 0, problems }] };
    }
  }

  private write(kind: Kind, entries: SearchEntry[]): Pick<StoredPart, 'segment' | 'first' | 'count'> {
    if (entries.length === 0) return { first: 0, count: 0 };
    // Sources come kind by kind, so a large writer of another kind would only hold memory.
    for (const other of this.writers.values()) if (other.kind !== kind && other.count > MAX_MERGED) this.flush(other);
    const writer = this.writers.get(kind) ?? new SegmentWriter(kind);
    this.writers.set(kind, writer);
    const first = writer.count;
    for (const entry of entries) writer.add(entry);
    if (writer.isFull) this.flush(writer);
    return { segment: writer.name, first, count: entries.length };
  }

  private flush(writer: SegmentWriter): void {
    const { info, bytes } = writer.finish();
    this.next.segments.set(info.name, keepSegment(this.folder, info, bytes));
    this.writers.delete(writer.kind);
  }

  /** Moves what is left of the small and the mostly deleted segments into the new ones. Returns the old ones. */
  private merge(): Segment[] {
    const partsIn = new Map([...this.stored.segments.keys()].map((name) => [name, [] as StoredPart[]]));
    for (const { parts } of this.next.sources) for (const part of parts) partsIn.get(part.segment ?? '')?.push(part);
    const sizes = [...this.stored.segments.values()].map((segment) => {
      const parts = partsIn.get(segment.info.name) ?? [];
      return { segment, parts, live: parts.reduce((sum, { count }) => sum + count, 0) };
    });
    const dropped: Segment[] = [];
    for (const { segment, parts, live } of sizes.sort((a, b) => a.live - b.live)) {
      const { name, kind, count } = segment.info;
      const isOutgrown = live <= Math.min(MAX_MERGED, this.writers.get(kind)?.count ?? 0);
      if (!isOutgrown && live * 2 >= count && (live === count || live > SMALL)) continue;
      for (const part of parts) {
        const entries = Array.from({ length: part.count }, (_, offset) => segment.entry(part.first + offset));
        Object.assign(part, this.write(kind, entries));
      }
      this.next.segments.delete(name);
      dropped.push(segment);
    }
    return dropped;
  }

  private report(done: number, total: number): void {
    if (Date.now() - this.lastReport < REPORT_EVERY_MS) return;
    this.lastReport = Date.now();
    this.steering.progress?.({ message: t`Indexing source ${Math.floor(done) + 1} of ${total}.`, done, total });
  }
}

function masked(entry: SearchEntry): SearchEntry {
  const { title, text, heading, at = '' } = entry;
  return {
    ...entry,
    at: Number.isNaN(Date.parse(at)) ? undefined : at,
    title: shorten(oneLine(maskSecrets(title)), TITLE_LENGTH),
    text: maskSecrets(text),
    heading: heading && maskSecrets(heading),
  };
}
