/** The user's facts: the decisions, insights and risks of all their projects. */
import { existsSync, mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileError } from '../../base/errors';
import { memoized } from '../../base/memoized';
import { storePath, storeWithoutGit } from '../../base/project/folders';
import { renamedTo } from '../../base/project/renames';
import { pathWithin } from '../../base/store/containment';
import { takeLock } from '../../base/store/lock';
import { compareText } from '../../base/text';
import { type Fact, type Version, versionName } from './fact';
import { settle } from './settle';
import { factsFolder, readShelf, receivedPath, type StoredShelf, shelfPaths, updateShelf } from './shelves';

export interface StoredFact extends Fact {
  /** The same for all clones of its project. */
  projectKey: string;
  /** Where its task is, if that is on this machine. A finished task has no file. */
  root?: string;
  path?: string;
  /** Its own place in the store. */
  shelved: { path: string; line: number };
}

/** Each fact once, the last changed first. */
export function readFacts(): StoredFact[] {
  const shelves = readShelves();
  const tasks = new Map(shelves.map(({ task }) => [`${task?.project.id}/${task?.id}`, task]));
  const places = new Map(
    shelves.flatMap(({ path, lines }) => lines.map((entry, at) => [entry, { path, line: at + 1 }])),
  );
  const { facts, projectKey } = settle(shelves.flatMap(({ versions }) => versions));
  return facts
    .sort((a, b) => compareText(b.changed, a.changed))
    .map((fact) => {
      const task = tasks.get(`${fact.project.id}/${fact.task}`);
      return {
        ...fact,
        projectKey: projectKey(fact.project),
        root: task?.root,
        path: task?.path,
        shelved: places.get(fact) as StoredFact['shelved'],
      };
    });
}

/** This machine's tasks come first, so that their own words count before a copy's. */
function readShelves(): StoredShelf[] {
  return [...readTaskShelves(), readShelf(receivedPath())];
}

export function readTaskShelves(): StoredShelf[] {
  const received = receivedPath();
  const renamed = memoized(renamedTo);
  const shelves = shelfPaths().flatMap((path) => (path === received ? [] : readShelf(path)));
  // A shelf hears of a renamed folder only at its task's next save.
  return shelves.map((shelf) => {
    const { task } = shelf;
    const root = task?.path && !existsSync(task.root) && renamed(task.root);
    if (!task?.path || !root) return shelf;
    const name = pathWithin(storeWithoutGit(task.root), resolve(root, task.path));
    const path = name ? storePath({ root, store: storeWithoutGit(root) }, name) : task.path;
    return { ...shelf, task: { ...task, root, path } };
  });
}

export function readVersions(): Version[] {
  return readShelves().flatMap(({ versions }) => versions);
}

/** Takes in versions from elsewhere, and erases the text of those that they end. Returns those that were news. */
export async function receive(incoming: readonly Version[]): Promise<Version[]> {
  let release: (() => void) | undefined;
  try {
    mkdirSync(factsFolder(), { recursive: true, mode: 0o700 });
    release = await takeLock(factsFolder());
    const shelves = readTaskShelves();
    const own = shelves.flatMap(({ versions }) => versions);
    const shelf = readShelf(receivedPath());
    const arrived = new Map(incoming.map((version) => [versionName(version), version]));
    // A repository's remote may have changed since, while the fact did not.
    const renamed = shelf.versions.map((version) => {
      const { project = version.project } = arrived.get(versionName(version)) ?? {};
      return { ...version, project };
    });
    const isOwn = new Set(own);
    const { latest } = settle([...own, ...renamed, ...incoming]);
    const kept = latest.filter((version) => !isOwn.has(version));
    updateShelf(shelf, { versions: kept });
    eraseFromClosed(shelves, new Set(latest));
    const wasKnown = new Set(renamed);
    return kept.filter((version) => !wasKnown.has(version));
  } catch (error) {
    throw fileError('write', receivedPath(), error);
  } finally {
    release?.();
  }
}

/** An open task's file is for its work tree to write, and its next save would bring the words back anyway. */
function eraseFromClosed(shelves: StoredShelf[], holding: Set<Version>): void {
  for (const shelf of shelves) {
    const { task } = shelf;
    const versions = shelf.versions.filter((version) => holding.has(version));
    if (versions.length === shelf.versions.length || (task?.path && existsSync(task.root))) continue;
    updateShelf(shelf, { task, versions });
  }
}
