/** A snapshot's paths start at the project's root, also those of files that belong to a submodule. */

import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { changesSince } from '../base/git/changes';
import { isCommitId, type TreeChange } from '../base/git/history';
import { gitFoldersOf } from '../base/git/layout';
import { readObjects } from '../base/git/objects';
import { GitError } from '../base/git/run';
import { type ChangedFile, readStatus } from '../base/git/status';
import { groupBy } from '../base/group';
import { memoized } from '../base/memoized';
import { oncePerProject, type Project } from '../base/project/project';
import { isCovered } from '../base/store/containment';
import { statsOf } from '../base/store/glance';
import type { Bases } from './manifest';

interface Repository {
  project: Project;
  /** What its paths lack: empty, or a folder with its slash. */
  prefix: string;
  commit?: string;
}

const submodulesOf = oncePerProject(async (project) =>
  memoized((folder): Project => {
    const root = join(project.root, folder);
    return { ...project, root, git: gitFoldersOf(root) };
  }),
);

/** Git's status, with a changed submodule's files in the place of its folder. */
export const readUncommitted = oncePerProject(async (project): Promise<Bases & { files: ChangedFile[] }> => {
  const status = await readStatus(project);
  if (!statsOf(join(project.root, '.gitmodules'))) return { commit: status.commit, files: status.files };
  const [files, submodules]: [ChangedFile[], [string, string][]] = [[], []];
  for (const file of status.files) {
    const isSubmodule = file.code !== '??' && statsOf(join(project.root, file.path, '.git'));
    const inner = isSubmodule ? await readUncommitted((await submodulesOf(project))(file.path)) : undefined;
    if (!inner?.commit) {
      files.push(file);
      continue;
    }
    const outer = (path: string): string => `${file.path}/${path}`;
    submodules.push([file.path, inner.commit]);
    for (const [folder, commit] of inner.submodules ?? []) submodules.push([outer(folder), commit]);
    for (const { path, renamedFrom, ...rest } of inner.files)
      files.push({ ...rest, path: outer(path), renamedFrom: renamedFrom && outer(renamedFrom) });
  }
  return { commit: status.commit, submodules, files };
});

/** The things by the repository that each one's path lies in. */
export async function byRepository<T extends { path: string }>(
  project: Project,
  { commit, submodules = [] }: Bases,
  things: readonly T[],
): Promise<[Repository, T[]][]> {
  const open = await submodulesOf(project);
  const groups = groupBy(things, ({ path }) => submodules.findLast(([folder]) => isCovered(path, folder)));
  return [...groups].map(([submodule, group]) => [
    submodule
      ? { project: open(submodule[0]), prefix: `${submodule[0]}/`, commit: submodule[1] }
      : { project, prefix: '', commit },
    group,
  ]);
}

interface Wanted {
  path: string;
  /** By default, the commit that the file's repository was at. */
  revision?: string;
}

/** What commits hold at these paths, with one process for each repository. What they lack is left out. */
export async function readVersions<T extends Wanted>(
  project: Project,
  bases: Bases,
  wanted: readonly T[],
): Promise<Map<T, Buffer>> {
  const versions = new Map<T, Buffer>();
  for (const [{ project: owner, prefix, commit }, group] of await byRepository(project, bases, wanted)) {
    // Git takes one name a line.
    const asked = group.filter(
      ({ path, revision }) => owner.git && (revision || isCommitId(commit)) && !/\n/.test(path),
    );
    const names = asked.map(({ path, revision }) => `${revision ?? commit}:${path.slice(prefix.length)}`);
    const objects = await readObjects(owner, names);
    if (objects.length < names.length) throw new GitError(t`git cannot read the commits of ${owner.root}`, undefined);
    for (const [index, each] of asked.entries()) {
      if (objects[index]?.type === 'blob') versions.set(each, objects[index].content);
    }
  }
  return versions;
}

/** What later commits have changed, renamed and deleted. `isKnown` is false if git lacks a commit to compare with. */
export async function readCommittedSince(
  project: Project,
  bases: Bases,
): Promise<{ changes: TreeChange[]; isKnown: boolean }> {
  const folders = ['', ...(bases.submodules ?? []).map(([folder]) => folder)].map((path) => ({ path }));
  const answers = (await byRepository(project, bases, folders)).map(async ([{ project: owner, prefix, commit }]) =>
    (await changesSince(owner, commit ?? ''))?.map(({ path, renamedTo, change }) => ({
      path: prefix + path,
      renamedTo: renamedTo && prefix + renamedTo,
      change,
    })),
  );
  const lists = await Promise.all(answers);
  return { changes: lists.flatMap((list) => list ?? []), isKnown: lists.every(Boolean) };
}
