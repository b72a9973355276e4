/**
 * A sandbox may close the store to writers. They then change copies of its files in the work tree's inbox, which
 * readers prefer, and which the next writer from outside takes in.
 */

import { existsSync, mkdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { attempt } from '../attempt';
import { fileError, LeftoffError, systemCode } from '../errors';
import { readPointer } from '../git/layout';
import { LOCAL_FOLDER, type Project } from '../project/project';
import { sizeOf } from './append';
import { isTracked, linkTarget } from './containment';
import { namesIn } from './glance';
import { isLocked, LOCK, takeLock } from './lock';
import { Staging } from './staging';

const IGNORE_FILE = '.gitignore';
// A recursive `mkdir` below a read-only folder reports ENOENT.
const CLOSED = ['EACCES', 'EPERM', 'EROFS', 'ENOENT', 'ENOTDIR', 'EEXIST'];

export function isClosed(error: unknown): boolean {
  return CLOSED.includes(systemCode(error) ?? '');
}

export function inboxFolder({ root }: Pick<Project, 'root'>): string {
  return join(root, LOCAL_FOLDER, 'inbox');
}

/** `waiting` is the sandbox's version of a store file, `original` the one it began from. `original` alone means deleted. */
export function inboxCopies(project: Project, name = ''): { waiting: string; original: string } {
  const inbox = inboxFolder(project);
  return { waiting: join(inbox, 'waiting', name), original: join(inbox, 'original', name) };
}

const tracked = new WeakMap<Project, boolean>();

/** An inbox that git tracks came with a clone, and counts for nothing. */
export function hasInbox(project: Project): boolean {
  const inbox = inboxFolder(project);
  if (!project.isTrusted || !existsSync(inbox)) return false;
  if (!tracked.has(project)) tracked.set(project, Boolean(project.git && isTracked(inbox)));
  return !tracked.get(project);
}

/** Makes the inbox, hidden from git, and returns its folder. */
export function openInbox(project: Project): string {
  assertRepositoryIsThere(project);
  const inbox = inboxFolder(project);
  const ignoreFile = linkTarget(project.root, join(inbox, IGNORE_FILE));
  if (existsSync(inbox) && !hasInbox(project)) throw noPlaceToWrite(project, t`Git tracks ${inbox}.`);
  mkdirSync(inbox, { recursive: true, mode: 0o700 });
  // A full disk or a kill may have left it empty.
  if (sizeOf(ignoreFile) === 0) writeFileSync(ignoreFile, '*\n');
  return inbox;
}

/**
 * For a writer that cannot take the store's lock. A writer outside takes that one and then looks for the inbox, while
 * this one takes the inbox's and then looks at the store's, so at least one of them sees the other.
 */
export async function lockInbox(project: Project): Promise<() => void> {
  try {
    for (;;) {
      const release = await takeLock(openInbox(project));
      if (!isLocked(project.store)) {
        // The lock's last holder deletes the ignore file if it leaves the inbox empty.
        openInbox(project);
        return () => closeInbox(project, release);
      }
      release();
      await sleep(20);
    }
  } catch (error) {
    throw isClosed(error) ? noPlaceToWrite(project, fileError('write', inboxFolder(project), error).message) : error;
  }
}

/** Call with the inbox's lock held. An unfinished plan that is found there may write only in the work tree. */
export function stagingInInbox(project: Project): Staging {
  return new Staging(inboxFolder(project), (path) => linkTarget(project.root, path));
}

/** Releases the inbox's lock, and leaves nothing behind if nothing waits. */
export function closeInbox(project: Project, release: () => void): void {
  const inbox = inboxFolder(project);
  const isEmpty = namesIn(inbox).every((name) => name === IGNORE_FILE || name === LOCK);
  if (isEmpty) rmSync(join(inbox, IGNORE_FILE), { force: true });
  release();
  for (const folder of [inbox, dirname(inbox)]) attempt(() => rmdirSync(folder));
}

/** A linked work tree that cannot read its store would open a second task, which then passes for the main tree's. */
function assertRepositoryIsThere({ root }: Project): void {
  const pointer = readPointer(join(root, '.git'));
  if (/.[\\/]worktrees[\\/]./.test(pointer) && !existsSync(resolve(root, pointer)))
    throw new LeftoffError(
      'failed',
      t`Nothing was saved: this work tree's git folder, ${pointer}, is missing. If the repository was moved or renamed, run "git worktree repair" in it.`,
    );
}

function noPlaceToWrite({ store }: Project, cause: string): LeftoffError {
  return new LeftoffError(
    'failed',
    t`Nothing was saved: ${store} cannot be written from here, and neither can the inbox. ${cause} In a sandbox, use the "record" tool of Leftoff's MCP server.`,
  );
}
