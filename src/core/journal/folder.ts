/** Where the journal is: in the store, unless the work tree has a `.devlog` or the settings ask for one. */

import { existsSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { attempt } from '../base/attempt';
import { LeftoffError } from '../base/errors';
import { contentHash } from '../base/hash';
import { MAIN_WORKTREE, storePath } from '../base/project/folders';
import { ORIGINAL_JOURNAL, type Project } from '../base/project/project';
import { readBytes } from '../base/store/append';
import { linkTarget } from '../base/store/containment';
import { foldersFor, isInStore, locate } from '../base/store/locate';
import { readDisposableJson } from '../base/store/user-file';
import { decode } from './format/outline';

const MAX_SMALL_FILE = 1024 * 1024;

/** Inside the journal's folder: the sessions, and all else that belongs to this machine. */
export const OPEN_FOLDER = '.open';
/** Written last when a `.devlog` is prepared, so it says that Leftoff has been here. */
export const PREPARED_MARK = `${OPEN_FOLDER}/.gitignore`;
/** Holds each log's size after it was last compacted by itself. In a `.devlog`, it says that 0.1.0 began the journal. */
export const BEGAN_FILE = `${OPEN_FOLDER}/began`;

/** Holds a copy of each work tree's `.devlog`. */
export function mirrorsFolder(project: Project): string {
  return join(project.store, 'journals');
}

export function mirrorFolder(project: Project): string {
  // The main work tree's copy is not named by its path, as the repository may move.
  return join(mirrorsFolder(project), project.worktree === MAIN_WORKTREE ? MAIN_WORKTREE : contentHash(project.root));
}

export function hasOwnFolder(project: Project): boolean {
  return existsSync(join(project.root, ORIGINAL_JOURNAL));
}

/** Also true once `git clean` has taken the folder, which the next write brings back. */
export function isJournalInPlace(project: Project): boolean {
  return Boolean(project.settings.journalFolder) || hasOwnFolder(project) || existsSync(mirrorFolder(project));
}

/** The journal's folder or a file in it, to write or to print: from the work tree's root, or absolute. */
export function journalPath(project: Project, name = ''): string {
  return posix.join(isJournalInPlace(project) ? ORIGINAL_JOURNAL : storePath(project, 'journal'), name);
}

/** The absolute folder to write in. */
export function journalFolder(project: Project): string {
  return resolve(project.root, journalPath(project));
}

/** The absolute folder to read, which for a `.devlog` that is gone is its copy. Nothing without a journal. */
export function findJournal(project: Project): string | undefined {
  if (isJournalInPlace(project))
    return [join(project.root, ORIGINAL_JOURNAL), mirrorFolder(project)].find((folder) => existsSync(folder));
  return foldersFor(project, 'journal').some((folder) => existsSync(folder)) ? journalFolder(project) : undefined;
}

/** True while the rounds are read from the copy of a `.devlog` that is gone. */
export function isReadFromCopy(project: Project): boolean {
  return findJournal(project) === mirrorFolder(project);
}

/** The same, for a command that makes no sense without one. */
export function requireJournal(project: Project): string {
  const folder = findJournal(project);
  if (folder) return folder;
  throw new LeftoffError('bad-input', t`${project.root} has no journal. Start one with "leftoff log start".`);
}

/** A file of the journal in `folder`. A link that came with a clone is not followed out of the project. */
export function journalFile(project: Project, folder: string, name: string): string {
  const path = join(folder, name);
  if (folder !== join(project.root, ORIGINAL_JOURNAL)) return isInStore(project, path) ? locate(project, path) : path;
  linkTarget(project.root, path, project);
  return path;
}

/** The text of one of the journal's small files; empty if it cannot be read. */
export function readJournalText(project: Project, folder: string, name: string): string {
  if (!existsSync(isInStore(project, folder) ? journalFile(project, folder, name) : join(folder, name))) return '';
  return attempt(() => decode(readBytes(journalFile(project, folder, name), 0, MAX_SMALL_FILE))) ?? '';
}

/** False for a project that has never had a journal in any work tree, and so need load none of its code. */
export function usesJournal(project: Project): boolean {
  return findJournal(project) !== undefined || existsSync(mirrorsFolder(project));
}

/** The store's journal needs no preparing. */
export function isPrepared(project: Project): boolean {
  return !isJournalInPlace(project) || existsSync(join(project.root, ORIGINAL_JOURNAL, PREPARED_MARK));
}

/** The folder to read sessions and modes from. `git clean` takes them even from a journal that is tracked. */
export function stateFolder(project: Project): string {
  return isPrepared(project) ? journalFolder(project) : mirrorFolder(project);
}

/** The id under which this work tree's sessions and modes are kept. A `.devlog` serves one work tree only. */
export function worktreeInJournal(project: Project): string {
  return isJournalInPlace(project) ? MAIN_WORKTREE : project.worktree;
}

/** One of the journal's small JSON files; nothing if it is missing or damaged. */
export function readJournalJson(project: Project, folder: string, name: string): unknown {
  return readDisposableJson(isInStore(project, folder) ? journalFile(project, folder, name) : join(folder, name));
}
