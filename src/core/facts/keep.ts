/** Copies a task's facts to the user's store. Call all of it with the store's lock held. */

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt';
import type { Project } from '../base/project/project';
import { rememberRoots } from '../base/project/renames';
import { maskSecrets } from '../base/secrets/mask';
import { namesIn } from '../base/store/glance';
import { hasInbox, inboxCopies } from '../base/store/inbox';
import type { Transaction } from '../base/store/transaction';
import { replaceFile } from '../base/store/user-file';
import type { Context } from '../operation';
import type { TaskDraft } from '../task/draft';
import type { Item } from '../task/item';
import { readStamp } from '../task/records';
import { findTasks, type Task, taskFrom } from '../task/tasks';
import { readStoredTask, storedIds } from '../task/vault';
import { type Fact, type FactKind, isFact, isFactKind, type Mark, timeAfter, type Version } from './store/fact';
import { identifyProject } from './store/identity';
import { readShelf, shelfPath, updateShelf } from './store/shelves';

/** In the store, an empty file for each task that changed while the user's folder was closed, as it is in a sandbox. */
const OWED = 'tasks/facts-owed';

interface TaskChange {
  id: string;
  /** Its items before. One of them may be in the store through an import alone. */
  before?: readonly Item[];
  /** Missing if the task was forgotten. */
  after?: Task;
}

/** Most saves touch no fact, and need not parse the task again. */
export function changeIn({ task, record, touched }: TaskDraft, savedText: string): TaskChange {
  const after = [...touched].some(isFactKind) ? taskFrom(task.path, savedText) : { ...task, status: record.status };
  return { id: record.id, before: task.items, after };
}

/** True if a write from outside a sandbox would bring the user's store more facts. */
export function owesFacts(project: Project): boolean {
  return hasInbox(project) || namesIn(join(project.store, OWED)).length > 0;
}

/** Never fails, as the change itself is saved already. */
export function keepFacts(context: Context, { usesInbox }: Transaction, change: TaskChange): void {
  const { project } = context;
  try {
    shelve(context, change);
  } catch {
    const name = `${OWED}/${change.id}`;
    attempt(() => replaceFile(usesInbox ? inboxCopies(project, name).waiting : join(project.store, name), ''));
  }
}

/** What fails is tried again at the next write. */
export function keepOwedFacts(context: Context): void {
  const { project } = context;
  attempt(() => {
    for (const id of namesIn(join(project.store, OWED)).filter((name) => /^\w+$/.test(name))) {
      const open = findTasks(project, {}).all.find((task) => task.id === id);
      // It is for its own work tree to say where it is.
      if (!open && storedIds(project, 'written').includes(id)) continue;
      shelve(context, { id, after: open ?? readStoredTask(project, 'finished', id) });
      rmSync(join(project.store, OWED, id));
    }
  });
}

function shelve({ project, now }: Context, { id, before = [], after }: TaskChange): void {
  const identity = identifyProject(project, { remember: true });
  const shelf = readShelf(shelfPath(identity, id));
  if (shelf.task?.root !== project.root) rememberRoots(project, [project.root]);
  const earlier = new Map(shelf.versions.map((version) => [version.id, version]));
  const markOf = (item: string): Mark => ({
    project: identity,
    task: id,
    id: item,
    changed: timeAfter(earlier.get(item)?.changed, now),
  });
  const isShared = project.settings.shareFacts !== false;
  const versions = new Map<string, Version>();
  const heldBack = new Set<string>();
  for (const item of after && isShared ? after.items.filter(({ kind }) => isFactKind(kind)) : []) {
    const old = earlier.get(item.id);
    if (project.settings.mistakes) {
      if (old) versions.set(item.id, old);
      else heldBack.add(item.id);
      continue;
    }
    const kept = old && isFact(old) && says(old, item) ? old : factFrom(item, after as Task, markOf(item.id), old);
    versions.set(item.id, kept);
  }
  for (const item of [
    ...earlier.keys(),
    ...before.flatMap(({ id, kind }) => (isShared && isFactKind(kind) ? id : [])),
  ]) {
    if (versions.has(item) || heldBack.has(item)) continue;
    const old = earlier.get(item);
    const gone = !after || readStamp(after.document.meta, item)?.forgotten ? 'forgotten' : 'removed';
    versions.set(item, old && !isFact(old) ? old : { ...markOf(item), gone });
  }
  const task = after && {
    project: identity,
    id,
    root: project.root,
    path: after.status === 'finished' ? undefined : after.path,
  };
  updateShelf(shelf, { task, versions: [...versions.values()].map((each) => ({ ...each, project: identity })) });
}

function wordsOf({ text, details, why, insteadOf }: Item): Pick<Fact, 'text' | 'why' | 'insteadOf'> {
  return { text: [text, ...details].join('\n'), why, insteadOf };
}

function stateOf({ superseded, done }: Item): Fact['state'] {
  return superseded ? 'superseded' : done ? 'resolved' : undefined;
}

/** Text that is stored as it reads needs no masking again. */
function says(fact: Fact, item: Item): boolean {
  const words = wordsOf(item);
  const isSame = (key: keyof typeof words): boolean => fact[key] === words[key] || fact[key] === masked(words[key]);
  return (
    fact.kind === item.kind && fact.state === stateOf(item) && isSame('text') && isSame('why') && isSame('insteadOf')
  );
}

function masked(text: string | undefined): string | undefined {
  return text && maskSecrets(text);
}

function factFrom(item: Item, task: Task, mark: Mark, old: Version | undefined): Fact {
  const stamp = readStamp(task.document.meta, item.id);
  const { text, why, insteadOf } = wordsOf(item);
  // A copy that arrives late, as through a handoff, is no newer than its stamp says. One that is put back is new.
  const timeOf = (time?: string): string => (time ? new Date(time).toISOString() : mark.changed);
  const isPutBack = old && !isFact(old) && old.gone === 'forgotten';
  return {
    ...mark,
    kind: item.kind as FactKind,
    text: maskSecrets(text),
    why: masked(why),
    insteadOf: masked(insteadOf),
    state: stateOf(item),
    at: old && isFact(old) ? old.at : timeOf(isPutBack ? undefined : stamp?.at),
    changed: old ? mark.changed : timeOf(stamp?.changed ?? stamp?.at),
  };
}
