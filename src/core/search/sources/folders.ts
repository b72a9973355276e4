/** What is committed: handoffs, retros, notes and work memory. */
import { join, posix, sep } from 'node:path';
import type { Project } from '../../base/project/project';
import { HANDOFF_NAME } from '../../base/project/project';
import { listingOf } from '../../base/store/marks';
import { lookAtTopics } from '../../memory/changes/topics';
import { existingStore } from '../../memory/folder';
import { isFragmentFile } from '../../memory/names';
import { everyNote } from '../../notes/find';
import type { Listed, Source } from '../model';
import { folderSource, listedSource } from './files';

export function documentSources(project: Project): Source[] {
  const { handoffFolder, retroFolder } = project.settings;
  const loadReader = async () => (await import('../readers/document')).readDocument;
  const sources = (kind: 'handoff' | 'retro', folder: string | false): Source[] => {
    const accepts = (name: string): boolean => isFragmentFile(name) && HANDOFF_NAME.test(name) === (kind === 'handoff');
    return folder ? folderSource(project, { kind, folder: join(project.root, folder), loadReader }, accepts) : [];
  };
  return [...sources('handoff', handoffFolder), ...sources('retro', retroFolder)];
}

export function noteSources(project: Project): Source[] {
  const { handoffFolder, retroFolder } = project.settings;
  const loadReader = async () => (await import('../readers/note')).readNoteFile;
  const byFolder = new Map<string, string[]>();
  for (const path of everyNote(project)) {
    const { dir, base } = posix.parse(path);
    const isDocument = isFragmentFile(base) && (dir || '.') === (HANDOFF_NAME.test(base) ? handoffFolder : retroFolder);
    if (!isDocument) byFolder.set(dir, [...(byFolder.get(dir) ?? []), base]);
  }
  return [...byFolder].map(([dir, names]) => {
    const folder = join(project.root, dir);
    const listing = listingOf(names, folder + sep);
    return listedSource(project, { kind: 'note', folder, loadReader }, listing.version, () => listing);
  });
}

export function memorySources(project: Project): Listed[] {
  const store = existingStore(project);
  if (!store) return [];
  const prefix = join(project.root, store) + sep;
  const loadReader = async () => (await import('../readers/memory')).readMemoryFile;
  const sources = lookAtTopics(project, store).then((topics) =>
    topics.map(({ topic, version, list }) =>
      listedSource(project, { kind: 'memory', folder: prefix + topic, loadReader }, version, list),
    ),
  );
  // It is awaited later, unless the search fails first.
  sources.catch(() => {});
  return [{ kind: 'memory', sources }];
}
