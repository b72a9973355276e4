/**
 * Each write leaves a copy of the task in `.leftoff/vault`, which is then mirrored to the real vault. Where that is
 * read-only, as in an agent's sandbox, the copy waits for the next write from outside.
 */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { vaultFolder } from '../base/project/folders';
import { LOCAL_FOLDER, type Project } from '../base/project/project';
import { modifiedAt, statsOf } from '../base/store/glance';
import { listFolder, readText } from '../base/store/read';
import { readInProject } from '../base/store/source';
import { replaceFile } from '../base/store/user-file';
import { metaBlockIn } from './format/meta';
import { readEntry } from './records';
import { type Task, taskFrom } from './tasks';

/** Of a `forgotten` task only the ids are left, so that search can pass over their copies. */
type Shelf = 'open' | 'finished' | 'forgotten';

const WAITING = `${LOCAL_FOLDER}/vault`;

export function localCopyPath(shelf: Shelf, id: string): string {
  return `${WAITING}/${shelf}/${id}.md`;
}

export function vaultPath(project: Project, shelf: Shelf, id: string): string {
  return join(vaultFolder(project), 'tasks', shelf, `${id}.md`);
}

function idsIn(folder: string): string[] {
  return listFolder(folder).flatMap((name) => /^(\w+)\.md$/.exec(name)?.[1] ?? []);
}

export function localCopyIds(project: Project, shelf: Shelf): string[] {
  return idsIn(join(project.root, WAITING, shelf));
}

export function storedIds(project: Project, shelf: Shelf): string[] {
  const ids = new Set([...localCopyIds(project, shelf), ...idsIn(join(vaultFolder(project), 'tasks', shelf))]);
  if (shelf === 'open') for (const id of localCopyIds(project, 'finished')) ids.delete(id);
  return [...ids];
}

/** In milliseconds; 0 if no task was ever finished. */
export function lastFinishedAt(project: Project): number {
  const paths = (id: string): string[] => [
    vaultPath(project, 'finished', id),
    join(project.root, localCopyPath('finished', id)),
  ];
  return storedIds(project, 'finished')
    .flatMap(paths)
    .reduce((latest, path) => Math.max(latest, modifiedAt(path)), 0);
}

function storedText(project: Project, shelf: Shelf, id: string): string | undefined {
  const local = localCopyPath(shelf, id);
  const isWaiting = statsOf(join(project.root, local));
  return (isWaiting && readInProject(project, local)) ?? readText(vaultPath(project, shelf, id));
}

/** Newest first. Years of tasks are listed several times sooner than they are parsed. */
export function listFinished(project: Project): Pick<Task, 'id' | 'path' | 'record'>[] {
  const listed = storedIds(project, 'finished').map((id) => {
    const record = readEntry(metaBlockIn(storedText(project, 'finished', id) ?? ''), 'task');
    return { id, path: record?.file ?? '', record };
  });
  return listed.sort((a, b) => Date.parse(b.record?.finished ?? '') - Date.parse(a.record?.finished ?? ''));
}

/** The task as Leftoff last wrote it. Its `path` is only the name that its file had. */
export function readStoredTask(project: Project, shelf: Shelf, id: string): Task | undefined {
  const text = storedText(project, shelf, id);
  const task = text === undefined ? undefined : taskFrom('', text);
  return task && { ...task, id, path: task.record?.file ?? '' };
}

/** Call with the lock held. */
export function mirrorToVault(project: Project): void {
  try {
    for (const shelf of ['open', 'finished'] as const) {
      for (const id of localCopyIds(project, shelf)) {
        const [local, kept] = [localCopyPath(shelf, id), vaultPath(project, shelf, id)];
        if (modifiedAt(join(project.root, local)) < modifiedAt(kept)) continue;
        replaceFile(kept, readInProject(project, local) ?? '');
        rmSync(vaultPath(project, shelf === 'open' ? 'finished' : 'open', id), { force: true });
        // The copy of an open task stays, to tell later what a save by hand has overwritten.
        if (shelf === 'finished') rmSync(join(project.root, local));
      }
    }
    for (const id of localCopyIds(project, 'forgotten')) {
      const local = localCopyPath('forgotten', id);
      replaceFile(vaultPath(project, 'forgotten', id), readInProject(project, local) ?? '');
      rmSync(join(project.root, local));
    }
  } catch {
    // The copies are still waiting, and readers look there first.
  }
}
