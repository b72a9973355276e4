import { join } from 'node:path';
import type { Project } from '../../base/project/project';
import { namesIn } from '../../base/store/glance';
import { findJournal, mirrorFolder, mirrorsFolder } from '../../journal/folder';
import type { Source } from '../model';
import { marksOf } from './files';

/** This work tree's journal, and the vault's copies of the others, whether or not those still exist. */
export function journalSources(project: Project): Source[] {
  const mirrors = namesIn(mirrorsFolder(project)).map((name) => join(mirrorsFolder(project), name));
  const others = mirrors.length > 0 ? mirrors.filter((folder) => folder !== mirrorFolder(project)) : [];
  return [findJournal(project) ?? [], others].flat().flatMap((folder) => {
    const names = namesIn(folder).filter((name) => /^(devlog|handoff)(\..+)?\.md$/i.test(name));
    const marks = marksOf(names.map((name) => join(folder, name)));
    return names.map(
      (name, at): Source => ({
        kind: 'journal',
        key: join(folder, name),
        version: String(marks[at]),
        split: async (known) => (await import('../readers/log-parts')).logParts(project, folder, name, known),
      }),
    );
  });
}
