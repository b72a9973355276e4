/** Versions of files that only git's index or a stash has. */

import { readGit, splitRecords } from '../base/git/run';
import { readChanges, readUntracked } from '../base/git/trees';
import type { Project } from '../base/project/project';
import { readBlobs } from './blobs';
import type { Content } from './manifest';

export interface GitFile {
  path: string;
  object: string;
  mode: Content['mode'];
}

export const MODES: Record<string, Content['mode']> = { '100644': 0o644, '100755': 0o755, '120000': 'link' };
// More paths than this might not fit on a command line.
export const MOST_ARGUMENTS = 50;

/** What the index holds for these paths. `admit` is asked before any content is read. */
export async function readStaged(
  { root }: Project,
  paths: string[],
  admit: (path: string, bytes: number) => boolean,
): Promise<(GitFile & { data: Buffer })[]> {
  const wanted = new Set(paths);
  const named = paths.length > MOST_ARGUMENTS ? [] : paths;
  const index = await readGit(root, ['ls-files', '--stage', '-z', '--', ...named]);
  const files = splitRecords(index).flatMap((record): GitFile[] => {
    const [, gitMode = '', object = '', path = ''] = /^(\d+) (\w+) 0\t(.*)$/s.exec(record) ?? [];
    const mode = MODES[gitMode];
    return mode && wanted.has(path) ? [{ path, object, mode }] : [];
  });
  return readBlobs(root, files, ({ path }, bytes) => admit(path, bytes));
}

export async function readStashed(
  { root }: Project,
  stash: string,
): Promise<{ commit: string; files: GitFile[]; deleted: string[] }> {
  const [commit = '', , untracked] = (await readGit(root, ['rev-parse', `${stash}^@`])).trim().split('\n');
  const changes = (await Promise.all([readChanges(root, commit, stash), readUntracked(root, untracked)])).flat();
  const files = changes.flatMap(({ path, after }): GitFile[] => {
    const mode = after && MODES[after.mode];
    return mode ? [{ path, object: after.object, mode }] : [];
  });
  const present = new Set(files.map(({ path }) => path));
  const deleted = changes.filter(({ from, path, after }) => (!after || from !== path) && !present.has(from));
  return { commit, files, deleted: deleted.map(({ from }) => from) };
}
