/** The folders whose sessions are a project's. */
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { attempt } from '../../base/attempt';
import { unlessMissing } from '../../base/errors';
import { oncePerProject, type Project } from '../../base/project/project';
import { pathWithin, realPath } from '../../base/store/containment';
import { listFolder } from '../../base/store/read';
import { readDisposableJson, writeDisposableJson } from '../../base/store/user-file';
import { textsOf } from '../../clients/events/payload';
import { isProjectConnected, keptFolder, sessionCacheFolder } from '../folders';

/** Read from git's own notes, as a search has no time for a process, and git leaves out those that were deleted. */
function listedRoots({ root, git }: Project): string[] {
  if (!git) return [root];
  const notes = join(git.commonFolder, 'worktrees');
  const linked = listFolder(notes).flatMap((name) => {
    const pointer = unlessMissing(() => readFileSync(join(notes, name, 'gitdir'), 'utf8').trim());
    return pointer ? [dirname(resolve(notes, name, pointer))] : [];
  });
  const main = basename(git.commonFolder) === '.git' ? [dirname(git.commonFolder)] : [];
  return [root, ...[...main, ...linked].map(realPath)];
}

/** Its work trees, with those that were removed or moved, unless another repository has taken their place. */
function rootsOf(project: Project): string[] {
  const files = [sessionCacheFolder(project), keptFolder(project)].map((folder) => join(folder, 'roots'));
  const remembered = files.map((file) => textsOf(readDisposableJson(file)));
  const former = remembered.flat().filter((root) => !existsSync(join(root, '.git')));
  const roots = [...new Set([...listedRoots(project), ...former])].sort();
  for (const [index, file] of files.entries()) {
    const isKnown = roots.every((root) => remembered[index]?.includes(root));
    if (!isKnown && project.git && (index === 0 || isProjectConnected(project))) writeDisposableJson(file, roots);
  }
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
