import { join } from 'node:path';
import type { Project } from '../../base/project/project';
import { namesIn } from '../../base/store/glance';
import { markOf } from '../../base/store/marks';
import { findJournal, mirrorFolder, mirrorsFolder } from '../../journal/folder';
import type { Finder, Listed, Source } from '../model';
import { documentSources, memorySources, noteSources } from './folders';
import { sessionSources } from './sessions';
import { taskSources } from './tasks';

/** Snapshots are exact and unmasked, so they are never among them. */
const FINDERS: Finder[] = [memorySources, taskSources, documentSources, noteSources, journalSources, sessionSources];

export async function findSources(project: Project): Promise<Listed[]> {
  return (await Promise.all(FINDERS.map((find) => find(project)))).flat();
}

/** The store's journal, this work tree's `.devlog`, and the copies of the others', whether or not those still exist. */
function journalSources(project: Project): Source[] {
  const mirrors = namesIn(mirrorsFolder(project)).map((name) => join(mirrorsFolder(project), name));
  const others = mirrors.length > 0 ? mirrors.filter((folder) => folder !== mirrorFolder(project)) : [];
  return [...new Set([findJournal(project) ?? [], join(project.store, 'journal'), others].flat())].flatMap((folder) => {
    const names = namesIn(folder).filter((name) => /^(devlog|handoff)(\..+)?\.md$/i.test(name));
    return names.map(
      (name): Source => ({
        kind: 'journal',
        key: join(folder, name),
        version: String(markOf(join(folder, name))),
        split: async (known) => (await import('../readers/log-parts')).logParts(project, folder, name, known),
      }),
    );
  });
}
