import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CACHES } from '../../base/project/folders';
import type { Project } from '../../base/project/project';

/** Raise it when the files' layout, the analysis or what a source yields changes. */
const FORMAT = 8;

export function indexFolder(project: Project): string {
  return join(CACHES.search.folder(project), `index-${FORMAT}`);
}

/** An index in an earlier format is never updated, so it would keep text that has since been deleted. */
export function removeEarlierIndexes(folder: string): void {
  for (let format = 1; format < FORMAT; format++)
    rmSync(join(folder, '..', `index-${format}`), { recursive: true, force: true });
}

/** One for the facts of all projects, and one for each project whose agents see only its own. */
export function factIndexFolder(project = ''): string {
  return join(CACHES.facts.folder(), project, `index-${FORMAT}`);
}
