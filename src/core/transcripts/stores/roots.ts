/** The folders whose sessions are a project's. */
import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { attempt } from '../../base/attempt';
import { listedWorktrees } from '../../base/git/layout';
import { CACHES } from '../../base/project/folders';
import { oncePerProject, type Project } from '../../base/project/project';
import { rememberedRoots, rememberRoots, rootsFile } from '../../base/project/renames';
import { pathWithin, realPath } from '../../base/store/containment';
import { writeDisposableJson } from '../../base/store/user-file';
import { isAliasOf } from '../../clients/records/aliases';
import { isProjectConnected, keptFolder } from '../folders';

/** Its work trees, with those that were removed or moved, unless another repository has taken their place. */
function rootsOf(project: Project): string[] {
  const cached = join(CACHES.sessions.folder(project), 'roots');
  // 0.1.0 kept them with the sessions.
  const remembered = [cached, rootsFile(project.store), join(keptFolder(project), 'roots')].map(rememberedRoots);
  const isTaken = (root: string): boolean => existsSync(project.git ? join(root, '.git') : root);
  // A search has no time for a git process.
  const listed = project.git ? listedWorktrees(project.git).map(realPath) : [];
  const roots = [...new Set([project.root, ...listed, ...remembered.flat().filter((root) => !isTaken(root))])].sort();
  if (project.git && roots.some((root) => !remembered[0]?.includes(root))) writeDisposableJson(cached, roots);
  if (roots.some((root) => !remembered[1]?.includes(root)) && isProjectConnected(project))
    rememberRoots(project, roots);
  return roots;
}

export const readRoots = oncePerProject(async (project) => rootsOf(project));

/** The work tree that a folder lies in. A repository inside one is another project. */
export function rootOf(roots: readonly string[], folder: string): string | undefined {
  if (!isAbsolute(folder)) return undefined;
  // It may be another user's, or on a drive that is gone.
  const real = attempt(() => realPath(folder)) ?? folder;
  const root = roots.findLast((each) => pathWithin(each, real) !== undefined);
  for (let part = real; root && pathWithin(root, part); part = dirname(part)) {
    if (existsSync(join(part, '.git'))) return undefined;
  }
  return root;
}

/** The folder that a session's place stands for, if it is in these work trees. A place is a path or an alias. */
export function folderAmong(roots: readonly string[], place: string): string | undefined {
  if (/[\\/]/.test(place)) return rootOf(roots, place) && place;
  return roots.find((root) => isAliasOf(place, root));
}
