/** Chooses the task that a command changes, and stores the change with its backup. */

import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { INTERRUPTION_LOG, type Project, TASK_FILE } from '../base/project/project';
import { keepPrivate } from '../base/store/private-files';
import { usualName } from '../base/store/spelling';
import { type Transaction, transact } from '../base/store/transaction';
import { slug } from '../base/text';
import type { Context } from '../operation';
import { TaskDraft } from './draft';
import { catchUpFacts, changeIn, keepFacts } from './keep-facts';
import { lookAtWorkspace, type Workspace } from './leave-point';
import { beginTask, suggestGoal } from './machine-fields';
import {
  findTasks,
  type OpenTasks,
  readTaskHead,
  requireTask,
  selectTask,
  type Task,
  type TaskHead,
  taskFrom,
} from './tasks';
import { localCopyPath, mirrorToVault } from './vault';

/** The tasks as they are under the lock. */
export class TaskStore {
  readonly tasks: OpenTasks;

  constructor(
    readonly context: Context,
    readonly transaction: Transaction,
    readonly head: TaskHead,
  ) {
    this.tasks = findTasks(context.project, head, (path) => transaction.read(path));
    transaction.followUps.push(
      () => mirrorToVault(context.project),
      () => catchUpFacts(context),
    );
  }

  select(reference?: string): Task | undefined {
    return selectTask(this.tasks, reference);
  }

  require(reference?: string): Task {
    return requireTask(this.tasks, reference);
  }

  draft(task: Task): TaskDraft {
    const others = this.tasks.all.filter((other) => other !== task);
    return new TaskDraft(task, this.context, this.head, others);
  }

  /** A draft for a file that does not exist yet, empty or holding `text`. */
  draftInNewFile(name: string, text = ''): TaskDraft {
    const { taskFolder } = this.context.project.settings;
    const taken = [...this.tasks.all, ...this.tasks.unreadable].map(({ path }) => posix.basename(path).toLowerCase());
    let file = TASK_FILE;
    for (let attempt = 1; taken.includes(file); attempt++) {
      file = TASK_FILE.replace('.md', `.${slug(name)}${attempt > 1 ? `-${attempt}` : ''}.md`);
    }
    return this.draft(taskFrom(posix.join(taskFolder, file), text));
  }

  /** Returns the new text. A finished task leaves the work tree for the vault. */
  save(draft: TaskDraft): string {
    const { transaction } = this;
    const { path, document } = draft.task;
    const { id, status } = draft.record;
    keepTasksPrivate(this.context.project, transaction, path);
    // The order keeps the task in at least one place at every moment.
    const isFinished = status === 'finished';
    const home = isFinished ? localCopyPath('finished', id) : path;
    transaction.copy(home, document.text);
    const text = transaction.splice(home, draft.finish());
    if (isFinished) this.removeFiles(path, id);
    else {
      transaction.copy(localCopyPath('open', id), text, { isBackup: true });
      transaction.remove(localCopyPath('finished', id));
    }
    transaction.followUps.push(() => keepFacts(this.context, changeIn(draft, text)));
    return text;
  }

  edit(task: Task, change: (draft: TaskDraft) => void): void {
    const draft = this.draft(task);
    change(draft);
    this.save(draft);
  }

  removeFiles(path: string, id: string): void {
    this.transaction.remove(path);
    this.transaction.remove(localCopyPath('open', id));
  }
}

/** Those in the folder of `path`, which is about to be written. */
export function keepTasksPrivate(project: Project, transaction: Transaction, path: string): void {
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

/** Changes the named or active task. With none open, it opens one with a suggested goal. */
export function recordInTask<T>(
  context: Context,
  { task: reference, workspace }: { task?: string; workspace?: Workspace },
  change: (draft: TaskDraft, store: TaskStore) => T,
): Promise<Recorded<T>> {
  return withTasks(context, async (store) => {
    const task = store.select(reference);
    const { draft, notice } = task ? { draft: store.draft(task), notice: '' } : await openUnnamedTask(store, workspace);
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
  draft.record.suggestedGoal = suggestion;
  // Work that lies around when someone starts recording is what they are recording about.
  beginTask(draft, workspace, { adopt: true, save: !seen });
  const elsewhere = store.tasks.all.find(({ branch }) => branch);
  const other = elsewhere
    ? t` To bring the task of ${elsewhere.branch ?? ''} here instead: leftoff task switch ${elsewhere.id}`
    : '';
  return { draft, notice: t`\nNo task was open here, so one was opened. Name it with: leftoff goal <text>.${other}` };
}
