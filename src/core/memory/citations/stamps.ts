import { join, sep } from 'node:path';
import { splitRecords, tryGit } from '../../base/git/run';
import { contentHash } from '../../base/hash';
import { findRoot, type Project } from '../../base/project/project';
import { pathWithin, realPath } from '../../base/store/containment';
import { statsOf } from '../../base/store/glance';
import { listFolder } from '../../base/store/read';
import { isCardFile, isFragmentFile, isReserved } from '../names';

const STATUS = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignored=matching'];

/** Changes with every write. Empty for what is missing or out of reach. */
export function stampOf(path: string): string {
  const stats = statsOf(path);
  return stats ? `${stats.ctimeMs} ${stats.size}` : '';
}

/** The card and the fragments in a topic's folder. */
export function stampsIn({ root }: Project, folder: string): [name: string, stamp: string][] {
  const absolute = join(root, folder);
  return listFolder(absolute)
    .filter((name) => isCardFile(name) || isFragmentFile(name))
    .map((name) => [name, stampOf(absolute + sep + name)]);
}

/** The repository that holds a path of the project. The store may be a submodule, or a repository of its own. */
export function ownerOf({ root }: Project, path: string): { root: string; path: string } {
  const absolute = realPath(join(root, path));
  const owner = findRoot(absolute);
  return { root: owner, path: pathWithin(owner, absolute) || '.' };
}

/** For each name in the store, a text that changes with its files. */
export async function topicVersions(project: Project, store: string): Promise<Map<string, string>> {
  const trees = await unchangedTrees(project, store);
  const names = listFolder(join(project.root, store)).filter((name) => !isReserved(name));
  return new Map(
    names.map((name) => [name, trees.get(name) ?? contentHash(stampsIn(project, `${store}/${name}`).join())]),
  );
}

/** The folders that are as HEAD has them. Git looks at thousands of files in a third of the time that Node takes. */
async function unchangedTrees(project: Project, store: string): Promise<Map<string, string>> {
  const { root, path } = ownerOf(project, store);
  if (!project.git || !pathWithin(project.root, join(root, path))) return new Map();
  const [listing, status] = await Promise.all([
    tryGit(root, ['ls-tree', '-z', `HEAD:./${path}`]),
    tryGit(root, [...STATUS, '--', path]),
  ]);
  const trees = new Map<string, string>();
  for (const record of status === undefined ? [] : splitRecords(listing)) {
    const [, id, name] = /^\d+ tree (\w+)\t(.+)/s.exec(record) ?? [];
    if (id && name) trees.set(name, id);
  }
  const prefix = path === '.' ? '' : `${path}/`;
  for (const record of splitRecords(status)) trees.delete(record.slice(3 + prefix.length).split('/')[0] ?? '');
  return trees;
}
