import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { nearestWith } from '../git/layout';
import { entriesIn } from '../store/glance';

const MAX_FOLDERS = 100;

function foldersIn(folder: string): string[] {
  const isSearched = (name: string): boolean => !name.startsWith('.') && name !== 'node_modules';
  return entriesIn(folder).flatMap((entry) =>
    entry.isDirectory() && isSearched(entry.name) ? join(folder, entry.name) : [],
  );
}

function isRepository(folder: string): boolean {
  return existsSync(join(folder, '.git'));
}

/** The repositories that a submodule is part of, or those up to two levels below a folder without git. */
export function neighbourRoots(root: string): string[] {
  if (root === dirname(root) || root === homedir()) return [];
  if (isRepository(root)) {
    const parent = nearestWith(dirname(root), ['.git']);
    return parent && existsSync(join(parent, '.gitmodules')) ? [parent, ...neighbourRoots(parent)] : [];
  }
  const children = foldersIn(root).slice(0, MAX_FOLDERS);
  const below = children.flatMap((child) => (isRepository(child) ? [] : foldersIn(child))).slice(0, MAX_FOLDERS);
  return [...children, ...below].filter(isRepository);
}
