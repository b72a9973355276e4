import { join } from 'node:path';
import { factSearchFolder, searchFolder } from '../../base/project/folders';
import type { Project } from '../../base/project/project';

/** Raise it when the files' layout, the analysis or what a source yields changes. */
const FORMAT = 6;

export function indexFolder(project: Project): string {
  return join(searchFolder(project), `index-${FORMAT}`);
}

export function factIndexFolder(): string {
  return join(factSearchFolder(), `index-${FORMAT}`);
}
