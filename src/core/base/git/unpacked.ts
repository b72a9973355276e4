/** Tells what came out of an archive from what was made here. An archive sets when a file was changed, but not when it arrived. */
import { lstatSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../attempt';
import { entriesIn } from '../store/glance';
import { type GitFolders, gitFoldersOf } from './layout';

const ONE_WRITE_MS = 100;
const ONE_UNPACKING_MS = 1000;

/**
 * Git writes `description` once, as it makes a repository, if its template has one. It writes its other files again
 * and again, so without it every one of them, and every hook, must show that it was written here.
 */
export function isUnpacked({ commonFolder }: GitFolders): boolean {
  const description = statsOf(join(commonFolder, 'description'));
  if (description?.isFile()) return hasTimeFromElsewhere(description);
  if (!statsOf(join(commonFolder, 'config'))?.isFile()) return true;
  return ['.', 'info', 'hooks']
    .flatMap((name) =>
      entriesIn(join(commonFolder, name)).map((entry) => statsOf(join(commonFolder, name, entry.name))),
    )
    .some((stats) => stats && hasTimeFromElsewhere(stats));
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
