import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { WorkspaceFolder, WorkspaceFoldersChangeEvent } from 'vscode-languageserver/node';
import { storeFolder, storePath } from '../core/base/project/folders';
import { findRoot, openProject, type Project } from '../core/base/project/project';
import { pathWithin, realPath } from '../core/base/store/containment';
import { memoryFolder } from '../core/memory/folder';
import { findTasks } from '../core/task/tasks';

/** The editor's folders, and the projects that files in them belong to. */
export class Workspace {
  isTrusted = false;
  private readonly folders = new Set<string>();

  changeFolders({ added, removed }: WorkspaceFoldersChangeEvent): void {
    for (const folder of localPaths(removed)) this.folders.delete(folder);
    for (const folder of localPaths(added)) this.folders.add(folder);
  }

  /** The file's project, and its path as that project spells it. */
  async locate(file: string): Promise<{ project: Project; path: string }> {
    const stored = await this.locateInStore(realPath(file));
    if (stored) return stored;
    const [folder] = [...this.folders].filter((path) => pathWithin(path, file)).sort((a, b) => b.length - a.length);
    const parent = folder ?? dirname(file);
    // Only the links above the folder are resolved, so that a task folder may be a link.
    const path = join(realPath(parent), relative(parent, file));
    const nearest = findRoot(dirname(file));
    const isRepository = existsSync(join(nearest, '.git')) && pathWithin(nearest, path);
    const outer = findRoot(parent);
    // Work memory is often a repository of its own, and still cites the files of the project around it.
    const isMemory = nearest !== outer && (await holdsAsMemory(outer, path));
    const root = isRepository && !isMemory ? nearest : outer;
    // Trust is given to the window's folders, not to any file that is opened in it.
    const isInWindow = folder !== undefined || [...this.folders].some((other) => findRoot(other) === root);
    const project = await openProject(root, { isTrusted: this.isTrusted && isInWindow });
    return { project, path: pathWithin(root, path) ?? path };
  }

  /** A file of the store belongs to the window's work tree; among several, to one that has it open as a task. */
  private async locateInStore(file: string): Promise<{ project: Project; path: string } | undefined> {
    const found = [];
    for (const root of new Set([...this.folders].map(findRoot))) {
      const name = pathWithin(realPath(storeFolder(root)), file);
      const project = name && (await openProject(root, { isTrusted: this.isTrusted }));
      if (project) found.push({ project, path: storePath(project, name) });
    }
    return found.find(({ project, path }) => findTasks(project, {}).all.some((task) => task.path === path)) ?? found[0];
  }
}

async function holdsAsMemory(root: string, path: string): Promise<boolean> {
  return pathWithin(root, dirname(dirname(path))) === memoryFolder(await openProject(root, { isTrusted: false }));
}

function localPaths(folders: readonly WorkspaceFolder[]): string[] {
  return folders.filter(({ uri }) => uri.startsWith('file:')).map(({ uri }) => fileURLToPath(uri));
}
