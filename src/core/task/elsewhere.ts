/** Tasks that are not in this work tree: those of other work trees, and those whose file or work tree is gone. */

import { readOtherWorktrees } from '../base/git/worktrees';
import { inWorktree, oncePerProject, type Project } from '../base/project/project';
import { isInStore } from '../base/store/locate';
import { readInProject } from '../base/store/source';
import { findTasks, matchesTask, readOpenTasks, type Task, unknownTask, worktreesOf } from './tasks';
import { listFinished, readStoredTask, storedIds } from './vault';

export type RemoteTask = { task: Task } & ({ where: 'worktree'; root: string } | { where: 'vault' | 'finished' });

export const readTasksElsewhere = oncePerProject(async (project): Promise<RemoteTask[]> => {
  const [here, roots] = await Promise.all([readOpenTasks(project), readOtherWorktrees(project)]);
  const others = roots.map((root) => inWorktree(project, root));
  const inPlace = others.flatMap((other) =>
    findTasks(other, {}, (path) => (isInStore(other, path) ? undefined : readInProject(other, path))).all.map(
      (task): RemoteTask => ({ task, where: 'worktree', root: other.root }),
    ),
  );
  const inStore = here.away.map((task): RemoteTask => {
    const root = others.find(({ worktree }) => worktreesOf(task).includes(worktree))?.root;
    return root ? { task, where: 'worktree', root } : { task, where: 'vault' };
  });
  const open = new Set([...here.all, ...here.away, ...inPlace.map(({ task }) => task)].map(({ id }) => id));
  // A file that cannot be read, or has lost its comment block, is still that task.
  const unnamed = [...here.all.filter(({ record }) => !record), ...here.unreadable];
  const gone = storedIds(project, 'written')
    .flatMap((id) => (open.has(id) ? [] : (readStoredTask(project, 'written', id) ?? [])))
    .filter((task) => !unnamed.some(({ path }) => `/${path}`.endsWith(`/${task.path}`)));
  return [...inPlace, ...inStore, ...gone.map((task) => ({ task, where: 'vault' as const }))];
});

/** Newest first: all of them, or those that `reference` names. */
export function readFinishedTasks(project: Project, reference?: string): RemoteTask[] {
  return listFinished(project)
    .filter((task) => reference === undefined || matchesTask(task, reference))
    .flatMap(({ id }) => readStoredTask(project, 'finished', id) ?? [])
    .map((task) => ({ task, where: 'finished' }));
}

/** Open elsewhere, left behind, or finished. */
export async function findElsewhere(project: Project, reference: string): Promise<RemoteTask | undefined> {
  const open = (await readTasksElsewhere(project)).find(({ task }) => matchesTask(task, reference));
  return open ?? readFinishedTasks(project, reference)[0];
}

export async function findAnywhere(project: Project, here: Task[], reference: string): Promise<Task> {
  const task = here.find((open) => matchesTask(open, reference)) ?? (await findElsewhere(project, reference))?.task;
  if (!task) throw unknownTask(reference);
  return task;
}
