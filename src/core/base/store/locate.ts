/** Says which file on the disk holds a project's path now. A file of the store may wait in the inbox. */
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { LOCAL_FOLDER, type Project } from '../project/project';
import { linkTarget, pathWithin } from './containment';
import { hasInbox, inboxCopies } from './inbox';
import { listFolder } from './read';

/** What 0.1.0 kept elsewhere, with its place in the store. It is read there until the first write moves it. */
export function formerPlaces({ root, store, worktree }: Project): [name: string, former: string][] {
  const local = join(root, LOCAL_FOLDER);
  return [
    ['tasks/written', join(local, 'vault', 'open')],
    ['tasks/written', join(store, 'tasks', 'open')],
    ['tasks/finished', join(local, 'vault', 'finished')],
    ['tasks/forgotten', join(local, 'vault', 'forgotten')],
    ['tasks/facts-owed', join(local, 'facts-waiting')],
    ...['dismissed.txt', 'tests', 'pr-body.origin'].map((name): [string, string] => [
      `trees/${worktree}/${name}`,
      join(local, name),
    ]),
  ];
}

function formerPaths(project: Project, name: string): string[] {
  if (name.startsWith('journal')) return [];
  return formerPlaces(project).flatMap(([place, former]) =>
    `${name}/`.startsWith(`${place}/`) ? join(former, name.slice(place.length)) : [],
  );
}

/** The path from the store's folder; nothing for one outside it. */
export function nameInStore({ root, store }: Pick<Project, 'root' | 'store'>, path: string): string | undefined {
  return pathWithin(store, resolve(root, path));
}

export function isInStore(project: Pick<Project, 'root' | 'store'>, path: string): boolean {
  return nameInStore(project, path) !== undefined;
}

/** The absolute path to read. A link in the work tree is followed only as far as `linkTarget` allows. */
export function locate(project: Project, path: string): string {
  const name = nameInStore(project, path);
  if (name === undefined) return linkTarget(project.root, resolve(project.root, path), project);
  const stored = withInbox(project, join(project.store, name));
  const former = formerPaths(project, name);
  if (former.length === 0 || existsSync(stored)) return stored;
  return former.map((each) => withInbox(project, each)).find((each) => existsSync(each)) ?? stored;
}

function withInbox(project: Project, path: string): string {
  const name = pathWithin(project.store, path);
  if (name === undefined || !hasInbox(project)) return path;
  const { waiting, original } = inboxCopies(project, name);
  return existsSync(waiting) || existsSync(original) ? waiting : path;
}

/** Every folder that may hold files of this folder of the store. */
export function foldersFor(project: Project, name: string): string[] {
  const waiting = hasInbox(project) ? [inboxCopies(project, name).waiting] : [];
  return [join(project.store, name), ...formerPaths(project, name), ...waiting];
}

/** The sorted names in a folder of the work tree or of the store. */
export function listLocated(project: Project, folder: string): string[] {
  const name = nameInStore(project, folder);
  if (name === undefined) return listFolder(resolve(project.root, folder));
  const names = [...new Set(foldersFor(project, name).flatMap(listFolder))].sort();
  return hasInbox(project) ? names.filter((each) => existsSync(locate(project, join(folder, each)))) : names;
}
