/** Finds a work tree's open tasks, and the active one among them. */

import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { isMainBranch } from '../base/git/branches';
import { detour } from '../base/git/layout';
import { branchMoves, cutOf } from '../base/git/reflog';
import { tryGit } from '../base/git/run';
import { type Head, readHead } from '../base/git/status';
import { derivedId } from '../base/hash';
import { memoized } from '../base/memoized';
import { MAIN_WORKTREE, storePath } from '../base/project/folders';
import { inPlaceTaskFolder, oncePerProject, type Project, TASK_FILE, TASK_FILE_PATTERN } from '../base/project/project';
import { statsOf } from '../base/store/glance';
import { isInStore, listLocated, locate } from '../base/store/locate';
import { readInProject } from '../base/store/source';
import { savedName } from '../base/store/spelling';
import { term } from '../base/terms';
import { oneLine } from '../base/text';
import { DAY, parseTypedTime } from '../base/time';
import { parseTask, type TaskDocument } from './format/document';
import { type Holds, readHolds, sessionHolder } from './holds';
import type { Item, ItemKind } from './item';
import { quoted } from './quoted';
import { type Guest, type LeavePoint, readEntry, readStamp, type TaskRecord } from './records';

/** After so long without a word, later work may have left a task behind. */
const IDLE = 2 * DAY;

export interface Task {
  id: string;
  /** From the root of its work tree, or absolute. */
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
  /** This is the view of a work tree that has joined it, with that tree's own branch, leave point and files. */
  isGuest?: boolean;
  /** It has followed the work here, which its file does not say until the next command changes it. */
  cameAlong?: { from?: string };
}

export interface TaskHead extends Head {
  formerBranches?: string[];
  /** The id of the task that was taken along when this branch or work tree was made. */
  inherited?: string;
  /** The ids of the tasks that later work has left behind. */
  leftBehind?: string[];
}

export interface OpenTasks {
  all: Task[];
  active?: Task;
  /** The caller's session has taken the active one up. */
  isHeld?: boolean;
  /** The store's tasks that are open only in other work trees. */
  away: Task[];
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

export function cameAlongLine(task: Task): string {
  const from = task.cameAlong?.from ?? t`another work tree`;
  return t`The task ${quoted({ text: titleOf(task) })} came along from ${from}. For other work: leftoff start <goal>`;
}

/** The task files of this work tree, and those of the store, whichever work tree they are open in. */
export function taskPaths(project: Project): string[] {
  return [...inPlaceTaskPaths(project), ...taskFilesIn(project, storePath(project, 'tasks'))];
}

export function inPlaceTaskPaths(project: Project): string[] {
  return [...new Set([...taskFilesIn(project, inPlaceTaskFolder(project)), savedName(project.root, TASK_FILE)])];
}

function taskFilesIn(project: Project, folder: string): string[] {
  return listLocated(project, folder).flatMap((name) => (TASK_FILE_PATTERN.test(name) ? posix.join(folder, name) : []));
}

/** The ids of the work trees that a task of the store is open in, the one where it began first. */
export function worktreesOf({ record }: Pick<Task, 'record'>): string[] {
  return [record?.worktree ?? MAIN_WORKTREE, ...Object.keys(record?.guests ?? {})];
}

/** Nothing if it is not open in this work tree. A file without a comment block is open in all of them. */
function asOpenIn(project: Project, task: Task): Task | undefined {
  const { record } = task;
  if (!record || worktreesOf(task)[0] === project.worktree || !isInStore(project, task.path)) return task;
  const guest = record.guests?.[project.worktree];
  return guest && asGuest(task, record, guest);
}

export function asGuest(task: Task, record: TaskRecord, { branch, left, activated, inherited, adopted }: Guest): Task {
  return { ...task, isGuest: true, branch, left, record: { ...record, activated, inherited, adopted } };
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
  const tasks: OpenTasks = { all: [], away: [], unreadable: [] };
  for (const path of taskPaths(project)) {
    try {
      const text = read(path);
      if (text === undefined) continue;
      const earlier = known.get(path);
      const task = earlier?.document.text === text ? earlier : taskFrom(path, text);
      known.set(path, task);
      // While a task moves into the store, it is in both places for a moment.
      if (
        isInStore(project, path) &&
        tasks.all.some((other) => other.id === task.id && !isInStore(project, other.path))
      )
        continue;
      const here = asOpenIn(project, task);
      if (here) tasks.all.push(asSeenFrom(head, here));
      else tasks.away.push(task);
    } catch (error) {
      if (!(error instanceof LeftoffError)) throw error;
      tasks.unreadable.push({ path, error });
    }
  }
  for (const list of [tasks.all, tasks.away]) list.sort((a, b) => activated(b) - activated(a));
  // Without a HEAD the caller only wants the list.
  const mayHold = project.session && (head.commit || head.branch || !project.git) && (tasks.all[0] || tasks.away[0]);
  const holds: Holds = mayHold ? readHolds(project, read) : new Map();
  const active = chooseActive(project, head, tasks, holds);
  if (active?.cameAlong) {
    tasks.all = [active, ...tasks.all.filter(({ path }) => path !== active.path)];
    tasks.away = tasks.away.filter(({ path }) => path !== active.path);
  }
  return { ...tasks, active, isHeld: active && holds.get(sessionHolder(project) ?? '')?.task === active.id };
}

function activated({ record }: Task): number {
  return record ? Date.parse(record.activated) : 0;
}

/**
 * The one answer to "which task is active": the one that the caller's session holds, else the branch's latest, else the
 * one that came along when the branch or work tree was made.
 */
function chooseActive(project: Project, head: TaskHead, { all, away }: OpenTasks, holds: Holds): Task | undefined {
  const holder = sessionHolder(project);
  const hold = holds.get(holder ?? '');
  const held = [...all, ...away].find(({ id }) => id === hold?.task);
  if (held && all.includes(held) && belongsOn(held, head)) return held;
  // A session that has finished its task, or left its branch, does not take over that of a session beside it.
  const isTaken = ({ id }: Task): boolean =>
    [...holds].some(([other, { task, at }]) => hold && !other.startsWith('@') && task === id && at > hold.at - DAY);
  const isFree = (task: Task): boolean => !head.leftBehind?.includes(task.id) && !isTaken(task);
  const free = all.filter(isFree);
  // A rebase detaches HEAD, and is still work on its branch, unless another task is chosen meanwhile.
  const rebase = head.commit && !head.branch && project.git ? detour(project.git) : undefined;
  const atHome = free.find((task) =>
    rebase
      ? task.branch === rebase.branch || activated(task) > rebase.since
      : Boolean(task.branch) && task.branch === head.branch,
  );
  if (atHome) return atHome;
  const bring = (task: Task): Task => cameAlong(task, head, away.includes(task));
  if (held?.status === 'active' && hold) {
    // On a branch that was there before, such as main for a merge, it is only a visitor.
    const isNewBranch = ((project.git && cutOf(project.git, head.branch)?.at) || 0) >= hold.at;
    return isNewBranch || away.includes(held) ? bring(held) : held;
  }
  const inherited = [...all, ...away].find((task) => task.id === head.inherited && isFree(task));
  return free.find((task) => belongsOn(task, head)) ?? (inherited && bring(inherited));
}

function cameAlong(task: Task, { branch, commit }: Head, isFromOtherTree: boolean): Task {
  const { record } = task;
  const moved = { ...task, branch, cameAlong: { from: task.branch } };
  if (!isFromOtherTree || !record) return moved;
  // What the other tree held when it was left says nothing about this one.
  const left = { at: task.left?.at ?? record.activated, branch, commit, places: [] };
  return asGuest(moved, record, { activated: record.activated, branch, left });
}

function timesOfItem({ document }: Task, { id }: Item): number[] {
  const stamp = readStamp(document.meta, id);
  return [stamp?.at, stamp?.changed].flatMap((at) => (at ? Date.parse(at) : []));
}

export function timesOfUse(task: Task): number[] {
  const { record, left, items } = task;
  const own = [record?.started, record?.activated, record?.resumed, left?.at].flatMap((at) =>
    at ? Date.parse(at) : [],
  );
  return [...own, ...items.flatMap((item) => timesOfItem(task, item))];
}

/** Nobody has written to it for days, or paused it to come back. The leave point also moves with other work. */
function isIdle(task: Task): boolean {
  const since = Date.now() - IDLE;
  if (!task.record || task.status !== 'active' || activated(task) > since) return false;
  // A large task in use is told by its first recent stamp.
  return !task.items.findLast((item) => timesOfItem(task, item).some((at) => at > since));
}

/** On a branch of its own, all work is taken to be the task's. */
export function mayBeLeftBehind(task: Task): boolean {
  return isMainBranch(task.cameAlong?.from ?? task.branch ?? '') && isIdle(task);
}

/** HEAD, with what git says about the tasks that may be active on it. For a task in use on its branch that is nothing. */
export const readTaskHead = oncePerProject(async (project): Promise<TaskHead> => {
  const pending = readHead(project);
  // Parses while git works.
  const read = memoized((path) => readInProject(project, path));
  const { all, away } = findTasks(project, {}, read);
  const head: TaskHead = { ...(await pending) };
  if (all.length + away.length === 0 || !project.git) return head;
  if (all.length > 0 && !all.some((task) => belongsOn(task, head)))
    head.formerBranches = await formerNames(project, head);
  let tasks = findTasks(project, head, read);
  if (!tasks.active) {
    head.inherited = (await import('./inheritance')).inheritedTask(project, head, [...all, ...away])?.id;
    if (head.inherited) tasks = findTasks(project, head, read);
  }
  while (tasks.active && !tasks.isHeld && mayBeLeftBehind(tasks.active)) {
    if (!(await (await import('./left-behind')).isLeftBehind(project, tasks.active))) break;
    head.leftBehind = [...(head.leftBehind ?? []), tasks.active.id];
    tasks = findTasks(project, head, read);
  }
  return head;
});

async function formerNames({ root, git }: Project, { branch = '' }: Head): Promise<string[]> {
  const logged = git ? branchMoves(git, branch).map(({ message }) => message) : [];
  // A reftable keeps the log where only git can read it.
  const moves =
    logged.join('\n') || (await tryGit(root, ['reflog', 'show', '--format=%gs', `refs/heads/${branch}`, '--']));
  return moves?.match(/(?<=^Branch: renamed refs\/heads\/)\S+/gm) ?? [];
}

export const readOpenTasks = oncePerProject(async (project) => findTasks(project, await readTaskHead(project)));

/** This branch's tasks that later commits, or a later task, have left behind. */
export async function readLeftBehind(project: Project): Promise<Task[]> {
  const [head, { all, active }] = await Promise.all([readTaskHead(project), readOpenTasks(project)]);
  const isOvertaken = (task: Task): boolean =>
    Boolean(active && activated(active) > activated(task)) && belongsOn(task, head) && isIdle(task);
  return all.filter((task) => head.leftBehind?.includes(task.id) || isOvertaken(task));
}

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
  if (task) return task;
  throw (
    tasks.unreadable[0]?.error ??
    new LeftoffError(
      'bad-input',
      t`No task that is open here has the id "${reference}". "leftoff task list" shows the ids, and "leftoff task switch <id>" opens one here.`,
    )
  );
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
    const away = findItem({ ...tasks, all: tasks.away }, id)?.task;
    const message = away
      ? t`${id} is in the task ${quoted({ text: titleOf(away) })}, which is not open in this work tree. To open it here: leftoff task switch ${away.id}`
      : t`No item has the id "${id}". "leftoff show" lists the ids.`;
    throw tasks.unreadable[0]?.error ?? new LeftoffError('bad-input', message);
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

export function noActiveTask({ all, away }: OpenTasks): LeftoffError {
  const remedy =
    all.length + away.length > 0
      ? t`"leftoff task list" shows the others, and "leftoff task switch <id>" takes one up`
      : t`Start one with "leftoff start <goal>"`;
  return new LeftoffError('bad-input', t`No task is open here. ${remedy}.`);
}

/** For a file that has no leave point: its last save, else its last edit. */
export function lastSavedAt(project: Project, task: Task): Date | undefined {
  const typed = parseTypedTime(task.document.machine.fields.get('lastSave')?.value ?? '');
  return typed ?? statsOf(locate(project, task.path))?.mtime;
}
