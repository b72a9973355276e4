import { join } from 'node:path';
import type { Project } from '../project/project';
import { modifiedAt } from '../store/glance';
import { readStatus } from './status';

/** Empty without a stash, and different after each push or drop. */
export async function stashState(project: Project): Promise<string> {
  const { stashes } = await readStatus(project);
  if (!project.git || stashes === 0) return '';
  const { commonFolder } = project.git;
  // A reftable keeps the stash's log with all other refs.
  const time =
    modifiedAt(join(commonFolder, 'logs/refs/stash')) || modifiedAt(join(commonFolder, 'reftable/tables.list'));
  return `${stashes} ${time}`;
}
