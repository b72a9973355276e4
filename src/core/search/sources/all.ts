import type { Project } from '../../base/project/project';
import type { Finder, Listed } from '../model';
import { documentSources, memorySources, noteSources } from './folders';
import { journalSources } from './journal';
import { sessionSources } from './sessions';
import { taskSources } from './tasks';

/** Snapshots are exact and unmasked, so they are never among them. */
const FINDERS: Finder[] = [memorySources, taskSources, documentSources, noteSources, journalSources, sessionSources];

export async function findSources(project: Project): Promise<Listed[]> {
  return (await Promise.all(FINDERS.map((find) => find(project)))).flat();
}
