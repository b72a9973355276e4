/** Plans and makes a restore's changes to the work tree. */

import { chmodSync, mkdirSync, readdirSync, rmdirSync, rmSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { t } from '@vscode/l10n';
import { fileError, unlessMissing } from '../base/errors';
import { contentHash } from '../base/hash';
import { paced } from '../base/pace';
import { parentsOf } from '../base/store/containment';
import { renameWhenFree } from '../base/store/rename';
import { isSameContent } from './manifest';
import type { Target } from './merge';
import { type Copy, WorkTree } from './work-tree';

export interface FileChange extends Target {
  action: 'create' | 'overwrite' | 'delete';
  /** The file that it is in the way of, when it is deleted only for that. */
  clearsWayFor?: string;
}

export async function planFiles(root: string, targets: readonly Target[]): Promise<FileChange[]> {
  const tree = new WorkTree(root);
  const changes = new Map<string, FileChange>();
  await paced(targets, (target) => {
    const { path } = target;
    const content = target.copy?.content;
    const stats = tree.stat(path);
    const isThere = stats !== undefined && !stats.isDirectory();
    if (!content) {
      if (isThere) changes.set(path, { path, action: 'delete' });
      return;
    }
    const mayBeSame = stats?.isSymbolicLink() || stats?.size === content.bytes;
    if (mayBeSame && isSameContent(tree.read(path)?.content, content)) return;
    changes.set(path, { ...target, action: isThere ? 'overwrite' : 'create' });
    for (const inWay of stats?.isDirectory() ? filesIn(root, path) : [tree.blockerOf(path)]) {
      if (inWay && !changes.has(inWay)) changes.set(inWay, { path: inWay, action: 'delete', clearsWayFor: path });
    }
  });
  return [...changes.values()];
}

function filesIn(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(root, `${folder}/${entry.name}`) : `${folder}/${entry.name}`,
  );
}

export async function applyFiles(root: string, changes: readonly FileChange[]): Promise<void> {
  const deletions = changes.filter(({ copy }) => !copy);
  await paced([...deletions, ...changes.filter(({ copy }) => copy)], ({ path, copy }) => {
    try {
      // A fresh look each time: a link may have appeared meanwhile, even by this restore under another letter case.
      const tree = new WorkTree(root);
      const blocker = tree.blockerOf(path);
      if (blocker) throw new Error(t`${blocker} is not a folder`);
      if (copy && tree.stat(path)?.isDirectory()) removeEmptyFolders(join(root, path));
      if (copy) replace(join(root, path), copy);
      else unlessMissing(() => unlinkSync(join(root, path)));
    } catch (error) {
      throw fileError('restore', path, error);
    }
  });
  for (const { path } of deletions) removeEmptiedParents(root, path);
}

/** By a rename, which neither follows a link at the path nor changes a file that is hard-linked to it. */
function replace(path: string, { data, content: { mode } }: Copy): void {
  // Always the same name, so that the next try takes away what a killed one has left.
  const beside = join(dirname(path), `.leftoff-${contentHash(path)}.tmp`);
  mkdirSync(dirname(path), { recursive: true });
  rmSync(beside, { force: true });
  try {
    if (mode === 'link') symlinkSync(data, beside);
    else {
      writeFileSync(beside, data, { flag: 'wx', mode: 0o600 });
      chmodSync(beside, mode);
    }
    renameWhenFree(beside, path);
  } finally {
    rmSync(beside, { force: true });
  }
}

/** Fails on a file, which the snapshot of the present would not hold. */
function removeEmptyFolders(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) removeEmptyFolders(join(folder, entry.name));
  }
  rmdirSync(folder);
}

function removeEmptiedParents(root: string, path: string): void {
  if (new WorkTree(root).blockerOf(path)) return;
  try {
    for (const parent of parentsOf(path).reverse()) rmdirSync(join(root, parent));
  } catch {
    // It holds something else.
  }
}
