import { join } from 'node:path';
import { oncePerProject, type Project } from '../project/project';
import { modifiedAt } from '../store/glance';
import { isCommitId, STASH } from './history';
import { readGitFile } from './layout';
import { tryGit } from './run';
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

/** Newest first. Git is asked only where a reftable holds the stash's log. */
export const readStashIds = oncePerProject(async (project): Promise<string[]> => {
  if (!project.git || (await readStatus(project)).stashes === 0) return [];
  const logged = readGitFile(join(project.git.commonFolder, 'logs', STASH))
    .match(/(?<=^\w+ )\w+/gm)
    ?.reverse();
  const ids = logged ?? (await tryGit(project.root, ['rev-list', '--walk-reflogs', STASH]))?.split('\n');
  return ids?.filter(isCommitId) ?? [];
});
