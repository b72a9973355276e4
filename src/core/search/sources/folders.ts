/** What is committed: handoffs, retros and work memory. */
import { join, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Project } from '../../base/project/project';
import { HANDOFF_NAME } from '../../base/project/project';
import { namesIn } from '../../base/store/glance';
import { memoryFolder } from '../../memory/folder';
import { isCardFile, isFragmentFile, isReserved } from '../../memory/names';
import type { Listed, Source } from '../model';
import { folderSource } from './files';
import { witnessedSources } from './witness';

export function documentSources(project: Project): Source[] {
  const { handoffFolder, retroFolder } = project.settings;
  const loadReader = async () => (await import('../readers/document')).readDocument;
  const sources = (kind: 'handoff' | 'retro', folder: string | false): Source[] => {
    const accepts = (name: string): boolean => isFragmentFile(name) && HANDOFF_NAME.test(name) === (kind === 'handoff');
    return folder ? folderSource(project, { kind, folder: join(project.root, folder), accepts, loadReader }) : [];
  };
  return [...sources('handoff', handoffFolder), ...sources('retro', retroFolder)];
}

/** A process that searches a second time is one that stays, so watching pays. */
const searchedBefore = new Set<string>();

export async function memorySources(project: Project): Promise<Listed[]> {
  const folder = memoryFolder(project);
  if (!folder) return [];
  const store = join(project.root, folder);
  const accepts = (name: string): boolean => isFragmentFile(name) || isCardFile(name);
  const loadReader = async () => (await import('../readers/memory')).readMemoryFile;
  const isWatched = searchedBefore.has(store);
  searchedBefore.add(store);
  // A full turn of the event loop, in which watchers report what was written before this search was asked for.
  if (isWatched) await setImmediate().then(setImmediate);
  const topics = namesIn(store).filter((topic) => !isReserved(topic));
  const sourceOf = (topic: string, version?: string) =>
    folderSource(project, { kind: 'memory', folder: store + sep + topic, accepts, loadReader, isWatched }, version);
  if (isWatched || !project.isTrusted || topics.length === 0) return topics.flatMap((topic) => sourceOf(topic));
  const sources = witnessedSources(project, store, topics, sourceOf);
  // It is awaited later, unless the search fails first.
  sources.catch(() => {});
  return [{ kind: 'memory', sources }];
}
