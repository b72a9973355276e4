import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { openProject, type Project } from '../../base/project/project';
import { isInStore } from '../../base/store/locate';
import { term } from '../../base/terms';
import { listSome, oneLine } from '../../base/text';
import { ago, zonedTime } from '../../base/time';
import type { Context, Outcome } from '../../operation';
import { type TaskStore, withTasks } from '../change';
import type { TaskDraft } from '../draft';
import { findElsewhere, type RemoteTask, readFinishedTasks, readTasksElsewhere } from '../elsewhere';
import { leavePointOf, presentPoint } from '../leave-point';
import { changedBy } from '../ownership';
import type { LeavePoint } from '../records';
import { matchesTask, readOpenTasks, type Task, titleOf, unknownTask, worktreesOf } from '../tasks';
import { referenceTo, type TaskReference } from './lifecycle';

export interface ListedTask {
  id: string;
  goal: string;
  status: Task['status'];
  active: boolean;
  branch: string | null;
  path: string;
  where: 'here' | RemoteTask['where'];
  worktree?: string;
  leftAt: string | null;
}

export async function listTasks(
  { all }: { all: boolean },
  { project, now }: Context,
): Promise<Outcome<{ tasks: ListedTask[] }>> {
  const [open, elsewhere] = await Promise.all([readOpenTasks(project), readTasksElsewhere(project)]);
  const here = open.all.map((task) => ({ task, where: 'here' as const }));
  const tasks = [...here, ...elsewhere, ...(all ? readFinishedTasks(project) : [])].map(
    ({ task, ...place }): ListedTask => ({
      id: task.id,
      goal: titleOf(task),
      status: task.status,
      active: task === open.active,
      branch: task.branch ?? null,
      path: task.path,
      where: place.where,
      worktree: place.where === 'worktree' ? place.root : undefined,
      leftAt: (place.where === 'here' ? leavePointOf(project, task) : task.left)?.at ?? null,
    }),
  );
  const rows = tasks.map(
    (task) => `${task.active ? '*' : ' '} ${task.id}  ${oneLine(task.goal)}  (${describeListed(task, now)})`,
  );
  const problems = open.unreadable.map(({ error }) => error.message);
  const files = (await import('../../memory/task-files')).listTaskFiles(project).filter(({ isClosed }) => !isClosed);
  const ids = listSome(
    files.map(({ id }) => id),
    10,
  );
  const lines = [
    [...rows, ...problems].join('\n') || t`No task is open.`,
    ids &&
      t`Work memory has open task files: ${ids}. See \`leftoff show --task <id>\` or \`leftoff memory tasks --topic <topic>\`.`,
  ];
  return { data: { tasks }, text: lines.filter(Boolean).join('\n') };
}

export function describeListed({ branch, status, where, worktree, leftAt }: ListedTask, now: Date): string {
  const place = where === 'vault' ? t`its file or work tree is gone` : worktree && t`in ${worktree}`;
  return [branch, status === 'active' ? '' : term(status), leftAt && t`left ${ago(leftAt, now)}`, place]
    .filter(Boolean)
    .join(', ');
}

export async function switchTask({ id }: { id: string }, context: Context): Promise<Outcome<TaskReference>> {
  const { project } = context;
  const isHere = (await readOpenTasks(project)).all.some((task) => matchesTask(task, id));
  const source = isHere ? undefined : await findElsewhere(project, id);
  if (!isHere && !source) throw unknownTask(id);
  const point = await presentPoint(context);
  const { files: present = [] } = point;
  const outcome = await withTasks(context, (store) => {
    const isBrought = source && !store.tasks.all.some((task) => task.id === source.task.id);
    const draft = isBrought ? bringHere(store, source, point) : store.draft(store.require(id));
    const { record, task } = draft;
    record.activated = zonedTime(context.now);
    if (record.status === 'finished') Object.assign(record, { status: 'active', finished: undefined });
    // Choosing a task that has only come along from another work tree begins its work in this one.
    const isJoining = task.cameAlong && task.isGuest;
    if (isJoining) draft.setLeavePoint(point);
    const active = isJoining ? undefined : store.tasks.active;
    if (active !== task) {
      // What changed here while the task was not the active one is not its work.
      const ownBefore = new Map(isBrought && isAnotherTrees(project, source) ? [] : task.left?.files);
      const isNews = ([path, print]: [string, string]): boolean => ownBefore.get(path) !== print;
      const foreign = active
        ? changedBy(active, present).filter(isNews)
        : isBrought || isJoining
          ? present.filter(isNews)
          : [];
      if (foreign.length > 0) record.inherited = [...new Map([...(record.inherited ?? []), ...foreign])];
    }
    const { branch } = store.head;
    const moves = branch && branch !== task.branch;
    if (moves) draft.setBranch(branch);
    store.save(draft);
    store.takeUp(draft);
    const moved = moves && task.branch ? t` It moved from ${task.branch} to ${branch}.` : '';
    return { data: referenceTo(draft), text: t`"${titleOf(task)}" is now the active task.${moved}` };
  });
  if (source?.where === 'worktree' && !isInStore(project, source.task.path))
    await takeFromWorktree(source.root, source.task, context);
  return outcome;
}

/** Its leave point says nothing about this work tree. That of a removed one still tells what was lost with it. */
function isAnotherTrees(project: Project, { task, where }: RemoteTask): boolean {
  return where === 'worktree' || (where === 'finished' && worktreesOf(task)[0] !== project.worktree);
}

function bringHere(store: TaskStore, source: RemoteTask, point: LeavePoint): TaskDraft {
  const stored = store.tasks.away.find(({ id }) => id === source.task.id);
  if (stored && source.where === 'worktree') return store.join(stored, point);
  const draft = stored ? store.draft(stored) : store.draftInNewFile(titleOf(source.task), source.task.document.text);
  if (isAnotherTrees(store.context.project, source)) draft.setLeavePoint(point);
  return draft;
}

/** Runs after the task is safe in its new place. */
async function takeFromWorktree(root: string, task: Task, context: Context): Promise<void> {
  await withTasks({ ...context, project: await openProject(root) }, (store) => {
    if (store.transaction.read(task.path) !== task.document.text) {
      throw new LeftoffError(
        'failed',
        t`The task was copied here, but it changed in ${root} meanwhile, so it stays there too.`,
      );
    }
    store.transaction.remove(task.path);
  });
}
