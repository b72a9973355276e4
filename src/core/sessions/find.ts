import { fileError } from '../base/errors';
import { groupBy } from '../base/group';
import type { Project } from '../base/project/project';
import { CachedAnswer } from '../base/store/cache';
import { statsOf } from '../base/store/glance';
import { forgetProgress } from './folders';
import { keptTranscripts } from './kept';
import type { Transcript } from './model';
import { hermesDatabases, hermesSessions } from './stores/hermes';
import { type Listed, listTranscripts } from './stores/listing';
import { readRoots, rootOf } from './stores/roots';
import { stores, versionOf } from './stores/stores';

const keyOf = ({ agent, id }: Pick<Transcript, 'agent' | 'id'>): string => `${agent} ${id}`;

function inFiles(files: Listed[]): Transcript[] {
  const children = groupBy(files, ({ agent, parent }) => parent && keyOf({ agent, id: parent }));
  return files.flatMap(({ agent, id, path, folder, parent }) => {
    const stats = parent ? undefined : statsOf(path);
    const paths = children.get(keyOf({ agent, id }))?.map((child) => child.path);
    return stats ? [{ agent, id, path, folder, children: paths, ...versionOf(stats) }] : [];
  });
}

function inDatabase(project: Project, path: string, roots: string[]): Transcript[] {
  const versions = [path, `${path}-wal`].map(statsOf).map((stats) => stats && versionOf(stats));
  const cache = new CachedAnswer<Transcript[]>(project, `sessions ${path}`, [versions, roots]);
  return cache.read() ?? cache.keep(hermesSessions(path).filter(({ folder }) => folder && rootOf(roots, folder)));
}

/** The sessions of this project and its work trees, newest first. A store that cannot be read is told to `report`. */
export async function findTranscripts(project: Project, report?: (problem: string) => void): Promise<Transcript[]> {
  const roots = await readRoots(project);
  const { files, hasChanged } = await listTranscripts(project, stores(), roots);
  const live = inFiles(files);
  for (const path of hermesDatabases()) {
    try {
      for (const transcript of inDatabase(project, path, roots)) live.push(transcript);
    } catch (error) {
      report?.(fileError('read', path, error).message);
    }
  }
  if (hasChanged) forgetProgress(project, live);
  const newestLast = (one: Transcript, other: Transcript): number => one.modifiedAt - other.modifiedAt;
  // A session that was moved, converted or archived may be there twice.
  const found = new Map(live.sort(newestLast).map((transcript) => [keyOf(transcript), transcript]));
  const kept = keptTranscripts(project, (transcript) => !found.has(keyOf(transcript)));
  return [...kept, ...found.values()].sort(newestLast).reverse();
}
