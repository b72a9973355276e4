/** Tasks that are not in this work tree: those of other work trees, and those that only the vault still has. */
import { readOtherWorktrees } from '../base/git/worktrees';
import { oncePerProject, type Project } from '../base/project/project';
import { findTasks, matchesTask, readOpenTasks, type Task, unknownTask } from './tasks';
import { readStoredTask, storedIds } from './vault';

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

export function readFinishedTasks(project: Project): RemoteTask[] {
  return storedIds(project, 'finished')
    .flatMap((id) => readStoredTask(project, 'finished', id) ?? [])
    .sort((a, b) => Date.parse(b.record?.finished ?? '') - Date.parse(a.record?.finished ?? ''))
    .map((task) => ({ task, where: 'finished' }));
}

/** Open elsewhere, in the vault, or finished. */
export async function findElsewhere(project: Project, reference: string): Promise<RemoteTask | undefined> {
  const matches = ({ task }: RemoteTask): boolean => matchesTask(task, reference);
  return (await readTasksElsewhere(project)).find(matches) ?? readFinishedTasks(project).find(matches);
}

export async function findAnywhere(project: Project, here: Task[], reference: string): Promise<Task> {
  const task = here.find((open) => matchesTask(open, reference)) ?? (await findElsewhere(project, reference))?.task;
  if (!task) throw unknownTask(reference);
  return task;
}
