import { type Head, readHead } from '../../core/base/git/status';
import { readOtherWorktrees } from '../../core/base/git/worktrees';
import type { Project } from '../../core/base/project/project';
import { maskDeep } from '../../core/base/secrets/mask';
import type { ListedHandoff } from '../../core/handoff/commands/list';
import { type Caller, openContext } from '../../core/invoke';
import type { Context } from '../../core/operation';
import { describeListed, type ListedTask, listTasks } from '../../core/task/commands/task-list';
import type { Statement } from '../../core/task/format/document';
import type { Item } from '../../core/task/item';
import { branchTrail, leavePointOf } from '../../core/task/leave-point';
import { readOpenTasks, type Task, titleOf } from '../../core/task/tasks';

interface ShownStatement {
  text?: string;
  line?: number;
}

export interface ShownTask extends Pick<Task, 'id' | 'path' | 'status'> {
  title: string;
  /** Nobody has said what it is for, so its title is made up from git. */
  isUnnamed: boolean;
  goal: ShownStatement;
  doneWhen: ShownStatement;
  pauseReason?: string;
  /** Its topic in work memory. */
  topic?: string;
  items: Item[];
}

/** What the views show of a project. */
export interface ProjectState {
  project: Project;
  head: Head;
  /** Their roots. */
  otherWorktrees: string[];
  /** The active task. */
  task?: ShownTask;
  /** This work tree's open tasks, with the active one. */
  openTasks: ShownTask[];
  /** All but the active one, wherever they are kept. */
  otherTasks: (ListedTask & { description: string })[];
  /** Looked for only where there is no task. */
  handoffs: ListedHandoff[];
  /** When the task was left, or without a task the branch. */
  leftAt?: string;
  /** Why there may be a task that is not shown. */
  unreadable?: { path: string; message: string };
}

export async function readState(caller: Caller): Promise<ProjectState> {
  const context = await openContext(caller);
  const { project, now } = context;
  const [head, { all, active, unreadable }, listed] = await Promise.all([
    readHead(project),
    readOpenTasks(project),
    listTasks({ all: false }, context),
  ]);
  const openTasks = maskDeep(all.map(shownTask));
  const others = listed.data.tasks.filter((task) => !task.active);
  return {
    project,
    head,
    otherWorktrees: await readOtherWorktrees(project),
    task: active && openTasks[all.indexOf(active)],
    openTasks,
    otherTasks: maskDeep(others.map((task) => ({ ...task, description: describeListed(task, now) }))),
    handoffs: active ? [] : maskDeep(await readHandoffs(context)),
    leftAt: (active ? leavePointOf(project, active) : branchTrail(project, head))?.at,
    unreadable: unreadable[0] && { path: unreadable[0].path, message: unreadable[0].error.message },
  };
}

async function readHandoffs(context: Context): Promise<ListedHandoff[]> {
  const { listHandoffs } = await import('../../core/handoff/commands/list');
  return (await listHandoffs({}, context)).data.handoffs.filter(({ merged }) => !merged);
}

function shownTask(task: Task): ShownTask {
  const { id, path, status, items, document, record } = task;
  const statement = ({ text, lines }: Statement): ShownStatement => ({ text, line: lines[0]?.number });
  return {
    id,
    path,
    status,
    items,
    title: titleOf(task),
    isUnnamed: !task.goal,
    goal: statement(document.goal),
    doneWhen: statement(document.doneWhen),
    pauseReason: record?.pauseReason,
    topic: record?.topic,
  };
}
