import { existsSync, type FSWatcher, watch } from 'node:fs';
import { basename, join, posix, relative, sep } from 'node:path';
import { type Disposable, RelativePattern, Uri, workspace } from 'vscode';
import { attempt } from '../../core/base/attempt';
import { nearest } from '../../core/base/git/layout';
import {
  inPlaceTaskFolder,
  isOwnFile,
  LOCAL_FOLDER,
  ORIGINAL_JOURNAL,
  type Project,
} from '../../core/base/project/project';
import { SETTINGS_FILE } from '../../core/base/project/settings';
import { isCovered, pathWithin } from '../../core/base/store/containment';
import { entriesIn } from '../../core/base/store/glance';
import { inboxCopies } from '../../core/base/store/inbox';
import { existingStore, memoryFolders } from '../../core/memory/folder';

/** What may be out of date. The findings always may. */
export interface Change {
  state?: boolean;
  memory?: boolean;
  /** One of the user's own files changed. */
  work?: boolean;
}

// Git renames a finished lock file into place, so the real name is reported too. A commit only locks HEAD.
const GIT_NOISE = /(?<!^HEAD)\.lock$|^(leftoff|objects|COMMIT_EDITMSG)$|^fsmonitor/;

// The inbox and the journal have watchers of their own.
const UNWATCHED = ['.git', LOCAL_FOLDER, ORIGINAL_JOURNAL];

const MAX_WATCHED_TOPICS = 100;

/** Watches a work tree and its git folders, which may lie outside the workspace. */
export class ProjectWatcher implements Disposable {
  private project?: Project;
  private readonly files: Disposable;
  private refs?: Disposable;
  private direct = new Map<string, FSWatcher>();
  private isDisposed = false;

  constructor(
    root: Uri,
    private readonly report: (change: Change) => void,
  ) {
    this.files = watchTree(root, ({ fsPath }) => this.fileChanged(pathWithin(root.fsPath, fsPath) ?? ''));
  }

  /** Takes the project's latest settings and git folders. */
  watch(project: Project): void {
    if (this.isDisposed) return;
    const [before, { git }] = [this.project, project];
    this.project = project;
    // A folder that has appeared may have changed between the last look and now.
    if (this.watchDirectly(project) && before) this.report({ state: true, memory: true });
    if (git?.folder === before?.git?.folder) return;
    this.refs?.dispose();
    this.refs =
      git && watchTree(Uri.file(join(git.commonFolder, 'refs')), ({ path }) => this.gitChanged(basename(path)));
  }

  dispose(): void {
    this.isDisposed = true;
    this.files.dispose();
    this.refs?.dispose();
    for (const watcher of this.direct.values()) watcher.close();
  }

  /**
   * The folders that the views must never miss. The editor's own watcher obeys `files.watcherExclude`, and on Linux
   * it stays blind to a folder that was made together with its parent, as `docs/_meta` is.
   * Returns whether any of them is new.
   */
  private watchDirectly(project: Project): boolean {
    const { root, settings } = project;
    const before = this.direct;
    this.direct = new Map();
    const add = (folder: string, changed: (name: string) => void): void => {
      const watcher = this.direct.has(folder) ? undefined : watchFolder(folder, changed);
      if (watcher) this.direct.set(folder, watcher);
    };
    for (const folder of [inPlaceTaskFolder(project), settings.handoffFolder, ...storeFolders(project)]) {
      if (folder) add(join(root, folder), (name) => this.fileChanged(posix.join(folder, name)));
    }
    for (const folder of gitFolders(project)) add(folder, (name) => this.gitChanged(name));
    for (const folder of [join(project.store, 'tasks'), ...Object.values(inboxCopies(project, 'tasks'))]) {
      const watcher = watchOrAwait(folder, () => this.report({ state: true }));
      // Under another key while it is awaited, so that it counts as new once it is there.
      if (watcher) this.direct.set(existsSync(folder) ? folder : `awaited ${folder}`, watcher);
    }
    for (const watcher of before.values()) watcher.close();
    return [...this.direct.keys()].some((folder) => !before.has(folder));
  }

  private gitChanged(name: string): void {
    if (!GIT_NOISE.test(name)) this.report({ state: true });
  }

  private fileChanged(path: string): void {
    const { project } = this;
    if (path === '.git' && !project?.git) this.report({ state: true });
    else if (!path || path.split('/').some((name) => UNWATCHED.includes(name))) return;
    else if (path === SETTINGS_FILE || !project) this.report({ state: true, memory: true });
    else this.report(changeAt(project, path));
  }
}

function gitFolders(project: Project): string[] {
  const { git } = project;
  if (!git) return [];
  const shared = ['reftable', 'worktrees'].map((name) => join(git.commonFolder, name));
  return [git.folder, ...shared];
}

function storeFolders(project: Project): string[] {
  const store = existingStore(project);
  if (!store) return [];
  // The Work Memory view says why a store cannot be read.
  const entries = entriesIn(join(project.root, store));
  const topics = entries.filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'));
  return [store, ...topics.slice(0, MAX_WATCHED_TOPICS).map(({ name }) => posix.join(store, name))];
}

function changeAt(project: Project, path: string): Change {
  const [taskFolder, { handoffFolder }] = [inPlaceTaskFolder(project), project.settings];
  // A folder that is moved or deleted is reported without its files.
  const holds = (folder: string): boolean => `${folder}/`.startsWith(`${path}/`);
  const touches = (folder: string | false): boolean => Boolean(folder && (holds(folder) || isCovered(path, folder)));
  const isTask = isOwnFile(project, path) || holds(taskFolder);
  return {
    // Reading the state also starts to watch a new topic's folder.
    state:
      isTask ||
      touches(handoffFolder) ||
      memoryFolders(project).some((store) => holds(store) || posix.dirname(path) === store),
    memory: memoryFolders(project).some(touches),
    work: !isTask && posix.dirname(path) !== taskFolder,
  };
}

/** Nothing for a folder that does not exist yet, or that the system will not watch. */
function watchFolder(folder: string, changed: (name: string) => void): FSWatcher | undefined {
  // Windows reports a deleted folder as an error.
  return attempt(() => watch(folder, (_event, name) => changed(name ?? '')).on('error', () => changed('')));
}

/** While the folder does not exist, it reports the next folder that is made on the way to it. */
export function watchOrAwait(folder: string, changed: () => void): FSWatcher | undefined {
  const present = nearest(folder, existsSync) ?? folder;
  const [awaited] = relative(present, folder).split(sep);
  return watchFolder(present, (name) => (!awaited || name === awaited) && changed());
}

function watchTree(folder: Uri, changed: (uri: Uri) => void): Disposable {
  const watcher = workspace.createFileSystemWatcher(new RelativePattern(folder, '**'));
  for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(changed);
  return watcher;
}
