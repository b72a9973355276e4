import { unlessUnreadable } from '../base/errors';
import type { Project } from '../base/project/project';
import { listStored, readCopy, readManifest, worktreeKey } from './store';

const MAX_SEARCHED = 30;

interface Versions {
  /** The snapshot. */
  id: string;
  paths: string[];
  /** Nothing unless it holds the very version that was asked for, undamaged. */
  read(path: string): Buffer | undefined;
}

/** The snapshot that holds these files as they were; failing that, the latest that holds any of them. */
export function findVersions(
  project: Project,
  fingerprints: Map<string, string>,
  paths: string[],
): Versions | undefined {
  const [key, wanted] = [worktreeKey(project), new Set(paths)];
  let latest: Versions | undefined;
  const withWork = listStored(project).filter(({ work }) => work);
  for (const stored of withWork.slice(0, MAX_SEARCHED)) {
    const entries = readManifest(stored)?.state.files.filter(({ path }) => wanted.has(path)) ?? [];
    const exact = entries.filter(({ path, content }) => content?.hash === fingerprints.get(path));
    const read = (path: string): Buffer | undefined => {
      const content = exact.find((entry) => entry.path === path)?.content;
      return content && unlessUnreadable(() => readCopy(stored, path, content));
    };
    const versions = { id: stored.id, paths: entries.map(({ path }) => path), read };
    if (exact.length > 0) return versions;
    if (entries.length > 0 && stored.worktree === key) latest ??= versions;
  }
  return latest;
}
