import { readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '../project/project';
import { pathWithin } from './containment';
import { locate } from './locate';
import { listFolder, readText } from './read';

/**
 * The text of one of the user's own files. Paths come from citations and imports, which name all sorts of impossible
 * things, so there is nothing for a file that is missing, unreadable, binary, too large or outside the project.
 */
export function readSourceText(root: string, path: string, mostBytes: number): string | undefined {
  try {
    const absolute = join(root, path);
    const stats = statSync(absolute, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > mostBytes || !pathWithin(root, realpathSync.native(absolute)))
      return undefined;
    const text = readFileSync(absolute, 'utf8');
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}

/** A file of the project, never one that a committed link leads out to. */
export function readInProject(project: Project, path: string): string | undefined {
  return readText(locate(project, path));
}

export function listInProject(project: Project, folder: string): string[] {
  return listFolder(locate(project, folder));
}
