import { readGitFile } from '../../base/git/layout';
import { readGit, splitRecords } from '../../base/git/run';
import { gitUnattended } from '../../base/git/unattended';
import type { Project } from '../../base/project/project';
import { readBlobs } from '../../snapshots/blobs';
import { type GitFile, MODES, MOST_ARGUMENTS } from '../../snapshots/staged';

export type Committed = Map<string, GitFile & { data: Buffer }>;

/** What a commit holds at these paths. A partial clone fetches the contents that it lacks. */
export async function readCommittedFiles(
  { root, git }: Project,
  commit: string | undefined,
  paths: string[],
): Promise<Committed> {
  if (!commit || paths.length === 0) return new Map();
  const wanted = new Set(paths);
  const listing = await readGit(root, [
    'ls-tree',
    '-r',
    '-z',
    commit,
    '--',
    ...(paths.length > MOST_ARGUMENTS ? [] : paths),
  ]);
  const files = splitRecords(listing).flatMap((record): GitFile[] => {
    const [, gitMode = '', object = '', path = ''] = /^(\d+) blob (\w+)\t(.*)$/s.exec(record) ?? [];
    const mode = MODES[gitMode];
    return mode && wanted.has(path) ? [{ path, object, mode }] : [];
  });
  if (/promisor|partialclone/i.test(readGitFile(`${git?.commonFolder}/config`)))
    await gitUnattended(root, ['cat-file', '--batch-check'], {
      input: files.map(({ object }) => `${object}\n`).join(''),
    });
  return new Map((await readBlobs(root, files, () => true)).map((file) => [file.path, file]));
}
