/** A project's folder may be renamed. Its store remembers the paths that it has had. */

import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from '../attempt';
import { contentHash } from '../hash';
import { namesIn, statsOf } from '../store/glance';
import { readDisposableJson, writeDisposableJson } from '../store/user-file';
import { storeFolder, storeWithoutGit } from './folders';
import type { Project } from './project';
import { userFolder } from './user-folder';

const MAX_SIBLINGS = 500;

export function rootsFile(store: string): string {
  return join(store, 'roots');
}

export function rememberedRoots(file: string): string[] {
  return [readDisposableJson(file)].flat().filter((root) => typeof root === 'string');
}

/** Without git the store lies under the folder's path, so a note under what a rename keeps leads back to that. */
function notePath(root: string): string | undefined {
  const { ino, birthtimeMs } = statsOf(root) ?? {};
  return ino && birthtimeMs ? join(userFolder('data'), 'folders', contentHash(`${ino} ${birthtimeMs}`)) : undefined;
}

export function rememberRoots({ root, store, git }: Project, roots: readonly string[]): void {
  const known = rememberedRoots(rootsFile(store));
  if (roots.some((each) => !known.includes(each)))
    writeDisposableJson(rootsFile(store), [...new Set([...known, ...roots])]);
  const note = git ? undefined : notePath(root);
  if (note) writeDisposableJson(note, root);
}

/** Whether a folder without git has a store. One that it had under its last name is brought along. */
export function claimStore(root: string): boolean {
  const store = storeWithoutGit(root);
  if (existsSync(store)) return true;
  const note = notePath(root);
  const [former] = note && existsSync(note) ? rememberedRoots(note) : [];
  if (!note || !former || existsSync(former)) return false;
  attempt(() => {
    mkdirSync(dirname(store), { recursive: true, mode: 0o700 });
    renameSync(storeWithoutGit(former), store);
    writeDisposableJson(note, root);
  });
  return existsSync(store);
}

/** The folder beside a vanished one that once had its path. */
export function renamedTo(former: string): string | undefined {
  const siblings = namesIn(dirname(former))
    .slice(0, MAX_SIBLINGS)
    .map((name) => join(dirname(former), name));
  return siblings.find((root) => {
    const hasStore = existsSync(join(root, '.git')) || claimStore(root);
    return hasStore && rememberedRoots(rootsFile(storeFolder(root))).includes(former);
  });
}
