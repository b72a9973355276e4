import { existsSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { type GitFolders, gitFoldersOf } from '../git/layout';
import { contentHash } from '../hash';
import { pathWithin } from '../store/containment';
import { modifiedAt, namesIn } from '../store/glance';
import type { Project } from './project';
import { userFolder } from './user-folder';

/** This work tree's place in the user's own folders. Writing there leaves no trace in the project. */
export function worktreeFolder(project: Pick<Project, 'root'>, kind: 'data' | 'cache'): string {
  return join(userFolder(kind), 'worktrees', contentHash(project.root));
}

/** The id of the main work tree, and of a folder without git. */
export const MAIN_WORKTREE = 'main';

/** Where the store is without git. It also marks the folder as a project's root. */
export function storeWithoutGit(root: string): string {
  return join(worktreeFolder({ root }, 'data'), 'vault');
}

/** Outlives `git clean` and `git worktree remove`, and moves with the repository. */
export function storeFolder(root: string, git = gitFoldersOf(root)): string {
  if (!git) return storeWithoutGit(root);
  const store = join(git.commonFolder, 'leftoff');
  if (existsSync(store)) return store;
  // A project keeps the store that it had before `git init`.
  const earlier = storeWithoutGit(dirname(git.commonFolder));
  return existsSync(earlier) ? earlier : store;
}

/** A file of the store as it is printed: from the work tree's root if it lies below that, else absolute. */
export function storePath({ root, store }: Pick<Project, 'root' | 'store'>, name: string): string {
  return `${pathWithin(root, store) ?? store.replaceAll(sep, '/')}/${name}`;
}

/** The same for a file that each work tree has its own of. */
export function worktreeStorePath(project: Project, name: string): string {
  return storePath(project, `trees/${project.worktree}/${name}`);
}

/** It outlasts a move. Git gives a removed work tree's name to the next one, so the time of its making counts too. */
export function worktreeId(git: GitFolders | undefined): string {
  if (!git || git.folder === git.commonFolder) return MAIN_WORKTREE;
  const madeAt = Math.floor(modifiedAt(join(git.folder, 'commondir')) / 1000);
  return contentHash(`${basename(git.folder)} ${madeAt}`).slice(0, 12);
}

/** Of all the work trees that git still knows. */
export function worktreeIds({ git }: Project): string[] {
  if (!git) return [MAIN_WORKTREE];
  const linked = join(git.commonFolder, 'worktrees');
  return [MAIN_WORKTREE, ...namesIn(linked).map((name) => worktreeId({ ...git, folder: join(linked, name) }))];
}

interface Cache {
  folder(project: Project): string;
  /** It holds words in pieces, so it cannot be searched for a text to erase, and goes whole. */
  isIndex?: boolean;
}

/** Every cache that may hold a user's words. Erasing goes through this table, and no other file makes such a path. */
export const CACHES = {
  search: {
    folder: (project: Pick<Project, 'root'>) => join(worktreeFolder(project, 'cache'), 'search'),
    isIndex: true,
  },
  /** The search index of all projects' facts. */
  facts: { folder: () => join(userFolder('cache'), 'facts'), isIndex: true },
  /** A work tree's `CachedAnswer`s. */
  answers: { folder: (project: Pick<Project, 'root'>) => worktreeFolder(project, 'cache') },
  /** What was read of transcripts. All work trees share it. */
  sessions: {
    folder: ({ git, root }: Project) => join(userFolder('cache'), 'sessions', contentHash(git?.commonFolder ?? root)),
  },
} satisfies Record<string, Cache>;

/** The caches of the project's work trees at these roots. */
export function cachesOf(project: Project, roots: string[]): { path: string; isIndex?: boolean }[] {
  return Object.values<Cache>(CACHES).flatMap(({ folder, isIndex }) =>
    [...new Set(roots.map((root) => folder({ ...project, root })))].map((path) => ({ path, isIndex })),
  );
}
