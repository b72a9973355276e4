/** Where git keeps a work tree's data, found without starting it. */
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt } from '../attempt';
import { modifiedAt, namesIn, statsOf } from '../store/glance';

export interface GitFolders {
  /** This work tree's own part of git's data. */
  folder: string;
  /** The part that all work trees share. */
  commonFolder: string;
}

export function nearestWith(start: string, names: readonly string[]): string | undefined {
  return nearest(start, (folder) => names.some((name) => existsSync(join(folder, name))));
}

/** The first folder that passes the test, from `start` upwards. */
export function nearest(start: string, test: (folder: string) => boolean): string | undefined {
  for (let candidate = start; ; candidate = dirname(candidate)) {
    if (test(candidate)) return candidate;
    if (candidate === dirname(candidate)) return undefined;
  }
}

/** A pointer that leads to no repository is not followed, as the store would then be written wherever it says. */
export function gitFoldersOf(root: string): GitFolders | undefined {
  const dotGit = join(root, '.git');
  const stats = lstatSync(dotGit, { throwIfNoEntry: false });
  if (!stats || (stats.isSymbolicLink() && !existsSync(join(dotGit, 'HEAD')))) return undefined;
  const folder = follow(root, dotGit) ?? dotGit;
  return { folder, commonFolder: follow(folder, join(folder, 'commondir')) ?? folder };
}

/** A repository without a work tree: `root` lies in it, or has a `.git` that points to it. */
export function isBare(root: string, git: GitFolders | undefined): boolean {
  const folder = git?.folder ?? nearestWith(root, ['objects/info']);
  return folder !== undefined && /^[ \t]*bare *= *true/im.test(readGitFile(join(folder, 'config')));
}

/** A clone that holds only the latest commits. */
export function isShallow(git: GitFolders | undefined): boolean {
  return git !== undefined && existsSync(join(git.commonFolder, 'shallow'));
}

/** The folder that a `.git` or `commondir` file names, whether or not it is there. */
export function readPointer(pointer: string): string {
  return readGitFile(pointer)
    .replace(/^gitdir: /, '')
    .replace(/[\r\n]+$/, '');
}

function follow(base: string, pointer: string): string | undefined {
  const path = readPointer(pointer);
  return path && existsSync(resolve(base, path, 'HEAD')) ? resolve(base, path) : undefined;
}

/** The roots of the repository's work trees, the main one first. Git's notes also name those that were deleted. */
export function listedWorktrees({ commonFolder }: GitFolders): string[] {
  const notes = join(commonFolder, 'worktrees');
  const linked = namesIn(notes).flatMap((name) => {
    const pointer = readGitFile(join(notes, name, 'gitdir')).trim();
    return pointer ? [dirname(resolve(notes, name, pointer))] : [];
  });
  return [...(basename(commonFolder) === '.git' ? [dirname(commonFolder)] : []), ...linked];
}

export function checkedOutBranch({ folder }: GitFolders): string | undefined {
  return /^ref: refs\/heads\/(?!.*\.\.)(.+)\n$/.exec(readGitFile(join(folder, 'HEAD')))?.[1];
}

/** Only while the branch has a file of its own, as it does after a commit or a checkout. The rest is git's to answer. */
export function looseHead(git: GitFolders): { branch: string; commit: string } | undefined {
  const branch = checkedOutBranch(git);
  const commit =
    branch && /^([\da-f]{40,64})\n$/.exec(readGitFile(join(git.commonFolder, 'refs', 'heads', branch)))?.[1];
  return commit ? { branch, commit } : undefined;
}

/** Before 2.35, git's status does not count them. */
export function loggedStashes({ commonFolder }: GitFolders): number {
  return readGitFile(join(commonFolder, 'logs', 'refs', 'stash')).split('\n').length - 1;
}

/** The branch to which a rebase or a bisect will return, and when it began. */
export function detour({ folder }: GitFolders): { branch: string; since: number } | undefined {
  for (const name of ['rebase-merge/head-name', 'rebase-apply/head-name', 'BISECT_START']) {
    const branch = readGitFile(join(folder, name))
      .trim()
      .replace(/^refs\/heads\//, '');
    if (branch) return { branch, since: modifiedAt(join(folder, name)) };
  }
  return undefined;
}

/** One of git's own small files; empty for anything else. */
export function readGitFile(path: string): string {
  return (statsOf(path)?.isFile() && attempt(() => readFileSync(path, 'utf8'))) || '';
}
