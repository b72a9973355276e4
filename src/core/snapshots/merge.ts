/** Brings uncommitted work, made on one commit, onto a work tree that has moved on. It changes no file. */

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../base/attempt';
import { readGitBytes } from '../base/git/run';
import { pathsOf } from '../base/paths';
import type { Project } from '../base/project/project';
import { type Bases, MEGABYTE } from './manifest';
import { readCommittedSince, readUncommitted, readVersions } from './repositories';
import { Version } from './traces';
import { type Copy, copyOf, WorkTree } from './work-tree';

/** What a path should hold. */
export interface Target {
  path: string;
  /** Nothing for no file. */
  copy?: Copy;
  /** The name that the file had in the work. */
  renamedFrom?: string;
  isMerged?: boolean;
  /** `lines` are marked in the copy. A `deleted` file comes back. With `whole`, the present file stays as it is. */
  conflict?: 'lines' | 'deleted' | 'whole';
}

export interface IncomingWork extends Bases {
  /** Names it in conflict markers. */
  label: string;
  files: readonly Target[];
  /** True if what is uncommitted at the path may be replaced, as long as no commit has changed the file. */
  replaces?(path: string): boolean;
  /** By path: a later version than the commit's that both sides have gone on from. */
  commonVersions?: ReadonlyMap<string, Buffer>;
}

const MOST_RENAME_CANDIDATES = 200;
/** `git merge-file` exits with the number of conflicts, up to this. */
const CONFLICT_COUNTS = Array.from({ length: 127 }, (_, index) => index + 1);

/** Merges three ways, and follows renames. A file whose base is what lies here comes through byte for byte. */
export async function mergeWork(project: Project, work: IncomingWork): Promise<Target[]> {
  const tree = new WorkTree(project.root);
  const { changes, isKnown } = await readCommittedSince(project, work);
  const committed = new Map(changes.map(({ path, renamedTo }) => [path, renamedTo]));
  const arrived = new Set(committed.values());
  const hasMoved = (path: string): boolean => !isKnown || committed.has(path) || arrived.has(path);
  const needsBase = work.files.filter(({ path }) => hasMoved(path) || !work.replaces?.(path) || !tree.stat(path));
  const bases = await readVersions(project, work, needsBase);
  const own = new Set(pathsOf(work.files));
  const findRename = await renameFinder(project, own);
  const targets: Target[] = [];
  for (const file of work.files) {
    const base = work.commonVersions?.get(file.path) ?? bases.get(file);
    const name = committed.get(file.path) ?? file.path;
    const found = base && file.copy && !tree.stat(file.path) && (tree.stat(name) ? name : findRename(name, base));
    const path = found && !own.has(found) ? found : file.path;
    if (path === file.path && !hasMoved(path) && (work.replaces?.(path) || !tree.stat(path))) targets.push(file);
    else {
      const merged = await mergeFile(project, work.label, base, file.copy, tree.read(path));
      targets.push({ path, renamedFrom: path === file.path ? undefined : file.path, ...merged });
    }
  }
  return targets;
}

/** Finds a rename that is not committed yet: a staged one, or a new file that has most of the old one's lines. */
async function renameFinder(
  project: Project,
  taken: ReadonlySet<string>,
): Promise<(path: string, base: Buffer) => string | undefined> {
  const { files } = await readUncommitted(project);
  const tree = new WorkTree(project.root);
  let added: { path: string; version: Version }[] | undefined;
  return (path, base) => {
    const staged = files.find(({ renamedFrom }) => renamedFrom === path);
    if (staged) return staged.path;
    added ??= files
      .filter((file) => /^(\?|A)/.test(file.code) && !taken.has(file.path))
      .slice(0, MOST_RENAME_CANDIDATES)
      .filter((file) => (tree.stat(file.path)?.size ?? 0) <= MEGABYTE)
      .map((file) => ({ path: file.path, version: new Version(attempt(() => tree.read(file.path)?.data)) }));
    const old = new Version(base);
    const likeness = added.map((file) => Math.min(old.shareIn(file.version), file.version.shareIn(old)));
    const best = Math.max(0.5, ...likeness);
    return added[likeness.indexOf(best)]?.path;
  };
}

async function mergeFile(
  project: Project,
  label: string,
  committed: Buffer | undefined,
  kept: Copy | undefined,
  present: Copy | undefined,
): Promise<Omit<Target, 'path'>> {
  if (!present) return { copy: kept, conflict: kept && committed ? 'deleted' : undefined };
  const base = committed && withLineEndsOf(present.data, committed);
  if (base?.equals(present.data) || kept?.data.equals(present.data)) return { copy: kept };
  if (committed && kept?.data.equals(committed)) return { copy: present };
  const isText = (copy: Copy): boolean => copy.content.mode !== 'link' && !copy.data.includes(0);
  if (!kept || !isText(kept) || !isText(present) || base?.includes(0)) return { copy: present, conflict: 'whole' };
  const folder = mkdtempSync(join(tmpdir(), 'leftoff-merge-'));
  try {
    const sides = [present.data, base ?? '', withLineEndsOf(present.data, kept.data)].map((data, index) => {
      writeFileSync(join(folder, `${index}`), data);
      return join(folder, `${index}`);
    });
    const command = ['merge-file', '--stdout', '-L', 'now', '-L', 'base', '-L', label, ...sides];
    const data = await readGitBytes(project.root, command, { accept: CONFLICT_COUNTS });
    const conflict = data.includes(`>>>>>>> ${label}`) ? 'lines' : undefined;
    return { copy: copyOf(data, present.content.mode), isMerged: true, conflict };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Git may store a text with other line ends than it is checked out with. One with mixed ends stays as it is. */
export function withLineEndsOf(model: Buffer, data: Buffer): Buffer {
  const endOf = (bytes: Buffer): string | undefined => {
    const ends = new Set(bytes.includes(0) ? [] : bytes.toString('latin1').match(/\r?\n/g));
    return ends.size === 1 ? [...ends][0] : undefined;
  };
  const [from, to] = [endOf(data), endOf(model)];
  return from && to && from !== to ? Buffer.from(data.toString('latin1').replaceAll(from, to), 'latin1') : data;
}
