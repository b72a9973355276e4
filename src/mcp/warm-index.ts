/** An agent that has just searched is likely to again, so the index takes in the task's next change at once. */
import { join } from 'node:path';
import { openProject } from '../core/base/project/project';
import { CAN_WATCH, watchOnce } from '../core/base/store/watch';
import type { Operation } from '../core/operation';

/** The folders in which a search has run since the task last changed. */
const searched = new Set<string>();

export async function keepIndexWarm({ command, effect }: Operation, folder: string): Promise<void> {
  if (effect !== 'read') return catchUp(folder);
  if (command !== 'search' || searched.has(folder) || !CAN_WATCH) return;
  const { root, settings } = await openProject(folder);
  const onEnd = (hasChanged: boolean): unknown => (hasChanged ? catchUp(folder) : searched.delete(folder));
  if (watchOnce(join(root, settings.taskFolder), onEnd)) searched.add(folder);
}

async function catchUp(folder: string): Promise<void> {
  if (!searched.delete(folder)) return;
  try {
    await (await import('../core/search/index/open')).updateIndex(await openProject(folder));
  } catch {
    // The next search meets the same fault, and reports it.
  }
}
