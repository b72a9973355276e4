/** Chooses the task that a command changes, and stores the change with its backup. */

import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { INTERRUPTION_LOG, type Project, TASK_FILE, taskFolder } from '../base/project/project';
import { isInStore } from '../base/store/locate';
import { keepPrivate } from '../base/store/private-files';
import { usualName } from '../base/store/spelling';
import { type Transaction, transact } from '../base/store/transaction';
import { slug } from '../base/text';
import { changeIn, keepFacts, keepOwedFacts } from '../facts/keep';
import type { Context } from '../operation';
import { type NewItem, TaskDraft } from './draft';
import { bodyOf, parseTask } from './format/document';
import { hold, sessionHolder } from './holds';
import { lookAtWorkspace, type Workspace } from './leave-point';
import { beginTask, suggestGoal } from './machine-fields';
import type { LeavePoint } from './records';
import { keepReplaced, readReplaced, writeReplaced } from './replaced';
import {
  asGuest,
  cameAlongLine,
  findTasks,
  mayBeLeftBehind,
  type OpenTasks,
  readTaskHead,
  requireTask,
  selectTask,
  type Task,
  type TaskHead,
  taskFrom,
  titleOf,
} from './tasks';
import { shelvedPath } from './vault';

/** The tasks as they are under the lock. */
export class TaskStore {
  readonly tasks: OpenTasks;

  constructor(
    readonly context: Context,
    readonly transaction: Transaction,
    readonly head: TaskHead,
  ) {
    this.tasks = findTasks(context.project, head, (path) => transaction.read(path));
    transaction.followUps.push(() => keepOwedFacts(context));
  }

  select(reference?: string): Task | undefined {
    return selectTask(this.tasks, reference);
  }

  require(reference?: string): Task {
    return requireTask(this.tasks, reference);
  }

  draft(task: Task): TaskDraft {
    const others = this.tasks.all.filter((other) => other !== task);
    const draft = new TaskDraft(task, this.context, this.head, others);
    if (task.cameAlong && task.branch) draft.setBranch(task.branch);
    return draft;
  }

  /** From now on it is the active task of the caller's session, if there is one. */
  takeUp({ record }: TaskDraft): void {
    hold(this.transaction, sessionHolder(this.context.project), record.id, this.context.now);
  }

  /** Opens a task of the store in this work tree too, with a leave point of its own. It stays open where it is. */
  join(task: Task, point: LeavePoint): TaskDraft {
    const guest = { activated: point.at, branch: point.branch, left: point };
    return this.draft(task.record ? asGuest(task, task.record, guest) : task);
  }

  /** A draft for a file that does not exist yet, empty or holding `text`. */
  draftInNewFile(name: string, text = ''): TaskDraft {
    const { all, away, unreadable } = this.tasks;
    const taken = [...all, ...away, ...unreadable].map(({ path }) => posix.basename(path).toLowerCase());
    const path = freeTaskPath(taskFolder(this.context.project), name, (file) => taken.includes(file));
    const draft = this.draft(taskFrom(path, text));
    draft.record.guests = undefined;
    return draft;
  }

  /** Returns the new text. A finished task leaves its file for the store's shelf. */
  save(draft: TaskDraft): string {
    const { transaction } = this;
    const { path, document } = draft.task;
    const { id, status } = draft.record;
    const { project } = this.context;
    keepTasksPrivate(project, transaction, path);
    // The order keeps the task in at least one place at every moment.
    const isFinished = status === 'finished';
    const home = isFinished ? shelvedPath(project, 'finished', id) : path;
    transaction.copy(home, document.text);
    const text = transaction.splice(home, draft.finish());
    if (isFinished) for (const file of [path, shelvedPath(project, 'written', id)]) transaction.remove(file);
    else {
      transaction.copy(shelvedPath(project, 'written', id), text, { isBackup: true });
      transaction.remove(shelvedPath(project, 'finished', id));
    }
    if (draft.isNew || draft.task.path === this.tasks.active?.path) this.takeUp(draft);
    keepReplaced(transaction, draft);
    transaction.followUps.push(() => keepFacts(this.context, transaction, changeIn(draft, text)));
    return text;
  }

  /** For a change that is about lines, not about items' words. `undo` brings the lines back. */
  saveKeepingLines(draft: TaskDraft): void {
    const { id } = draft.record;
    const earlier = readReplaced(this.transaction, id);
    const lines = { before: bodyOf(draft.task.document), after: bodyOf(parseTask(this.save(draft))) };
    writeReplaced(this.transaction, id, [...earlier, { lines }]);
  }

  edit(task: Task, change: (draft: TaskDraft) => void): void {
    const draft = this.draft(task);
    change(draft);
    this.save(draft);
  }
}

/** The usual name if it is free, else one with `name` in it. */
export function freeTaskPath(folder: string, name: string, isTaken: (file: string) => boolean): string {
  let file = TASK_FILE;
  for (let attempt = 1; isTaken(file); attempt++) {
    file = TASK_FILE.replace('.md', `.${slug(name)}${attempt > 1 ? `-${attempt}` : ''}.md`);
  }
  return posix.join(folder, file);
}

/** Those in the folder of `path`, which is about to be written, if that is in the work tree. */
export function keepTasksPrivate(project: Project, transaction: Transaction, path: string): void {
  if (isInStore(project, path)) return;
  const name = posix.basename(path);
  const names = [TASK_FILE, TASK_FILE.replace('.md', '.*.md'), INTERRUPTION_LOG];
  keepPrivate(project, transaction, posix.dirname(path), usualName(name) === name ? names : [...names, name]);
}

export async function withTasks<T>(context: Context, plan: (store: TaskStore) => T | Promise<T>): Promise<T> {
  const head = await readTaskHead(context.project);
  return transact(context.project, (transaction) => plan(new TaskStore(context, transaction, head)));
}

export interface Recorded<T> {
  result: T;
  /** Tells the user that a task was opened for this, if one was. */
  notice: string;
}

/** Changes the named or active task. With none open, or for `items` that begin other work, it opens one with a suggested goal. */
export function recordInTask<T>(
  context: Context,
  { task: reference, workspace, items = [] }: { task?: string; workspace?: Workspace; items?: NewItem[] },
  change: (draft: TaskDraft, store: TaskStore) => T,
): Promise<Recorded<T>> {
  return withTasks(context, async (store) => {
    const task = store.select(reference);
    const isOver =
      task &&
      !reference &&
      items.length > 0 &&
      mayBeLeftBehind(task) &&
      (await (await import('./left-behind')).isOtherWork(context.project, task, items));
    const { draft, notice } =
      task && !isOver
        ? { draft: store.draft(task), notice: task.cameAlong ? `\n${cameAlongLine(task)}` : '' }
        : await openUnnamedTask(store, workspace);
    const result = change(draft, store);
    store.save(draft);
    return { result, notice };
  });
}

async function openUnnamedTask(
  store: TaskStore,
  seen: Workspace | undefined,
): Promise<{ draft: TaskDraft; notice: string }> {
  const workspace = seen ?? (await lookAtWorkspace(store.context));
  const suggestion = suggestGoal(store.context.project, workspace);
  const draft = store.draftInNewFile(suggestion.text);
  Object.assign(draft.record, { suggestedGoal: suggestion, openedBy: sessionHolder(store.context.project) });
  // Work that lies around when someone starts recording is what they are recording about.
  beginTask(draft, workspace, { adopt: true, save: !seen });
  const { active } = store.tasks;
  if (active) {
    const notice = t`\n"${titleOf(active)}" seems done, so a new task was opened. Name it with: leftoff goal <text>. To go back: leftoff task switch ${active.id}`;
    return { draft, notice };
  }
  const elsewhere = store.tasks.all.find(({ branch }) => branch && branch !== store.head.branch);
  const other = elsewhere
    ? t` To bring the task of ${elsewhere.branch ?? ''} here instead: leftoff task switch ${elsewhere.id}`
    : '';
  return { draft, notice: t`\nNo task was open here, so one was opened. Name it with: leftoff goal <text>.${other}` };
}
