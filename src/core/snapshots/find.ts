import { attempt } from '../base/attempt';
import type { Project } from '../base/project/project';
import { listStored, readCopy, readManifest, worktreeKey } from './store';

const MAX_SEARCHED = 30;

/** The paths whose version, given by its hash, one of this work tree's latest snapshots holds undamaged. */
export function findKept(project: Project, versions: ReadonlyMap<string, string | undefined>): Set<string> {
  const kept = new Set<string>();
  const here = worktreeKey(project);
  const withWork = listStored(project).filter(({ work, worktree }) => work && worktree === here);
  for (const stored of withWork.slice(0, MAX_SEARCHED)) {
    if (kept.size === versions.size) break;
    for (const { path, content } of readManifest(stored)?.state.files ?? []) {
      const isWanted = versions.has(path) && !kept.has(path) && versions.get(path) === content?.hash;
      if (isWanted && (!content || attempt(() => readCopy(stored, path, content)))) kept.add(path);
    }
  }
  return kept;
}
