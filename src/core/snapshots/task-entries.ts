/** A snapshot names a task of the store as the main work tree does, so that it outlasts a move of the repository. */
import { posix } from 'node:path';
import { storePath } from '../base/project/folders';
import type { Project } from '../base/project/project';
import { isInStore } from '../base/store/locate';
import { readInProject } from '../base/store/source';
import { metaBlockIn } from '../task/format/meta';
import { readEntry } from '../task/records';
import { worktreesOf } from '../task/tasks';

const STORED_TASKS = '.git/leftoff/tasks';

export function isStoredTask(entryPath: string): boolean {
  return posix.dirname(entryPath) === STORED_TASKS && !entryPath.includes('\\');
}

export function entryPathOf(project: Project, taskPath: string): string {
  return isInStore(project, taskPath) ? posix.join(STORED_TASKS, posix.basename(taskPath)) : taskPath;
}

export function taskPathOf(project: Project, entryPath: string): string {
  return isStoredTask(entryPath) ? storePath(project, `tasks/${posix.basename(entryPath)}`) : entryPath;
}

/** Nothing if there is no such file, or the task is open only in other work trees. */
export function readOwnTask(project: Project, path: string): string | undefined {
  const text = readInProject(project, path);
  const record = text && isInStore(project, path) && readEntry(metaBlockIn(text), 'task');
  return record && !worktreesOf({ record }).includes(project.worktree) ? undefined : text;
}
