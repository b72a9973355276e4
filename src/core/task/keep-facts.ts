/** Copies a task's facts to the user's store. Call all of it with the work tree's lock held. */
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt';
import { LOCAL_FOLDER, localFolder } from '../base/project/project';
import { maskSecrets } from '../base/secrets/mask';
import { linkTarget, realPath } from '../base/store/containment';
import { listFolder } from '../base/store/read';
import { replaceFile } from '../base/store/user-file';
import { type Fact, type FactKind, isFact, isFactKind, type Mark, timeAfter, type Version } from '../fact-store/fact';
import { identifyProject } from '../fact-store/identity';
import { readShelf, shelfPath, updateShelf } from '../fact-store/shelves';
import type { Context } from '../operation';
import type { TaskDraft } from './draft';
import type { Item } from './item';
import { readStamp } from './records';
import { type Task, taskFrom } from './tasks';
import { readStoredTask } from './vault';

const WAITING = 'facts-waiting';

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

/** Names the tasks that changed while the home folder was read-only, as it is in an agent's sandbox. */
function waitingFolder(root: string): string {
  return join(root, LOCAL_FOLDER, WAITING);
}

export function hasWaitingFacts(root: string): boolean {
  return existsSync(waitingFolder(root));
}

/** Never fails, as the change itself is saved already. */
export function keepFacts(context: Context, change: TaskChange): void {
  const { project } = context;
  try {
    shelve(context, change);
  } catch {
    attempt(() => replaceFile(linkTarget(project.root, join(waitingFolder(project.root), change.id)), ''));
  }
}

/** What fails is tried again at the next write. */
export function catchUpFacts(context: Context): void {
  const { project } = context;
  if (!hasWaitingFacts(project.root)) return;
  attempt(() => {
    const folder = waitingFolder(project.root);
    if (realPath(folder) !== join(realPath(localFolder(project)), WAITING)) return;
    for (const id of listFolder(folder).filter((name) => /^\w+$/.test(name))) {
      const task = readStoredTask(project, 'open', id) ?? readStoredTask(project, 'finished', id);
      shelve(context, { id, after: task && { ...task, path: `${project.settings.taskFolder}/${task.path}` } });
    }
    rmSync(folder, { recursive: true });
  });
}

function shelve({ project, now }: Context, { id, before = [], after }: TaskChange): void {
  const identity = identifyProject(project, { remember: true });
  const shelf = readShelf(shelfPath(identity, id));
  const earlier = new Map(shelf.versions.map((version) => [version.id, version]));
  const markOf = (item: string): Mark => ({
    project: identity,
    task: id,
    id: item,
    changed: timeAfter(earlier.get(item)?.changed, now),
  });
  const isShared = project.settings.shareFacts !== false;
  const versions = new Map<string, Version>();
  for (const item of after && isShared ? after.items.filter(({ kind }) => isFactKind(kind)) : []) {
    const old = earlier.get(item.id);
    const kept = old && isFact(old) && says(old, item) ? old : factFrom(item, after as Task, markOf(item.id), old);
    versions.set(item.id, kept);
  }
  for (const item of [
    ...earlier.keys(),
    ...before.flatMap(({ id, kind }) => (isShared && isFactKind(kind) ? id : [])),
  ]) {
    if (versions.has(item)) continue;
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
