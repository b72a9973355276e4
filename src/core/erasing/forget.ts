import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { ConfirmationNeeded, LeftoffError } from '../base/errors';
import { readOtherWorktrees } from '../base/git/worktrees';
import { INTERRUPTION_LOG, ORIGINAL_JOURNAL, type Project, taskFolder } from '../base/project/project';
import { term } from '../base/terms';
import { count } from '../base/text';
import { keepFacts } from '../facts/keep';
import { journalFolder, mirrorsFolder } from '../journal/folder';
import type { Context, Outcome } from '../operation';
import { withTasks } from '../task/change';
import { assertWritable } from '../task/draft';
import { readTasksElsewhere } from '../task/elsewhere';
import { inPlaceLogPath } from '../task/interruption-log';
import type { Item } from '../task/item';
import { quoted } from '../task/quoted';
import { forgottenIds } from '../task/records';
import { writeReplaced } from '../task/replaced';
import {
  findItem,
  type ItemReference,
  type OpenTasks,
  readOpenTasks,
  requireItem,
  type Task,
  titleOf,
} from '../task/tasks';
import { readStoredTask, shelvedPath, storedIds } from '../task/vault';
import { commitsWith, describeRemaining, documentsWith, eraseCopies, filesWith } from './copies';
import { Wording } from './wording';

type Forgotten = Outcome<{ id: string; remaining: string[]; warning?: string }>;

/** The copies go first: should that fail, the words are still there to try again with. */
export async function forget(input: ItemReference & { yes: boolean }, context: Context): Promise<Forgotten> {
  const { project } = context;
  const tasks = await readOpenTasks(project);
  if (!findItem(tasks, input.id)) {
    const whole = await findWholeTask(project, tasks, input.id.toLowerCase());
    if (whole) return forgetTask(context, whole, input.yes);
    // It may be a fact of a finished task, of another project or of another machine.
    const { factsWithId } = await import('../facts/commands/manage');
    if (!tasks.unreadable[0] && factsWithId(input.id)[0]) return forgetStoredFact(input, context);
  }
  const { task, item } = requireItem(tasks, input);
  assertWritable(task);
  const remaining = await eraseItems(project, task, [item]);
  await withTasks(context, (store) => {
    const found = requireItem(store.tasks, input);
    store.edit(found.task, (draft) => draft.remove(found.item));
  });
  const older = task.items.find(({ supersededBy }) => supersededBy === item.id);
  const hint = older
    ? t`\nThe decision ${quoted(older)} stays superseded. To put it back in force: leftoff reopen ${older.id}`
    : '';
  return withRemaining(item.id, t`Forgot ${term(item.kind)} ${quoted(item)}.${hint}`, remaining);
}

function withRemaining(id: string, text: string, remaining: string[]): Forgotten {
  const notice = describeRemaining(remaining);
  return { data: { id, remaining, warning: notice.trim() || undefined }, text: text + notice };
}

function textsOf({ text, why, insteadOf, deviatesFrom, details }: Item): (string | undefined)[] {
  return [text, why, insteadOf, deviatesFrom, ...details];
}

/** Words that another item has too, as a duplicate does, are not erased. Returns the places that still hold the rest. */
export async function eraseItems(
  project: Project,
  task: Task,
  items: Item[],
  more?: (string | undefined)[],
): Promise<string[]> {
  const { all } = await readOpenTasks(project);
  const others = [task, ...all.filter(({ id }) => id !== task.id)].filter((each) => !more || each !== task);
  const staying = others
    .flatMap((each) => [each.goal, ...each.items.filter((item) => !items.includes(item)).flatMap(textsOf)])
    .join('\n');
  const texts = [...items.flatMap(textsOf), ...(more ?? [])].filter((text) => text && !staying.includes(text));
  const wording = new Wording(
    texts,
    items.map(({ id }) => id),
  );
  const logs = [inPlaceLogPath(project) ?? [], `${taskFolder(project)}/${INTERRUPTION_LOG}`].flat();
  const places = [...logs, shelvedPath(project, 'finished', task.id)].map((path) => resolve(project.root, path));
  // Git searches while the copies are erased.
  const shared = Promise.all([documentsWith(project, wording), commitsWith(project, wording, task.record?.started)]);
  const unreached = await eraseCopies(project, {
    wording,
    places: [...places, journalFolder(project), mirrorsFolder(project)],
    isMeantTask: (text) => text.includes(task.id),
    // Once the item is gone, its id could not erase the copies in the store any more.
    refusalInSandbox: t`Nothing was erased, as ${project.store} is read-only here. Run this outside the sandbox.`,
  });
  const journals = (await readOtherWorktrees(project)).map((root) => join(root, ORIGINAL_JOURNAL));
  return [...(await shared).flat(), ...filesWith(journals, wording), ...unreached];
}

async function forgetStoredFact(input: { id: string }, context: Context): Promise<Forgotten> {
  const { project } = context;
  const { factsWithId, forgetFact } = await import('../facts/commands/manage');
  const finished = storedIds(project, 'finished');
  const own = factsWithId(input.id).find(({ task }) => finished.includes(task));
  const task = own && readStoredTask(project, 'finished', own.task);
  const item = task?.items.find(({ id }) => id === own?.id);
  const remaining = task && item ? await eraseItems(project, task, [item]) : [];
  const { data, text } = await forgetFact(input, context);
  // Its second line says that the task keeps a copy.
  return withRemaining(data.id, item ? (text.split('\n')[0] ?? '') : text, remaining);
}

async function findWholeTask(project: Project, tasks: OpenTasks, id: string): Promise<Task | undefined> {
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

export async function forgetTask(context: Context, task: Task, isConfirmed: boolean): Promise<Forgotten> {
  const documents = await documentsOf(context, task);
  const what = t`the task "${titleOf(task)}" with ${count(task.items.length, 'item')}`;
  if (!isConfirmed)
    throw new ConfirmationNeeded(
      t`This erases ${what}, and all private copies of its words.` + describeRemaining(documents),
    );
  const words = [task.goal, task.document.doneWhen.text, task.record?.pauseReason];
  const remaining = await eraseItems(context.project, task, task.items, words);
  await withTasks(context, ({ transaction, tasks }) => {
    const open = [...tasks.all, ...tasks.away].find(({ id }) => id === task.id);
    if (open) transaction.remove(open.path);
    for (const shelf of ['written', 'finished'] as const)
      transaction.remove(shelvedPath(context.project, shelf, task.id));
    const ids = [task.id, ...task.items.map(({ id }) => id), ...forgottenIds(task.document.meta)];
    writeReplaced(transaction, task.id, []);
    transaction.write(shelvedPath(context.project, 'forgotten', task.id), `${ids.join('\n')}\n`);
    transaction.followUps.push(() => keepFacts(context, transaction, { id: task.id, before: task.items }));
  });
  return withRemaining(task.id, t`Erased ${what}.`, [...new Set([...documents, ...remaining])]);
}
