import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { ConfirmationNeeded, LeftoffError } from '../base/errors';
import { term } from '../base/terms';
import { count } from '../base/text';
import type { Context, Outcome } from '../operation';
import { type TaskStore, withTasks } from '../task/change';
import { readTasksElsewhere } from '../task/elsewhere';
import { keepFacts } from '../task/keep-facts';
import { quoted } from '../task/quoted';
import { forgottenIds } from '../task/records';
import { findItem, type ItemReference, readOpenTasks, requireItem, type Task, titleOf } from '../task/tasks';
import { readStoredTask, shelvedPath, storedIds } from '../task/vault';

export async function forget(
  input: ItemReference & { yes: boolean },
  context: Context,
): Promise<Outcome<{ id: string }>> {
  const tasks = await readOpenTasks(context.project);
  if (!findItem(tasks, input.id) && !tasks.unreadable[0]) {
    // It may be a fact of a finished task, of another project or of another machine.
    const { factsWithId, forgetFact } = await import('../facts/commands');
    if (factsWithId(input.id)[0]) return forgetFact(input, context);
  }
  return forgetInTasks(input, context);
}

function forgetInTasks(
  { id, yes, task: reference }: ItemReference & { yes: boolean },
  context: Context,
): Promise<Outcome<{ id: string }>> {
  return withTasks(context, async (store) => {
    const whole = findItem(store.tasks, id) ? undefined : await findWholeTask(store, id.toLowerCase());
    if (whole) return forgetTask(store, whole, yes);
    const { task, item } = requireItem(store.tasks, { id, task: reference });
    store.edit(task, (draft) => draft.remove(item));
    const older = task.items.find(({ supersededBy }) => supersededBy === item.id);
    const hint = older
      ? t`\nThe decision ${quoted(older)} stays superseded. To put it back in force: leftoff reopen ${older.id}`
      : '';
    return { data: { id: item.id }, text: t`Forgot ${term(item.kind)} ${quoted(item)}.${hint}` };
  });
}

async function findWholeTask({ tasks, context: { project } }: TaskStore, id: string): Promise<Task | undefined> {
  const elsewhere = (await readTasksElsewhere(project)).find(({ task }) => task.id === id);
  if (elsewhere?.where === 'worktree')
    throw new LeftoffError('refused', t`Task ${id} is open in ${elsewhere.root}. Forget it there.`);
  const isFinished = storedIds(project, 'finished').includes(id);
  return (
    tasks.all.find((task) => task.id === id) ??
    elsewhere?.task ??
    (isFinished ? readStoredTask(project, 'finished', id) : undefined)
  );
}

/** They are the user's files, and may have been edited, committed and shared. */
async function documentsOf(context: Context, { id, record }: Task): Promise<string[]> {
  const handoffs = (await import('../handoff/read/find')).handoffsOf(context.project, id).map(({ path }) => path);
  return [...(record?.retros ?? []).filter((path) => existsSync(join(context.project.root, path))), ...handoffs];
}

async function forgetTask(
  store: TaskStore,
  task: Task,
  isConfirmed: boolean,
): Promise<Outcome<{ id: string; remaining: string[] }>> {
  const remaining = await documentsOf(store.context, task);
  const notice =
    remaining.length > 0
      ? t`\nThese files about it stay, and search finds them until you delete them: ${remaining.join(', ')}`
      : '';
  const what = t`the task "${titleOf(task)}" with ${count(task.items.length, 'item')}`;
  if (!isConfirmed)
    throw new ConfirmationNeeded(
      t`This erases ${what}, and its copy in the store. Snapshots keep theirs until they are pruned.` + notice,
    );
  const { context, transaction, tasks } = store;
  const open = [...tasks.all, ...tasks.away].find(({ id }) => id === task.id);
  if (open) transaction.remove(open.path);
  for (const shelf of ['written', 'finished'] as const)
    transaction.remove(shelvedPath(context.project, shelf, task.id));
  const ids = [task.id, ...task.items.map(({ id }) => id), ...forgottenIds(task.document.meta)];
  transaction.write(shelvedPath(context.project, 'forgotten', task.id), `${ids.join('\n')}\n`);
  transaction.followUps.push(() => keepFacts(context, transaction, { id: task.id, before: task.items }));
  return { data: { id: task.id, remaining }, text: t`Erased ${what}.` + notice };
}
