/**
 * Finds what a person's save has overwritten: their editor held an older text while a command added to the file.
 * Deleting an item by hand leaves its stamp in the comment block, whereas an older text lacks the stamp too.
 */
import { posix } from 'node:path';
import type { Project } from '../base/project/project';
import { readInProject } from '../base/store/source';
import { entryText } from './format/meta';
import { contentOf, type ItemContent } from './item';
import { type OverwrittenItem, readEntry, readStamp, stampKey } from './records';
import { findTasks, type Task, taskFrom, worktreesOf } from './tasks';
import { readStoredTask, shelvedPath, storedIds } from './vault';

/** The task as Leftoff last wrote it; the task itself if nobody has edited it since. */
export function lastWritten(project: Project, task: Task): Task | undefined {
  if (task.record) {
    const text = readInProject(project, shelvedPath(project, 'written', task.id));
    return text === task.document.text ? task : text === undefined ? undefined : taskFrom(task.path, text);
  }
  // Only its name tells which task a file without a comment block was.
  const { all, away } = findTasks(project, {});
  const isInUse = (id: string): boolean => [...all, ...away].some((other) => other.id === id);
  return storedIds(project, 'written')
    .flatMap((id) => (isInUse(id) ? [] : (readStoredTask(project, 'written', id) ?? [])))
    .find((copy) => copy.path === posix.basename(task.path) && worktreesOf(copy).includes(project.worktree));
}

export function findOverwritten(task: Task, written: Task | undefined): OverwrittenItem[] {
  const { meta } = task.document;
  const before = written?.document.meta ?? meta;
  const found = new Map((readEntry(before, 'overwritten') ?? []).map((entry) => [entry.id, entry]));
  for (const item of written === task ? [] : (written?.items ?? [])) {
    const key = stampKey(item.id);
    const stamp = entryText(before, key) === entryText(meta, key) ? undefined : readStamp(before, item.id);
    if (stamp) found.set(item.id, { id: item.id, stamp, item: { ...contentOf(item) } });
  }
  if (found.size === 0) return [];
  const wordingOf = ({ kind, text }: ItemContent): string => `${kind} ${text}`;
  const byId = new Map(task.items.map((item) => [item.id, item]));
  const byWording = new Map(task.items.toReversed().map((item) => [wordingOf(item), item]));
  return [...found.values()].filter(({ id, stamp, item }) => {
    const present = byId.get(id) ?? byWording.get(wordingOf(item));
    return !present || (stamp.changed !== undefined && !isSame(present, item));
  });
}

function isSame(a: ItemContent, b: ItemContent): boolean {
  return JSON.stringify(contentOf(a)) === JSON.stringify(contentOf(b));
}

export function overwrittenItems(project: Project, task: Task): OverwrittenItem[] {
  return findOverwritten(task, lastWritten(project, task));
}
