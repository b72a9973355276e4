import { existsSync } from 'node:fs';
import { basename, join, posix, resolve } from 'node:path';
import { type GitFolders, gitFoldersOf, nearest, nearestWith } from '../git/layout';
import { assertContained, isCovered, pathWithin, realPath } from '../store/containment';
import { storeFolder, storePath, worktreeId } from './folders';
import { claimStore } from './renames';
import { loadSettings, SETTINGS_FILE, type Settings } from './settings';

/** Holds the inbox while something waits in it. */
export const LOCAL_FOLDER = '.leftoff';
/** The original systems' places, which are used where a project has them. */
export const ORIGINAL_JOURNAL = '.devlog';
const ORIGINAL_TASKS = 'docs/_meta';
export const SESSION_CONTEXT_FILE = '.devlog-session-context';
export const TASK_FILE = 'dev-task-state.md';
export const TASK_FILE_PATTERN = /^dev-task-state(\.[^/]+)?\.md$/i;
export const INTERRUPTION_LOG = 'interruption_log.md';
/** A task or the interruption log, also in an editor's copy such as `x.md~`, `.x.md.swp` or `#x.md#`. */
const OWN_NAME = /^[.#]*((?:dev-task-state(?:\..+)?|interruption_log)\.md)(?:[.~#].*)?$/i;
export const HANDOFF_NAME = /(^|[-_ ])handoff\.md$/i;

/** One look at a work tree. What git says is remembered on it, so open a new one for each operation. */
export interface Project {
  root: string;
  name: string;
  settings: Settings;
  /** An untrusted folder is only read, and git never runs in it. */
  isTrusted: boolean;
  git?: GitFolders;
  /** The folder of all that is private, which the project's work trees share. */
  store: string;
  /** This work tree's id in the store. */
  worktree: string;
  /** The id of the agent's session that looks, which has its own active task. */
  session?: string;
}

export async function openProject(
  folder: string,
  { isTrusted = true, session }: Partial<Pick<Project, 'isTrusted' | 'session'>> = {},
): Promise<Project> {
  const root = findRoot(folder);
  const settings = await loadSettings(root, isTrusted);
  const project = { ...placesOf(root, isTrusted), settings, isTrusted, session };
  for (const name of [LOCAL_FOLDER, ORIGINAL_JOURNAL]) assertContained(root, join(root, name), project);
  // No link in the store is ours. A snapshot's copies are many, and are checked against their names.
  const { store } = project;
  if (existsSync(join(root, '.git')))
    assertContained(root, store, { isTrusted: false, skip: join(store, 'snapshots') });
  return project;
}

function placesOf(root: string, isTrusted: boolean): Omit<Project, 'settings' | 'isTrusted'> {
  const git = gitFoldersOf(root);
  const [store, worktree] = [storeFolder(root, git), worktreeId(git)];
  return { root, name: basename(root), git: isTrusted ? git : undefined, store, worktree };
}

/** Another work tree of the project, under this one's settings. */
export function inWorktree(project: Project, root: string): Project {
  return { ...project, ...placesOf(root, project.isTrusted) };
}

/** The work tree's root; without git, the nearest folder that Leftoff has files of, else the folder itself. */
export function findRoot(folder: string): string {
  const start = realPath(resolve(folder));
  const ownFiles = [
    ORIGINAL_JOURNAL,
    `${LOCAL_FOLDER}/.gitignore`,
    `${LOCAL_FOLDER}/inbox`,
    SETTINGS_FILE,
    `${ORIGINAL_TASKS}/${TASK_FILE}`,
  ];
  const isUsed = (root: string): boolean => claimStore(root) || ownFiles.some((name) => existsSync(join(root, name)));
  return nearestWith(start, ['.git']) ?? nearest(start, isUsed) ?? nearestWith(start, [TASK_FILE]) ?? start;
}

/** Where task files in the work tree are looked for. */
export function inPlaceTaskFolder({ settings }: Project): string {
  return settings.taskFolder ?? ORIGINAL_TASKS;
}

/** Where a new task goes. */
export function taskFolder(project: Project): string {
  return project.settings.taskFolder ?? storePath(project, 'tasks');
}

/** Leftoff's private files are never the user's uncommitted work, even where git does not ignore them. */
export function isOwnFile(project: Project, path: string): boolean {
  if (isCovered(path, LOCAL_FOLDER) || isCovered(path, ORIGINAL_JOURNAL)) return true;
  if (/^(\.git\/|\/|[a-z]:)/i.test(path)) return pathWithin(project.store, resolve(project.root, path)) !== undefined;
  const name = OWN_NAME.exec(posix.basename(path))?.[1];
  const folder = name && posix.dirname(path);
  return folder === inPlaceTaskFolder(project) || (folder === '.' && name?.toLowerCase() === TASK_FILE);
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
