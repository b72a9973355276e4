/** The tasks that the store keeps by their ids, beside the open ones. */
import { storePath } from '../base/project/folders';
import type { Project } from '../base/project/project';
import { modifiedAt } from '../base/store/glance';
import { listLocated, locate } from '../base/store/locate';
import { readInProject } from '../base/store/source';
import { metaBlockIn } from './format/meta';
import { readEntry } from './records';
import { type Task, taskFrom } from './tasks';

/**
 * `written` has each open task as Leftoff last wrote it, which outlives a deleted file and an overwriting save.
 * Of a `forgotten` task only the ids are left, so that search can pass over their copies.
 */
type Shelf = 'written' | 'finished' | 'forgotten';

export function shelvedPath(project: Project, shelf: Shelf, id: string): string {
  return storePath(project, `tasks/${shelf}/${id}.md`);
}

export function storedIds(project: Project, shelf: Shelf): string[] {
  const names = listLocated(project, storePath(project, `tasks/${shelf}`));
  return names.flatMap((name) => /^(\w+)\.md$/.exec(name)?.[1] ?? []);
}

/** In milliseconds; 0 if it is not there. */
export function shelvedAt(project: Project, shelf: Shelf, id: string): number {
  return modifiedAt(locate(project, shelvedPath(project, shelf, id)));
}

/** In milliseconds; 0 if no task was ever finished. */
export function lastFinishedAt(project: Project): number {
  return storedIds(project, 'finished').reduce((latest, id) => Math.max(latest, shelvedAt(project, 'finished', id)), 0);
}

/** Newest first. Years of tasks are listed several times sooner than they are parsed. */
export function listFinished(project: Project): Pick<Task, 'id' | 'path' | 'record'>[] {
  const listed = storedIds(project, 'finished').map((id) => {
    const record = readEntry(metaBlockIn(readInProject(project, shelvedPath(project, 'finished', id)) ?? ''), 'task');
    return { id, path: record?.file ?? '', record };
  });
  return listed.sort((a, b) => Date.parse(b.record?.finished ?? '') - Date.parse(a.record?.finished ?? ''));
}

/** The task as Leftoff last wrote it. Its `path` is only the name that its file had. */
export function readStoredTask(project: Project, shelf: Shelf, id: string): Task | undefined {
  const text = readInProject(project, shelvedPath(project, shelf, id));
  const task = text === undefined ? undefined : taskFrom('', text);
  return task && { ...task, id, path: task.record?.file ?? '' };
}
