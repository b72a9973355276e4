/** Where a work tree's journal is. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { attempt } from '../base/attempt';
import { LeftoffError } from '../base/errors';
import { contentHash } from '../base/hash';
import { vaultFolder } from '../base/project/folders';
import { JOURNAL_FOLDER, type Project } from '../base/project/project';
import { readBytes } from '../base/store/append';
import { linkTarget } from '../base/store/containment';
import { decode } from './format/outline';

const MAX_SMALL_FILE = 1024 * 1024;

/** Inside the journal's folder: the sessions, and all else that belongs to this machine. */
export const OPEN_FOLDER = '.open';
/** Written last when a folder is prepared, so it says that Leftoff has been here. */
export const PREPARED_MARK = `${OPEN_FOLDER}/.gitignore`;
/** Only a journal that Leftoff began has it. It holds each log's size after it was last compacted by itself. */
export const BEGAN_FILE = `${OPEN_FOLDER}/began`;
/** The main work tree's copy is not named by its path, as the repository may move. */
export const MAIN_MIRROR = 'main';

export function mirrorsFolder(project: Project): string {
  return join(vaultFolder(project), 'journals');
}

export function mirrorFolder(project: Project): string {
  const isLinked = project.git && project.git.folder !== project.git.commonFolder;
  return join(mirrorsFolder(project), isLinked ? contentHash(project.root) : MAIN_MIRROR);
}

/** The folder to read: `.devlog`, or its copy in the vault once it is gone. Nothing without a journal. */
export function findJournal(project: Project): string | undefined {
  if (hasOwnFolder(project)) return join(project.root, JOURNAL_FOLDER);
  return existsSync(mirrorFolder(project)) ? mirrorFolder(project) : undefined;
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
  if (folder === join(project.root, JOURNAL_FOLDER)) linkTarget(project.root, path, project);
  return path;
}

/** The text of one of the journal's small files; empty if it cannot be read. */
export function readJournalText(project: Project, folder: string, name: string): string {
  if (!existsSync(join(folder, name))) return '';
  return attempt(() => decode(readBytes(journalFile(project, folder, name), 0, MAX_SMALL_FILE))) ?? '';
}

export function hasOwnFolder(project: Project): boolean {
  return existsSync(join(project.root, JOURNAL_FOLDER));
}

/** False for a project that has never had a journal in any work tree, and so need load none of its code. */
export function usesJournal(project: Project): boolean {
  return hasOwnFolder(project) || existsSync(mirrorsFolder(project));
}

export function isPrepared(project: Project): boolean {
  return existsSync(join(project.root, JOURNAL_FOLDER, PREPARED_MARK));
}

/** The folder to read sessions and modes from. `git clean` takes them even from a journal that is tracked. */
export function stateFolder(project: Project): string {
  return isPrepared(project) ? join(project.root, JOURNAL_FOLDER) : mirrorFolder(project);
}
