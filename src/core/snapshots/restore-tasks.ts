/** A restore turns back the code. A task that is still open keeps what was recorded since, unless it is named. */

import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { type Project, TASK_FILE_PATTERN, taskFolder } from '../base/project/project';
import { isInStore } from '../base/store/locate';
import { term } from '../base/terms';
import { count, listSome } from '../base/text';
import type { Context } from '../operation';
import { freeTaskPath, keepTasksPrivate, withTasks } from '../task/change';
import { readTasksElsewhere } from '../task/elsewhere';
import { quoted } from '../task/quoted';
import { readStamp } from '../task/records';
import { readOpenTasks, type Task, taskFrom, titleOf } from '../task/tasks';
import { readStoredTask, shelvedAt, shelvedPath, storedIds } from '../task/vault';
import { fileOption } from './describe';
import type { SnapshotFile } from './manifest';
import type { Snapshot } from './read';
import { readCopy } from './store';
import { taskPathOf } from './task-entries';

interface TaskChange {
  path: string;
  action: 'create' | 'overwrite';
  before: string | undefined;
  task: Task;
}

interface TaskPlan {
  changes: TaskChange[];
  notes: string[];
}

export async function planTasks(
  context: Context,
  snapshot: Snapshot,
  entries: readonly SnapshotFile[],
  named: readonly string[],
): Promise<TaskPlan> {
  const { project } = context;
  const plan: TaskPlan = { changes: [], notes: [] };
  const { all, away, unreadable } = await readOpenTasks(project);
  for (const { path: entryPath, content } of entries) {
    const path = taskPathOf(project, entryPath);
    if (!content || !TASK_FILE_PATTERN.test(posix.basename(path))) continue;
    const kept = taskFrom(path, readCopy(snapshot, entryPath, content).toString());
    const atPath = all.find((task) => task.path === path);
    // Without a comment block, only its path tells which task a file is.
    const open = all.find(({ id }) => id === kept.id) ?? (kept.record && atPath?.record ? undefined : atPath);
    const isNamed = named.includes(entryPath);
    const obstacle =
      unreadable.find((file) => file.path === path)?.error.message ?? (open ? undefined : await livesOn(project, kept));
    if (obstacle) {
      if (isNamed) throw new LeftoffError('refused', obstacle);
      plan.notes.push(obstacle);
    } else if (!open) {
      const later = isNamed ? undefined : laterVersion(project, kept, snapshot);
      // A task that has since moved into the store comes back there.
      const folder = kept.record?.startCommit ? taskFolder(project) : posix.dirname(path);
      const isTaken = (name: string): boolean =>
        [...all, ...away].some((task) => task.path === posix.join(folder, name));
      const home = isTaken(posix.basename(path))
        ? freeTaskPath(folder, kept.id, isTaken)
        : posix.join(folder, posix.basename(path));
      plan.changes.push({ path: home, action: 'create', before: undefined, task: later ?? kept });
      if (later) plan.notes.push(t`${home} comes back as Leftoff last wrote it, which was after the snapshot.`);
      else plan.notes.push(...describeLoss(readStoredTask(project, 'written', kept.id), kept, home));
    } else if (open.document.text === kept.document.text) continue;
    else if (isNamed) {
      plan.changes.push({ path: open.path, action: 'overwrite', before: open.document.text, task: kept });
      plan.notes.push(...describeLoss(open, kept, open.path));
    } else {
      const command = `leftoff snapshot restore ${snapshot.id}${fileOption(context, entryPath)}`;
      plan.notes.push(t`${open.path} keeps what was recorded since. To turn it back too: ${command}`);
    }
  }
  return plan;
}

/** An old copy must not become a second life of a task that has moved on. */
async function livesOn(project: Project, task: Task): Promise<string | undefined> {
  const elsewhere = (await readTasksElsewhere(project)).find((other) => other.task.id === task.id);
  const isFinished = storedIds(project, 'finished').includes(task.id);
  const isLeftBehind = elsewhere && isInStore(project, elsewhere.task.path) && t`was left in a work tree that is gone`;
  const fate =
    elsewhere?.where === 'worktree'
      ? t`is open in ${elsewhere.root}`
      : isFinished
        ? t`was finished since`
        : isLeftBehind;
  return fate ? t`The task "${titleOf(task)}" ${fate}. To bring it here: leftoff task switch ${task.id}` : undefined;
}

function laterVersion(project: Project, kept: Task, { at }: Snapshot): Task | undefined {
  const writtenAt = shelvedAt(project, 'written', kept.id);
  const stored = readStoredTask(project, 'written', kept.id);
  if (!stored || stored.document.text === kept.document.text) return undefined;
  // A file's time is coarser than the clock, so a write just after the snapshot can seem older. A stamp is exact.
  const stampedAt = stored.items.map(({ id }) => Date.parse(readStamp(stored.document.meta, id)?.at ?? ''));
  return [writtenAt, ...stampedAt].some((time) => time >= Date.parse(at)) ? stored : undefined;
}

function describeLoss(present: Task | undefined, kept: Task, path: string): string[] {
  const lost = present?.items.filter((item) => !kept.items.some(({ id }) => id === item.id)) ?? [];
  const names = lost.map((item) => `${term(item.kind)} ${quoted(item)}`);
  return lost.length > 0 ? [t`${path} loses ${count(lost.length, 'later item')}: ${listSome(names, 5)}.`] : [];
}

export async function applyTasks(context: Context, changes: readonly TaskChange[]): Promise<void> {
  if (changes.length === 0) return;
  const { project } = context;
  await withTasks(context, ({ transaction }) => {
    for (const { path, before, task } of changes) {
      if (transaction.read(path) !== before) throw new LeftoffError('failed', t`${path} changed during the restore.`);
      keepTasksPrivate(project, transaction, path);
      transaction.copy(path, task.document.text);
      // The last written text stays beside it, so that `recover` can offer the items that this one lacks.
      const { document } = readStoredTask(project, 'written', task.id) ?? task;
      if (task.record) transaction.copy(shelvedPath(project, 'written', task.id), document.text, { isBackup: true });
    }
  });
}
