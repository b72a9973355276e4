/** An agent that has just searched is likely to again, so the index takes in the next change at once. */
import { join } from 'node:path';
import { inPlaceTaskFolder, openProject } from '../core/base/project/project';
import { CAN_WATCH, onNextChange, watchOnce } from '../core/base/store/watch';
import { findJournal } from '../core/journal/folder';
import type { Operation } from '../core/operation';

/** A search that comes together with the change goes first. */
const YIELD_MS = 2;

/** The projects in which a search has run since the last change. */
const searched = new Set<string>();
const watched = new Set<string>();

export async function keepIndexWarm({ command, effect }: Operation, folder: string): Promise<void> {
  if (effect !== 'read') return catchUp(folder);
  if (command !== 'search' || searched.has(folder) || !CAN_WATCH) return;
  searched.add(folder);
  onNextChange(() => setTimeout(catchUp, YIELD_MS, folder).unref());
  // The search itself watches the topics of a large store.
  const project = await openProject(folder);
  for (const path of [
    join(project.root, inPlaceTaskFolder(project)),
    join(project.store, 'tasks'),
    findJournal(project) ?? [],
  ].flat()) {
    const onEnd = (hasChanged: boolean): void => {
      watched.delete(path);
      if (!hasChanged) searched.delete(folder);
    };
    if (!watched.has(path) && watchOnce(path, onEnd)) watched.add(path);
  }
}

async function catchUp(folder: string): Promise<void> {
  if (!searched.delete(folder)) return;
  try {
    await (await import('../core/search/index/open')).withCorpus(await openProject(folder), {}, () => {});
  } catch {
    // The next search meets the same fault, and reports it.
  }
}
