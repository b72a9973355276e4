/**
 * The index on disk: segments, and a manifest that says which of their entries count. It needs no lock. Segments
 * never change and the manifest is replaced in one step, so a writer that loses a race only loses its own work.
 */
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../base/attempt';
import { markOf } from '../../base/store/marks';
import { listFolder } from '../../base/store/read';
import { replaceFile } from '../../base/store/user-file';
import { MINUTE } from '../../base/time';
import type { Content, Source } from '../model';
import { packBlock, unpackBlock } from './blocks';
import { removeEarlierIndexes } from './folder';
import { Segment, type SegmentInfo } from './segment';

export interface StoredPart extends Omit<Content, 'entries'> {
  stamp: string;
  /** Nothing if it has no entries. */
  segment?: string;
  first: number;
  count: number;
}

export interface StoredSource extends Pick<Source, 'kind' | 'key' | 'version'> {
  parts: StoredPart[];
}

export interface Stored {
  /** That of the manifest when it was read or written. */
  signature?: number;
  sources: StoredSource[];
  segments: Map<string, Segment>;
  isUnsaved?: boolean;
}

interface Manifest {
  sources: StoredSource[];
  segments: SegmentInfo[];
}

const MANIFEST = 'manifest';
const MOST_HELD_BYTES = 128 * 1024;
/** Until then, a file that the manifest does not name may belong to a build that is still running. */
const ORPHAN_AGE = 10 * MINUTE;

function manifestSignature(folder: string): number {
  return markOf(join(folder, MANIFEST));
}

/** Leaves out what is damaged, so that it is read again. */
export function loadStored(folder: string, earlier: Stored | undefined, damaged: ReadonlySet<string>): Stored {
  const signature = manifestSignature(folder);
  if (earlier && earlier.signature === signature && damaged.size === 0) return earlier;
  const manifest = attempt(() => unpackBlock<Manifest>(MANIFEST, () => readFileSync(join(folder, MANIFEST))).head);
  const segments = new Map<string, Segment>();
  for (const info of manifest?.segments ?? []) {
    const segment = earlier?.segments.get(info.name) ?? attempt(() => new Segment(info, join(folder, info.name)));
    if (segment && !damaged.has(info.name)) segments.set(info.name, segment);
  }
  // Segments that this process wrote but never listed in the manifest would stay on disk unused.
  if (earlier?.isUnsaved) for (const [name, segment] of earlier.segments) if (!segments.has(name)) dropSegment(segment);
  const sources = manifest?.sources ?? [];
  if (segments.size === manifest?.segments.length) return { signature, sources, segments };
  const repaired = sources.map((source) => {
    const parts = source.parts.filter(({ segment }) => !segment || segments.has(segment));
    return parts.length === source.parts.length ? source : { ...source, version: '', parts };
  });
  return { signature, sources: repaired, segments };
}

/** Without a folder, or where it cannot be written, the segment stays in memory. So does a small one. */
export function keepSegment(folder: string | undefined, info: SegmentInfo, bytes: Buffer): Segment {
  const wanted = folder && join(folder, info.name);
  const path = attempt(() => {
    if (wanted) replaceFile(wanted, bytes);
    return wanted;
  });
  return new Segment(info, path, !path || bytes.length <= MOST_HELD_BYTES ? bytes : undefined);
}

/** At once, as it may hold forgotten text. A process whose manifest still names it reads those parts again. */
export function dropSegment({ path }: Segment): void {
  if (path) attempt(() => rmSync(path, { force: true }));
}

export function saveStored(folder: string, stored: Stored): void {
  const segments = [...stored.segments.values()];
  if (!stored.isUnsaved || segments.some(({ path }) => !path)) return;
  attempt(() => {
    const manifest: Manifest = { sources: stored.sources, segments: segments.map(({ info }) => info) };
    replaceFile(join(folder, MANIFEST), packBlock(manifest));
    if (!stored.signature) removeEarlierIndexes(folder);
    Object.assign(stored, { signature: manifestSignature(folder), isUnsaved: false });
    for (const name of listFolder(folder)) {
      if (name === MANIFEST || stored.segments.has(name)) continue;
      const path = join(folder, name);
      if (Date.now() - statSync(path).mtimeMs > ORPHAN_AGE) rmSync(path, { force: true });
    }
  });
}

/** If another process has replaced or erased the manifest meanwhile, that holds, and our new segments go. */
export function saveStoredLate(folder: string, stored: Stored): void {
  if (loadStored(folder, stored, new Set()) === stored) saveStored(folder, stored);
}
