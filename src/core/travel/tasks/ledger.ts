/** A task as the parts that merge by themselves, and the version of each. */
import * as v from 'valibot';
import { contentHash } from '../../base/hash';
import type { Project } from '../../base/project/project';
import { maskDeep } from '../../base/secrets/mask';
import { namesIn } from '../../base/store/glance';
import type { Transaction } from '../../base/store/transaction';
import { type CarriedItem, carriedSections, linesBelow, textOf } from '../../handoff/carried';
import type { Item, ItemContent } from '../../task/item';
import { readStamp } from '../../task/records';
import type { Task } from '../../task/tasks';
import { type Clone, readTravelFile, writeTravelFile } from '../clone';
import type { Position } from '../parcel';
import { Versions, versionList } from '../versions';

/** Whether it is open, finished or forgotten. */
export const FATE = 'fate';
export const POSITION = 'position';
export const STATEMENTS = ['goal', 'doneWhen'] as const;
export const WORDING = ['text', 'why', 'when', 'insteadOf', 'deviatesFrom', 'run', 'files'] as const;

const stored = v.object({ version: v.literal(1), versions: versionList });

export const wordingKey = (id: string): string => `item ${id}`;
/** An item's tick is a part of its own, so that it merges with a rewording. */
export const marksKey = (id: string): string => `marks ${id}`;
export const sectionKey = (title: string): string => `section ${contentHash(title)}`;

export function itemsOf({ items, document }: Task): Map<string, CarriedItem> {
  return new Map(
    items.map((item) => {
      const source = item.details.length > 0 && document.sources.get(item.id);
      return [item.id, { ...item, below: source ? linesBelow(source) : [] }];
    }),
  );
}

/** An item that was struck out by hand says so in its status, which a command can write. */
export function marksOf({
  done,
  status,
  supersededBy,
  superseded,
}: Item): Pick<ItemContent, 'done' | 'status' | 'supersededBy'> {
  return { done, supersededBy, status: status ?? (superseded && !supersededBy ? 'Superseded' : undefined) };
}

export function wordingHash(item: CarriedItem): string {
  return hashOf([item.kind, WORDING.map((key) => item[key]), item.below]);
}

export function positionOf({ record, status, branch, left }: Task): Position | undefined {
  if (!record) return undefined;
  const { pauseReason, suggestedGoal, topic, inherited, activated } = record;
  return { pauseReason, suggestedGoal, topic, inherited, activated, isPaused: status === 'paused', branch, left };
}

/** A secret that was typed into the file is masked on its way into another, which is no change. */
function hashOf(value: unknown): string {
  return value ? contentHash(JSON.stringify(maskDeep(value))) : '';
}

function partsOf(task: Task): Map<string, string> {
  const { document, status } = task;
  const { left, activated: _, ...position } = positionOf(task) ?? {};
  const parts = new Map([
    [FATE, status === 'finished' ? status : ''],
    // Saving again with nothing changed moves only the time.
    [POSITION, contentHash(JSON.stringify([position, left?.commit, left?.files]))],
    ...STATEMENTS.map((key) => [key, hashOf(document[key].text)] as const),
    ...carriedSections(document.lines).map(({ title, prose }) => [sectionKey(title), hashOf(textOf(prose))] as const),
  ]);
  for (const item of itemsOf(task).values()) {
    const marks = [...Object.values(marksOf(item)), readStamp(document.meta, item.id)?.result?.at];
    parts.set(wordingKey(item.id), wordingHash(item)).set(marksKey(item.id), hashOf(marks.some(Boolean) && marks));
  }
  return parts;
}

export class TaskLedger extends Versions {
  constructor(
    project: Project,
    { history }: Clone,
    private readonly id: string,
  ) {
    super(history.id.slice(0, 12), readTravelFile(project, `tasks/${id}.json`, stored)?.versions);
  }

  /** `overwritten` are the items that an editor's save took out by accident, which is no reason to remove them elsewhere. */
  observeTask(task: Task, overwritten: { id: string }[] = []): void {
    const parts = partsOf(task);
    const unsure = new Set(overwritten.flatMap(({ id }) => [wordingKey(id), marksKey(id)]));
    for (const key of new Set([...this.all.keys(), ...parts.keys()]))
      if (!unsure.has(key)) this.observe(key, parts.get(key) ?? '');
  }

  save(transaction: Transaction): void {
    writeTravelFile(transaction, `tasks/${this.id}.json`, { versions: [...this.all] });
  }
}

/** The ids of the tasks that have left or arrived. */
export function travelledIds({ store }: Project): string[] {
  return namesIn(`${store}/travel/tasks`).flatMap((name) => /^(\w+)\.json$/.exec(name)?.[1] ?? []);
}
