import { fileError } from '../base/errors';
import { groupBy } from '../base/group';
import { memoized } from '../base/memoized';
import type { Project } from '../base/project/project';
import { CachedAnswer } from '../base/store/cache';
import { statsOf } from '../base/store/glance';
import type { DatabaseFile } from '../clients/client';
import { AGENTS, type AgentName } from '../clients/clients';
import { forgetProgress } from './folders';
import { keptTranscripts } from './kept';
import type { Transcript } from './model';
import { type Listed, listTranscripts } from './stores/listing';
import { readRoots, rootOf } from './stores/roots';
import { databases, stores, versionOf } from './stores/stores';

const keyOf = ({ agent, id }: Pick<Transcript, 'agent' | 'id'>): string => `${agent} ${id}`;

function inFiles(files: Listed[]): Transcript[] {
  const children = groupBy(files, ({ agent, parent }) => parent && keyOf({ agent, id: parent }));
  return files.flatMap(({ agent, id, path, folder, parent }) => {
    const stats = parent ? undefined : statsOf(path);
    const paths = children.get(keyOf({ agent, id }))?.map((child) => child.path);
    return stats ? [{ agent, id, path, folder, children: paths, ...versionOf(stats) }] : [];
  });
}

async function inDatabase(
  project: Project,
  agent: AgentName,
  file: DatabaseFile,
  roots: string[],
): Promise<Transcript[]> {
  const { path } = file;
  const versions = [path, `${path}-wal`].map(statsOf).map((stats) => stats && versionOf(stats));
  const cache = new CachedAnswer<Transcript[]>(project, `sessions ${path}`, [versions, roots]);
  const known = cache.read();
  if (known) return known;
  const [{ storedSessions }, { format }] = await Promise.all([
    import('./stores/databases'),
    AGENTS[agent].transcript(),
  ]);
  const isOwn = memoized((folder) => rootOf(roots, folder) !== undefined);
  return cache.keep((await storedSessions(file, format, isOwn)).map((session) => ({ agent, path, ...session })));
}

/** The sessions of this project and its work trees, newest first. What cannot be read is told to `report`. */
export async function findTranscripts(
  project: Project,
  report?: (problem: string, agent: AgentName) => void,
): Promise<Transcript[]> {
  const roots = await readRoots(project);
  const { files, silent, hasChanged } = await listTranscripts(project, stores(), roots);
  const live = inFiles(files);
  if (report && silent.length > 0) await (await import('./stores/unreadable')).reportUnreadable(silent, roots, report);
  for (const { agent, ...file } of databases(roots)) {
    try {
      for (const transcript of await inDatabase(project, agent, file, roots)) live.push(transcript);
    } catch (error) {
      report?.(fileError('read', file.path, error).message, agent);
    }
  }
  if (hasChanged) forgetProgress(project, live);
  const newestLast = (one: Transcript, other: Transcript): number => one.modifiedAt - other.modifiedAt;
  // A session that was moved, converted or archived may be there twice.
  const found = new Map(live.sort(newestLast).map((transcript) => [keyOf(transcript), transcript]));
  const kept = keptTranscripts(project, (transcript) => !found.has(keyOf(transcript)));
  return [...kept, ...found.values()].sort(newestLast).reverse();
}
