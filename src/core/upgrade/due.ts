import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LOCAL_FOLDER, type Project } from '../base/project/project';
import { BEGAN_FILE, hasOwnFolder, mirrorFolder } from '../journal/folder';

/** 0.1.0 made this file at its first write in a work tree. The upgrade removes it last. */
export const OLD_MARK = `${LOCAL_FOLDER}/.gitignore`;

/** Every write asks, so this only looks for files. The store's own marks outlast a `git clean`. */
export function isUpgradeDue(project: Project): boolean {
  if (!project.isTrusted) return false;
  if (existsSync(join(project.root, OLD_MARK)) || existsSync(join(project.store, 'tasks', 'open'))) return true;
  return existsSync(join(mirrorFolder(project), BEGAN_FILE)) && !hasOwnFolder(project);
}
