import { join } from 'node:path';
import { contentHash } from '../hash';
import type { Project } from './project';
import { userFolder } from './user-folder';

/** This work tree's place in the user's own folders. Writing there leaves no trace in the project. */
export function worktreeFolder(project: Pick<Project, 'root'>, kind: 'data' | 'cache'): string {
  return join(userFolder(kind), 'worktrees', contentHash(project.root));
}

/** Outlives `git clean` and `git worktree remove`, and moves with the repository. */
export function vaultFolder(project: Pick<Project, 'root' | 'git'>): string {
  return project.git ? join(project.git.commonFolder, 'leftoff') : join(worktreeFolder(project, 'data'), 'vault');
}

/** All text that search has cached for this work tree. Whoever erases a source removes it too. */
export function searchFolder(project: Pick<Project, 'root'>): string {
  return join(worktreeFolder(project, 'cache'), 'search');
}

/** The same for the facts of all projects. */
export function factSearchFolder(): string {
  return join(userFolder('cache'), 'facts');
}
