/** Finds a work tree's open tasks, and the active one among them. */

import { join, posix } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { detour } from '../base/git/layout';
import { tryGit } from '../base/git/run';
import { type Head, readHead } from '../base/git/status';
import { derivedId } from '../base/hash';
import { oncePerProject, type Project, TASK_FILE, TASK_FILE_PATTERN } from '../base/project/project';
import { statsOf } from '../base/store/glance';
import { listFolder } from '../base/store/read';
import { readInProject } from '../base/store/source';
import { savedName } from '../base/store/spelling';
import { term } from '../base/terms';
import { oneLine } from '../base/text';
import { parseTypedTime } from '../base/time';
import { parseTask, type TaskDocument } from './format/document';
import type { Item, ItemKind } from './item';
import { quoted } from './quoted';
import { type LeavePoint, readEntry, type TaskRecord } from './records';

export interface Task {
  id: string;
  /** From the root of its work tree. */
  path: string;
  document: TaskDocument;
  items: Item[];
  /** Only what someone wrote; see `titleOf`. */
  goal?: string;
  status: TaskRecord['status'];
  branch?: string;
  /** Missing until a command first changes the file. */
  record?: TaskRecord;
  /** As last saved. `leavePointOf` also knows of later work in the editor. */
  left?: LeavePoint;
}

export interface TaskHead extends Head {
  formerBranches?: string[];
}

export interface OpenTasks {
  all: Task[];
  active?: Task;
  unreadable: { path: string; error: LeftoffError }[];
}

export function taskFrom(path: string, text: string): Task {
  const document = parseTask(text);
  const record = readEntry(document.meta, 'task');
  return {
    id: record?.id ?? derivedId(path + oneLine(text).normalize()),
    path,
    document,
    items: document.items,
    goal: document.goal.text,
    status: record?.status ?? 'active',
    branch: document.machine.fields.get('branch')?.value,
    record,
    left: readEntry(document.meta, 'left'),
  };
}

/** The goal, else the suggested one, marked as such. */
export function titleOf({ goal, record }: Task): string {
  return goal ?? (record?.suggestedGoal ? t`${record.suggestedGoal.text} (suggested)` : t`(no goal yet)`);
}

export function taskPaths({ root, settings }: Project): string[] {
  const names = listFolder(join(root, settings.taskFolder)).filter((name) => TASK_FILE_PATTERN.test(name));
  return [...new Set([...names.map((name) => posix.join(settings.taskFolder, name)), savedName(root, TASK_FILE)])];
}

// A command that reads and then writes sees the same text twice.
const parsed = new WeakMap<Project, Map<string, Task>>();

export function findTasks(
  project: Project,
  head: TaskHead,
  read = (path: string) => readInProject(project, path),
): OpenTasks {
  const known = parsed.get(project) ?? new Map<string, Task>();
  parsed.set(project, known);
  const tasks: OpenTasks = { all: [], unreadable: [] };
  for (const path of taskPaths(project)) {
    try {
      const text = read(path);
      if (text === undefined) continue;
      const earlier = known.get(path);
      const task = earlier?.document.text === text ? earlier : taskFrom(path, text);
      known.set(path, task);
      tasks.all.push(asSeenFrom(head, task));
    } catch (error) {
      if (!(error instanceof LeftoffError)) throw error;
      tasks.unreadable.push({ path, error });
    }
  }
  const activated = ({ record }: Task): number => (record ? Date.parse(record.activated) : 0);
  tasks.all.sort((a, b) => activated(b) - activated(a));
  // A rebase detaches HEAD, and is still work on its branch, unless another task is chosen meanwhile.
  const away = head.commit && !head.branch && project.git ? detour(project.git) : undefined;
  const isAtHome = (task: Task): boolean =>
    away
      ? task.branch === away.branch || activated(task) > away.since
      : Boolean(task.branch) && task.branch === head.branch;
  tasks.active = tasks.all.find(isAtHome) ?? tasks.all.find((task) => belongsOn(task, head));
  return tasks;
}

/** HEAD, with the names that its branch had before, if a task may have been left under one of them. */
export const readTaskHead = oncePerProject(async (project): Promise<TaskHead> => {
  const pending = readHead(project);
  // Parses while git works.
  const { all } = findTasks(project, {});
  const head = await pending;
  if (all.length === 0 || all.some((task) => belongsOn(task, head))) return head;
  const moves = await tryGit(project.root, ['reflog', 'show', '--format=%gs', `refs/heads/${head.branch}`, '--']);
  return { ...head, formerBranches: moves?.match(/(?<=^Branch: renamed refs\/heads\/)\S+/gm) ?? [] };
});

export const readOpenTasks = oncePerProject(async (project) => findTasks(project, await readTaskHead(project)));

/** A task follows its branch through a rename, and one from a handoff is at home on the handoff's branch. */
function asSeenFrom(head: TaskHead, task: Task): Task {
  const isRenamed = task.branch && head.formerBranches?.includes(task.branch);
  const hasArrived = head.branch && task.record?.handoffOrigin?.branch === head.branch;
  return isRenamed || hasArrived ? { ...task, branch: head.branch } : task;
}

/** A file that Leftoff has never saved is not tied to the branch that it names, and a detached HEAD has no branch. */
export function belongsOn(task: Task, head: Head): boolean {
  return !head.branch || !task.branch || !task.left || task.branch === head.branch;
}

/** Fails rather than answer "no task" while a task file cannot be read. */
export function activeTask(tasks: OpenTasks): Task | undefined {
  if (!tasks.active && tasks.unreadable[0]) throw tasks.unreadable[0].error;
  return tasks.active;
}

/** The task that `reference` names, else the active one. */
export function selectTask(tasks: OpenTasks, reference?: string): Task | undefined {
  if (!reference) return activeTask(tasks);
  const task = tasks.all.find((candidate) => matchesTask(candidate, reference));
  if (!task) throw tasks.unreadable[0]?.error ?? unknownTask(reference);
  return task;
}

export function requireTask(tasks: OpenTasks, reference?: string): Task {
  const task = selectTask(tasks, reference);
  if (!task) throw noActiveTask(tasks);
  return task;
}

export function matchesTask(task: Pick<Task, 'id' | 'path'>, reference: string): boolean {
  return task.id === reference.toLowerCase() || task.path === reference || posix.basename(task.path) === reference;
}

/** The active task is searched first. */
export function findItem({ active, all }: OpenTasks, id: string): { task: Task; item: Item } | undefined {
  for (const task of active ? [active, ...all] : all) {
    const item = task.items.find((candidate) => candidate.id === id.toLowerCase());
    if (item) return { task, item };
  }
  return undefined;
}

/** Two tasks can hold one id, as hand-written items with the same text do; `task` then says which. */
export interface ItemReference {
  id: string;
  task?: string;
}

export function requireItem(
  tasks: OpenTasks,
  { id, task }: ItemReference,
  kinds?: readonly ItemKind[],
): { task: Task; item: Item } {
  const found = findItem(task ? { ...tasks, active: tasks.all.find((other) => matchesTask(other, task)) } : tasks, id);
  if (!found) {
    throw (
      tasks.unreadable[0]?.error ??
      new LeftoffError('bad-input', t`No item has the id "${id}". "leftoff show" lists the ids.`)
    );
  }
  if (!kinds || kinds.includes(found.item.kind)) return found;
  throw new LeftoffError(
    'bad-input',
    t`${id} is the ${term(found.item.kind)} ${quoted(found.item)}, not a ${kinds.map(term).join(t` or `)}.`,
  );
}

export function unknownTask(reference: string): LeftoffError {
  return new LeftoffError('bad-input', t`No open task has the id "${reference}". "leftoff task list" shows the ids.`);
}

export function noActiveTask({ all }: OpenTasks): LeftoffError {
  const remedy =
    all.length > 0 ? t`"leftoff task list" shows those of other branches` : t`Start one with "leftoff start <goal>"`;
  return new LeftoffError('bad-input', t`No task is open here. ${remedy}.`);
}

/** For a file that has no leave point: its last save, else its last edit. */
export function lastSavedAt(project: Project, task: Task): Date | undefined {
  const typed = parseTypedTime(task.document.machine.fields.get('lastSave')?.value ?? '');
  return typed ?? statsOf(join(project.root, task.path))?.mtime;
}
