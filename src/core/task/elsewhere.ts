/** Tasks that are not in this work tree: those of other work trees, and those that only the vault still has. */
import { readOtherWorktrees } from '../base/git/worktrees';
import { oncePerProject, type Project } from '../base/project/project';
import { findTasks, matchesTask, readOpenTasks, type Task, unknownTask } from './tasks';
import { listFinished, readStoredTask, storedIds } from './vault';

export type RemoteTask = { task: Task } & ({ where: 'worktree'; root: string } | { where: 'vault' | 'finished' });

export const readTasksElsewhere = oncePerProject(async (project): Promise<RemoteTask[]> => {
  const [here, roots] = await Promise.all([readOpenTasks(project), readOtherWorktrees(project)]);
  const inWorktrees = roots.flatMap((root) =>
    findTasks({ ...project, root }, {}).all.map((task) => ({ task, where: 'worktree' as const, root })),
  );
  const open = new Set([...here.all, ...inWorktrees.map(({ task }) => task)].map(({ id }) => id));
  // A file that cannot be read, or has lost its comment block, is still that task.
  const unnamed = [...here.all.filter(({ record }) => !record), ...here.unreadable];
  const gone = storedIds(project, 'open')
    .flatMap((id) => (open.has(id) ? [] : (readStoredTask(project, 'open', id) ?? [])))
    .filter((task) => !unnamed.some(({ path }) => `/${path}`.endsWith(`/${task.path}`)));
  return [...inWorktrees, ...gone.map((task) => ({ task, where: 'vault' as const }))];
});

/** Newest first: all of them, or those that `reference` names. */
export function readFinishedTasks(project: Project, reference?: string): RemoteTask[] {
  return listFinished(project)
    .filter((task) => reference === undefined || matchesTask(task, reference))
    .flatMap(({ id }) => readStoredTask(project, 'finished', id) ?? [])
    .map((task) => ({ task, where: 'finished' }));
}

/** Open elsewhere, in the vault, or finished. */
export async function findElsewhere(project: Project, reference: string): Promise<RemoteTask | undefined> {
  const open = (await readTasksElsewhere(project)).find(({ task }) => matchesTask(task, reference));
  return open ?? readFinishedTasks(project, reference)[0];
}

export async function findAnywhere(project: Project, here: Task[], reference: string): Promise<Task> {
  const task = here.find((open) => matchesTask(open, reference)) ?? (await findElsewhere(project, reference))?.task;
  if (!task) throw unknownTask(reference);
  return task;
}
