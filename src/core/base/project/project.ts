import { basename, join, posix, resolve } from 'node:path';
import { type GitFolders, gitFoldersOf, nearestWith } from '../git/layout';
import { assertContained, isCovered, realPath } from '../store/containment';
import { vaultFolder } from './folders';
import { DEFAULT_SETTINGS, loadSettings, SETTINGS_FILE, type Settings } from './settings';

export const LOCAL_FOLDER = '.leftoff';
export const JOURNAL_FOLDER = '.devlog';
export const SESSION_CONTEXT_FILE = '.devlog-session-context';
export const TASK_FILE = 'dev-task-state.md';
export const TASK_FILE_PATTERN = /^dev-task-state(\.[^/]+)?\.md$/i;
export const INTERRUPTION_LOG = 'interruption_log.md';
export const HANDOFF_NAME = /(^|[-_ ])handoff\.md$/i;

/** One look at a work tree. What git says is remembered on it, so open a new one for each operation. */
export interface Project {
  root: string;
  name: string;
  settings: Settings;
  /** An untrusted folder is only read, and git never runs in it. */
  isTrusted: boolean;
  git?: GitFolders;
}

export async function openProject(folder: string, { isTrusted = true } = {}): Promise<Project> {
  const root = findRoot(folder);
  const git = isTrusted ? gitFoldersOf(root) : undefined;
  const project = { root, name: basename(root), settings: await loadSettings(root, isTrusted), isTrusted, git };
  for (const name of [LOCAL_FOLDER, JOURNAL_FOLDER]) assertContained(root, join(root, name), project);
  // No link in the vault is ours. A snapshot's copies are many, and are checked against their names.
  const vault = git && vaultFolder(project);
  if (vault) assertContained(root, vault, { isTrusted: false, skip: join(vault, 'snapshots') });
  return project;
}

/** The work tree's root; without git, the nearest folder that holds Leftoff's files, else the folder itself. */
export function findRoot(folder: string): string {
  const start = realPath(resolve(folder));
  const ownFiles = [
    JOURNAL_FOLDER,
    `${LOCAL_FOLDER}/.gitignore`,
    SETTINGS_FILE,
    `${DEFAULT_SETTINGS.taskFolder}/${TASK_FILE}`,
  ];
  return nearestWith(start, ['.git']) ?? nearestWith(start, ownFiles) ?? nearestWith(start, [TASK_FILE]) ?? start;
}

export function localFolder(project: Project): string {
  return join(project.root, LOCAL_FOLDER);
}

/** Leftoff's private files are never the user's uncommitted work, even where git does not ignore them. */
export function isOwnFile(project: Project, path: string): boolean {
  if (isCovered(path, LOCAL_FOLDER) || isCovered(path, JOURNAL_FOLDER) || path.toLowerCase() === TASK_FILE) return true;
  const name = posix.basename(path);
  return (
    posix.dirname(path) === project.settings.taskFolder &&
    (TASK_FILE_PATTERN.test(name) || name.toLowerCase() === INTERRUPTION_LOG)
  );
}

interface ProjectQuery<T> {
  (project: Project): Promise<T>;
  isStarted(project: Project): boolean;
}

/** Lets rules and the brief each ask for what they need, while git is asked once. */
export function oncePerProject<T>(query: (project: Project) => Promise<T>): ProjectQuery<T> {
  const answers = new WeakMap<Project, Promise<T>>();
  const ask = (project: Project): Promise<T> => {
    const answer = answers.get(project) ?? query(project);
    answers.set(project, answer);
    return answer;
  };
  return Object.assign(ask, { isStarted: (project: Project) => answers.has(project) });
}

/** A handoff describes the work, and is not part of it. */
export function isHandoffPath(path: string): boolean {
  return /-handoff\.md$/i.test(path);
}
