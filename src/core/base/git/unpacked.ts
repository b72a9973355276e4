/** Tells what came out of an archive from what was made here. An archive sets when a file was changed, but not when it arrived. */
import { lstatSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../attempt';
import { type GitFolders, gitFoldersOf } from './layout';

const ONE_WRITE_MS = 100;
const ONE_UNPACKING_MS = 1000;

/** Git writes `description` once, as it makes a repository. One that lacks the file cannot show where it was made. */
export function isUnpacked({ commonFolder }: GitFolders): boolean {
  const stats = statsOf(join(commonFolder, 'description'));
  return !stats?.isFile() || hasTimeFromElsewhere(stats);
}

/** True for a file or link that was unpacked together with the project's repository. */
export function cameInArchive(root: string, path: string): boolean {
  const git = gitFoldersOf(root);
  const stats = git && isUnpacked(git) && statsOf(path);
  if (!stats) return false;
  // unzip gives a link no time. It makes the links last, and then sets the folders' times.
  const endedAt = statsOf(join(git.commonFolder, 'refs'))?.ctimeMs ?? 0;
  return hasTimeFromElsewhere(stats) || Math.abs(stats.ctimeMs - endedAt) < ONE_UNPACKING_MS;
}

function hasTimeFromElsewhere({ birthtimeMs, ctimeMs, mtimeMs }: Stats): boolean {
  // macOS moves a file's birth back with its time.
  const arrivedAt = (process.platform !== 'darwin' && birthtimeMs) || ctimeMs;
  return mtimeMs < arrivedAt - ONE_WRITE_MS || mtimeMs > ctimeMs + ONE_WRITE_MS;
}

function statsOf(path: string): Stats | undefined {
  return attempt(() => lstatSync(path, { throwIfNoEntry: false }));
}
