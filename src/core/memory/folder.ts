import { existsSync, lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import type { Project } from '../base/project/project';
import { listFolder } from '../base/store/read';
import { savedName, usualName } from '../base/store/spelling';
import { TOMBSTONES_FILE, TOPIC_FILE } from './names';

const ORIGINAL_NAME = 'WorkMemory';
const ORIGINAL_FOLDER = `AgentCommands/${ORIGINAL_NAME}`;
const OWN_FOLDER = 'docs/work-memory';

/** Where work memory may be, from the project's root; nowhere if the settings switch it off. */
export function memoryFolders(project: Project): string[] {
  const { memoryFolder } = project.settings;
  if (memoryFolder === undefined) return [ORIGINAL_FOLDER, ...storeAtRoot(project), OWN_FOLDER];
  return memoryFolder ? [memoryFolder] : [];
}

const storesAtRoot = new WeakMap<Project, string[]>();

/** The original's store and the folder above it are often repositories of their own. A name alone proves nothing. */
function storeAtRoot(project: Project): string[] {
  const known = storesAtRoot.get(project);
  if (known) return known;
  const isStore = /^work[-_]?memory$/i.test(project.name) || existsSync(join(project.root, TOMBSTONES_FILE));
  const folder = isStore ? '.' : ORIGINAL_NAME;
  const path = join(project.root, folder);
  const hasTopic =
    lstatSync(path, { throwIfNoEntry: false })?.isDirectory() &&
    listFolder(path).some(
      (name) =>
        usualName(name) === TOMBSTONES_FILE || existsSync(join(path, name, savedName(join(path, name), TOPIC_FILE))),
    );
  const found = hasTopic ? [folder] : [];
  storesAtRoot.set(project, found);
  return found;
}

/** The first of those that exists. */
export function existingStore(project: Project): string | undefined {
  return memoryFolders(project).find((folder) => existsSync(join(project.root, folder)));
}

/** Where the store is, or would be made. */
export function memoryFolder(project: Project): string | undefined {
  return existingStore(project) ?? memoryFolders(project).at(-1);
}

/** Where the original keeps its task files. */
export function taskFolder(project: Project): string | undefined {
  const store = memoryFolder(project);
  return store && posix.join(posix.dirname(store), 'Tasks/tasks');
}

export function requireMemoryFolder(project: Project): string {
  const folder = memoryFolder(project);
  if (folder) return folder;
  throw new LeftoffError('refused', t`Work memory is switched off by "memoryFolder" in .leftoff.json.`);
}

/** A generated file keeps the language of its heading. A new one follows the original's store, or the setting. */
export function writesChinese(project: Project, text: string): boolean {
  if (text.trim()) return /^\s*# 工作記憶/.test(text);
  const isOriginal = [ORIGINAL_FOLDER, ...storeAtRoot(project)].includes(memoryFolder(project) ?? '');
  return isOriginal || project.settings.language === 'zh-TW';
}
