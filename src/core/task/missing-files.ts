/** What became of a cited file that is not there. */
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { changesSince } from '../base/git/changes';
import { readCommits } from '../base/git/history';
import { isShallow } from '../base/git/layout';
import { readStatus } from '../base/git/status';
import { fingerprint, MISSING } from '../base/project/fingerprint';
import type { Project } from '../base/project/project';
import { readSource, survivingShare } from './anchors';
import type { Anchor } from './records';

const MAX_CANDIDATES = 100;
const SAME_FILE_SHARE = 0.6;

export interface KnownFile {
  path: string;
  /** A commit that had the file, or was HEAD when it was cited. */
  commit?: string;
  fingerprint?: string;
  anchor?: Anchor;
}

/** For citations that no command has stamped: git tells a deleted file from one that is yet to be written. */
export async function findFormerFiles(
  project: Project,
  paths: string[],
): Promise<{ former: Map<string, KnownFile>; lacksHistory: boolean }> {
  const former = new Map<string, KnownFile>();
  if (paths.length === 0) return { former, lacksHistory: false };
  const { files, commit } = await readStatus(project);
  const deletions = await readCommits(project, ['--diff-filter=D', 'HEAD'], {
    withFiles: true,
    paths: paths.slice(0, MAX_CANDIDATES),
  });
  for (const deletion of deletions?.reverse() ?? []) {
    for (const path of deletion.files) former.set(path, { path, commit: deletion.parents[0] });
  }
  for (const { path, state, renamedFrom } of files) {
    if (renamedFrom || state === 'deleted') former.set(renamedFrom ?? path, { path: renamedFrom ?? path, commit });
  }
  return { former, lacksHistory: Boolean(commit) && (!deletions || isShallow(project.git)) };
}

export async function findRename(project: Project, known: KnownFile): Promise<string | undefined> {
  const { files } = await readStatus(project);
  const committed = (known.commit && (await changesSince(project, known.commit))) || [];
  const inHead = committed.find(({ path }) => path === known.path)?.renamedTo ?? known.path;
  const followed = files.find(({ renamedFrom }) => renamedFrom === inHead)?.path ?? inHead;
  if (fingerprint(project, followed) !== MISSING) return followed;
  // Git knows nothing of a move that is not staged, or of a file that was never committed under its old name.
  const added = [
    ...files.filter(({ code }) => /[?A]/.test(code)),
    ...committed.filter(({ change }) => change === 'added'),
  ].map(({ path }) => path);
  // A citation that has followed one rename names a path that the commit did not have.
  added.push(
    ...committed.flatMap(({ renamedTo }) => renamedTo ?? []),
    ...files.flatMap(({ path, renamedFrom }) => (renamedFrom ? path : [])),
  );
  const hasSameName = (path: string): boolean => posix.basename(path) === posix.basename(known.path);
  const candidates = added
    .sort((a, b) => Number(hasSameName(b)) - Number(hasSameName(a)))
    .slice(0, MAX_CANDIDATES)
    // What a commit added may have been moved or deleted since.
    .filter((path) => existsSync(join(project.root, path)));
  const { anchor } = known;
  const isSimilar = (path: string): boolean => {
    const source = anchor?.sample.includes(' ') ? readSource(project, path) : undefined;
    return Boolean(anchor && source && survivingShare(anchor.sample, source) >= SAME_FILE_SHARE);
  };
  const isIdentical = (path: string): boolean =>
    anchor?.sample !== '' && fingerprint(project, path) === known.fingerprint;
  return (
    candidates.find(isIdentical) ??
    candidates.find(isSimilar) ??
    (known.fingerprint ? undefined : candidates.find(hasSameName))
  );
}
