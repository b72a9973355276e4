/** Brings a parcel's tasks: new ones whole, and known ones part by part. */
import { utimesSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { attempt } from '../../base/attempt';
import { locate } from '../../base/store/locate';
import { count } from '../../base/text';
import { zonedTime } from '../../base/time';
import { describeRemaining } from '../../erasing/copies';
import { eraseItems, forgetTask } from '../../erasing/forget';
import { type Context, lookAgain } from '../../operation';
import { type TaskStore, withTasks } from '../../task/change';
import { assertWritable, type TaskDraft } from '../../task/draft';
import type { Workspace } from '../../task/leave-point';
import { saveGitState } from '../../task/machine-fields';
import { overwrittenItems } from '../../task/overwritten';
import { findTasks, type OpenTasks, readOpenTasks, type Task, taskFrom, titleOf } from '../../task/tasks';
import { readStoredTask, shelvedAt, shelvedPath } from '../../task/vault';
import type { Clone } from '../clone';
import type { ParcelTask, Position } from '../parcel';
import { covers } from '../versions';
import { FATE, POSITION, TaskLedger } from './ledger';
import { type News, TaskMerge } from './merge';

interface Comparison {
  ledger: TaskLedger;
  /** Open, finished, or as last written if its file is gone. */
  ours?: Task;
  isOpen: boolean;
  theirs?: Task;
  news: News;
  action?: 'add' | 'merge' | 'erase' | 'keep';
}

function compare({ project }: Context, clone: Clone, tasks: OpenTasks, { id, text, versions }: ParcelTask): Comparison {
  if (tasks.unreadable[0]) throw tasks.unreadable[0].error;
  const open = [...tasks.all, ...tasks.away].find((task) => task.id === id);
  const ours = open ?? readStoredTask(project, 'finished', id) ?? readStoredTask(project, 'written', id);
  const theirs = text === undefined ? undefined : taskFrom('', text);
  const ledger = new TaskLedger(project, clone, id);
  const isForgotten = !ours && shelvedAt(project, 'forgotten', id) > 0;
  if (ours) ledger.observeTask(ours, open && overwrittenItems(project, open));
  else if (isForgotten) ledger.observe(FATE, 'forgotten');
  const news: News = new Map();
  for (const [key, version] of versions) {
    const order = ledger.orderOf(key, version);
    if (order !== 'known' && version.hash !== ledger.of(key).hash) news.set(key, order);
  }
  const comparison = { ledger, ours, isOpen: Boolean(open), theirs, news };
  if (!theirs) {
    if (!ours || !news.has(FATE)) return comparison;
    const seen = new Map(versions);
    const hasGoneOn = [...ledger.all].some(
      ([key, own]) => key !== POSITION && !covers(seen.get(key)?.seen ?? {}, own.seen),
    );
    return { ...comparison, action: hasGoneOn ? 'keep' : 'erase' };
  }
  if (!ours) return { ...comparison, action: !isForgotten || changesIn(news) > 0 ? 'add' : undefined };
  if (news.size > 0) for (const task of [ours, theirs]) assertWritable(task);
  return { ...comparison, action: news.size > 0 ? 'merge' : undefined };
}

function changesIn(news: News): number {
  return news.size - Number(news.has(POSITION));
}

function describe({ ours, theirs, news, action }: Comparison): string[] {
  const task = ours ?? theirs;
  if (!task || !action) return [];
  const title = titleOf(task);
  if (action === 'erase') return [t`"${title}" was forgotten there, and is erased`];
  if (action === 'keep') return [t`"${title}" was forgotten there, and stays, as you have added to it`];
  if (theirs?.status === 'finished' && (action === 'add' || news.has(FATE))) return [t`"${title}" is finished`];
  if (action === 'add') return [t`"${title}" is new here`];
  return changesIn(news) > 0 ? [t`"${title}" has ${count(changesIn(news), 'change')}`] : [];
}

/** A line for each task that would change. */
export async function previewTasks(context: Context, clone: Clone, tasks: ParcelTask[]): Promise<string[]> {
  const open = await readOpenTasks(context.project);
  return tasks.flatMap((task) => describe(compare(context, clone, open, task)));
}

/** The task whose branch and files have just come, and the work tree as it is with them. */
export interface Arrival {
  id: string;
  workspace: Workspace;
}

export async function bringTasks(
  context: Context,
  clone: Clone,
  tasks: ParcelTask[],
  arrival?: Arrival,
): Promise<{ conflicts: string[]; notes: string[] }> {
  const { project } = context;
  const [conflicts, notes]: [string[], string[]] = [[], []];
  for (const incoming of tasks) {
    const own = arrival?.id === incoming.id ? arrival : undefined;
    const planned = compare(context, clone, findTasks(project, {}), incoming);
    const { ours, theirs, news, action } = planned;
    if (
      !action &&
      !own &&
      incoming.versions.every(([key, version]) => planned.ledger.orderOf(key, version) === 'known')
    )
      continue;
    // The copies go first: should that fail, the words are still there to try again with.
    if (ours && action === 'erase')
      notes.push(describeRemaining((await forgetTask(lookAgain(context), ours, true)).data.remaining));
    const ids =
      ours && theirs && action === 'merge'
        ? await withTasks(context, (store) => new TaskMerge(store.draft(ours), theirs, news).forgotten)
        : [];
    // Erasing spares the words of every item that is not one of these very objects.
    const forgotten = ours?.items.filter(({ id }) => ids.includes(id)) ?? [];
    const erase = async (): Promise<void> => {
      if (ours && forgotten.length > 0)
        notes.push(describeRemaining(await eraseItems({ ...project }, ours, forgotten)));
    };
    if (planned.isOpen) await erase();
    conflicts.push(...(await withTasks(context, (store) => bringTask(store, clone, incoming, own))));
    // Erasing would reword a finished task's items before they are merged.
    if (!planned.isOpen) await erase();
  }
  return { conflicts, notes: notes.map((note) => note.trim()).filter(Boolean) };
}

/** Returns the conflicts. */
function bringTask(store: TaskStore, clone: Clone, incoming: ParcelTask, arrival: Arrival | undefined): string[] {
  const { context, transaction } = store;
  const { project } = context;
  const { ledger, ours, isOpen, theirs, news, action } = compare(context, clone, store.tasks, incoming);
  for (const [key, version] of incoming.versions) ledger.take(key, version);
  ledger.save(transaction);
  const source = ours ?? theirs;
  if (!theirs || !source || !(action || (arrival && isOpen))) return [];

  const isAway = store.tasks.away.includes(source);
  const draft = !isOpen
    ? store.draftInNewFile(titleOf(source), source.document.text)
    : isAway && arrival
      ? store.join(source, arrival.workspace.point)
      : store.draft({ ...source, cameAlong: undefined });
  const { record } = draft;
  if (isAway) record.worktree = source.record?.worktree;
  const conflicts = ours ? new TaskMerge(draft, theirs, news).conflicts : [];
  if (news.get(FATE) === 'newer') Object.assign(record, { status: theirs.status, finished: theirs.record?.finished });
  const order = ours ? news.get(POSITION) : 'newer';
  const takesPosition = order === 'newer' || (order && arrival);
  if (record.status !== 'finished') {
    if (incoming.position && (arrival || (takesPosition && !isAway))) takePosition(draft, incoming.position, arrival);
  } else {
    // The brief quotes no session from before the last finish, which it reads from the file's time.
    const finished = new Date(record.finished ?? context.now);
    const path = locate(project, shelvedPath(project, 'finished', record.id));
    transaction.followUps.push(() => attempt(() => utimesSync(path, finished, finished)));
  }
  transaction.remove(shelvedPath(project, 'forgotten', record.id));
  store.save(draft);
  return conflicts;
}

function takePosition(draft: TaskDraft, position: Position, arrival: Arrival | undefined): void {
  const { isPaused, branch, left, pauseReason, suggestedGoal, topic, inherited, activated } = position;
  const status = isPaused ? 'paused' : 'active';
  Object.assign(draft.record, { status, pauseReason, suggestedGoal, topic, inherited, activated });
  if (branch) draft.setBranch(branch);
  if (left) draft.setLeavePoint(left);
  if (!arrival) return;
  const { workspace } = arrival;
  // The pull has just said what became of each file. Commits that only this machine has are still news.
  draft.setLeavePoint({ ...workspace.point, ...left, files: workspace.point.files });
  draft.record.activated = zonedTime(draft.context.now);
  saveGitState(draft, workspace);
}
