/** Reads one transcript file, going on from where the last reader stopped. */
import { statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { pace } from '../base/pace';
import type { Project } from '../base/project/project';
import { readBytes } from '../base/store/append';
import { AGENTS } from '../clients/clients';
import type { Format } from '../clients/records/format';
import { isDatabase } from '../clients/records/sqlite/database';
import { withoutErased } from './erased';
import { progressPath } from './folders';
import type { Transcript } from './model';
import { type Draft, emptyDraft, type Facts, Recorder } from './recorder';
import { readSealed, writeSealed } from './sealed';
import { skimmedRows } from './skim';
import { readStore } from './stores/databases';
import { versionOf } from './stores/stores';
import { rowsOf } from './stream/file';
import type { Position, Row } from './stream/rows';

interface Progress {
  /** Missing where reading was broken off. */
  version?: string;
  position?: Position;
  /** Tells a file that grew from one that was written anew. */
  sample?: string;
  draft: Draft;
}

export interface Reading {
  signal?: AbortSignal;
  /** For the brief, which must not wait: only this many bytes at the end are read whole, and the rest is skimmed. */
  lastBytes?: number;
}

/** What a skimming reader keeps of the conversation. */
const SKIMMED_CHARACTERS = 70_000;
const LARGE_BYTES = 8 * 1024 * 1024;
const SAMPLE_BYTES = 64 * 1024;

function sampleOf(path: string, { offset }: Position): string {
  const ends = [
    readBytes(path, 0, Math.min(offset, SAMPLE_BYTES)),
    readBytes(path, Math.max(0, offset - SAMPLE_BYTES), offset),
  ];
  return `${statSync(path).ino} ${ends.map((bytes) => crc32(bytes)).join(' ')}`;
}

/** Stops early once `signal` is aborted. Returns where the next reader can go on. */
async function readRows(
  rows: Iterable<Row> | AsyncIterable<Row>,
  format: Format,
  { folder }: Transcript,
  draft: Draft,
  { signal, lastBytes }: Reading,
): Promise<Progress> {
  const recorder = new Recorder(draft, lastBytes && SKIMMED_CHARACTERS);
  let position: Position | undefined;
  if (!draft.facts.folder) recorder.place(folder);
  for await (const { record, line, next } of rows) {
    recorder.entry = { line };
    if (record) format.read(record, recorder);
    else recorder.facts.skippedRecords = (recorder.facts.skippedRecords ?? 0) + 1;
    position = next;
    await pace();
    if (signal?.aborted) break;
  }
  format.finish?.(recorder);
  return { position, draft: recorder.finish() };
}

/** When `signal` breaks it off, what was read so far is saved for the next call. */
export async function readFacts(project: Project, transcript: Transcript, reading: Reading = {}): Promise<Facts> {
  const { signal, lastBytes } = reading;
  const { path, agent, isOpened } = transcript;
  const stats = statSync(path);
  const { version } = versionOf(stats);
  const { format } = await AGENTS[agent].transcript();
  // One session of a database is small, and its rows change in place.
  if (format.databases && isDatabase(path)) {
    const { draft } = await readStore(path, format, (kind, connection) =>
      readRows(kind.rows(connection, transcript), format, transcript, emptyDraft(), reading),
    );
    signal?.throwIfAborted();
    return withoutErased(project, draft).facts;
  }
  const cache = progressPath(project, transcript, Boolean(lastBytes));
  const last = readSealed<Progress>(cache);
  if (last?.version === version) return last.draft.facts;
  const hasGrown = last?.position && stats.size > last.position.offset && last.sample === sampleOf(path, last.position);
  const from = hasGrown ? last.position : undefined;
  const rows =
    lastBytes && format.skim
      ? skimmedRows(path, format.skim, { from, size: stats.size, lastBytes })
      : rowsOf(path, from);
  const { position, draft: whole } = await readRows(
    rows,
    format,
    transcript,
    hasGrown ? last.draft : emptyDraft(),
    reading,
  );
  const draft = withoutErased(project, whole);
  // A file from elsewhere leaves nothing behind, unless reading it again would take long.
  if (!isOpened || stats.size > LARGE_BYTES) {
    const sample = position && sampleOf(path, position);
    writeSealed(cache, { version: signal?.aborted ? undefined : version, position, sample, draft });
  }
  signal?.throwIfAborted();
  return draft.facts;
}
