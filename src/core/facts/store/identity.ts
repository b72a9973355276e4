/** Says which project a work tree belongs to. A folder's name never does. */
import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { readGitSync } from '../../base/git/run';
import { contentHash } from '../../base/hash';
import type { Project } from '../../base/project/project';
import { realPath } from '../../base/store/containment';
import { readDisposableJson, replaceFile } from '../../base/store/user-file';
import type { ProjectIdentity } from './fact';

interface Remembered {
  id: string;
  origin?: string;
  /** Git is asked for the remote again only when its settings have changed. */
  configChanged?: number;
}

const rememberedPath = (project: Project): string => join(project.store, 'project.json');

function recall(project: Project): Remembered {
  const stored = readDisposableJson(rememberedPath(project)) as Partial<Remembered> | undefined;
  if (typeof stored?.id === 'string' && /^\w{1,32}$/.test(stored.id)) return { ...stored, id: stored.id };
  // Not random, so that two work trees that start at once compute the same id.
  const folder = project.git?.commonFolder ?? project.root;
  const { ino, birthtimeMs } = statSync(folder);
  return { id: contentHash([process.getBuiltinModule('node:os').hostname(), folder, ino, birthtimeMs].join()) };
}

/** With `remember`, the answer goes to the store, so that it outlives a move. */
export function identifyProject(project: Project, { remember = false } = {}): ProjectIdentity {
  let known = recall(project);
  const config = project.git && statSync(join(project.git.commonFolder, 'config'), { throwIfNoEntry: false });
  const configChanged = config?.mtimeMs ?? 0;
  if (known.configChanged !== configChanged) {
    const answer = project.git ? askOrigin(project.root) : {};
    known = answer ? { id: known.id, origin: answer.origin, configChanged } : known;
    if (remember) replaceFile(rememberedPath(project), JSON.stringify(known));
  }
  return { id: known.id, name: nameOf(project), origin: known.origin };
}

function nameOf({ git, name }: Project): string {
  if (!git || git.folder === git.commonFolder) return name;
  const common = basename(git.commonFolder);
  return common.startsWith('.') ? basename(dirname(git.commonFolder)) : common.replace(/\.git$/, '');
}

/** Nothing if git cannot say. */
function askOrigin(root: string): { origin?: string } | undefined {
  const { status, stdout } = readGitSync(root, ['config', '--local', '--get-regexp', '^remote\\..*\\.url$'], 1000);
  if (status !== 0) return status === 1 ? {} : undefined;
  const [, address] = /^remote\.origin\.url (.+)/m.exec(stdout) ?? /^\S+ (.+)/.exec(stdout) ?? [];
  return { origin: address && contentHash(plainAddress(address.trim(), root)) };
}

/** The same for a repository's https, ssh and scp-like addresses, and without credentials. */
export function plainAddress(address: string, root: string): string {
  const [, host, path] =
    /^(?!file:)[\w+]+:\/\/(?:[^/]*@)?([^/:]+)[^/]*\/(.*)/.exec(address) ??
    /^(?:[^/@]*@)?([^/\\:@]{2,}):(?!\/\/)\/?(.*)/.exec(address) ??
    [];
  if (!host) return realPath(resolve(root, address.replace(/^file:\/\//, '')));
  return `${host}/${path}`.toLowerCase().replace(/(\.git)?\/?$/, '');
}
