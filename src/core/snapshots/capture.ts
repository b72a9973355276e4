/** Reads what a snapshot keeps, within its limits, and names what it leaves out. It writes nothing. */

import { existsSync } from 'node:fs';
import { extname, join } from 'node:path';
import { t } from '@vscode/l10n';
import { fileError, messageOf } from '../base/errors';
import { readStashIds } from '../base/git/stashes';
import { type ChangedFile, readStatus } from '../base/git/status';
import { groupBy } from '../base/group';
import { paced } from '../base/pace';
import { pathsOf } from '../base/paths';
import type { Project } from '../base/project/project';
import { compareText, count } from '../base/text';
import { taskPaths } from '../task/tasks';
import { isExplicit, MEGABYTE, type Skipped, type SnapshotFile, type State, type Trigger } from './manifest';
import { readUncommitted } from './repositories';
import type { GitFile } from './staged';
import type { Capture } from './store';
import { entryPathOf, readOwnTask } from './task-entries';
import { type Copy, copyOf, groupByFolder, WorkTree } from './work-tree';

// Someone is waiting for a pause, whereas an explicit snapshot may take its time.
const AUTOMATIC_LIMITS = { files: 1000, bytes: 32 * MEGABYTE };
const EXPLICIT_LIMITS = { files: 50_000, bytes: Number.POSITIVE_INFINITY };
const PACKAGES = /^(.*?\/)??node_modules\//;

/** `first` are paths that must be kept whether or not they are changed. */
export async function capture(project: Project, trigger: Trigger, first: readonly string[] = []): Promise<Capture> {
  const { isKnown, failure, branch } = await readStatus(project);
  const { commit, submodules, files: all } = await readUncommitted(project);
  const stashes = isKnown ? await readStashIds(project) : undefined;
  const byPackages = groupBy(all, ({ code, path }) => (code === '??' ? PACKAGES.exec(path)?.[0] : undefined));
  const files = byPackages.get(undefined) ?? [];
  const limits = isExplicit(trigger) ? EXPLICIT_LIMITS : AUTOMATIC_LIMITS;
  const collector = new Collector(project, limits.bytes);
  collector.addTasks();
  if (!isKnown) collector.skip('./', t`only git can tell which files are changed${failure ? t`, and ${failure}` : ''}`);
  for (const folder of byPackages.keys()) if (folder) collector.skip(folder, t`installed packages`);
  const paths = [...new Set([...first, ...byImportance(files)])];
  const kept = paths.slice(0, Math.max(limits.files, first.length));
  await paced(kept, (path) => collector.addFile(path));
  const partlyStaged = files.filter(({ code, state }) => state !== 'conflicted' && /^[MTARC][^ ]/.test(code));
  if (partlyStaged.length > 0) await collector.addStaged(pathsOf(partlyStaged), limits.files);
  const { state, copies } = collector;
  state.files.sort((a, b) => compareText(a.path, b.path));
  state.skipped.push(...skipByFolder(paths.slice(kept.length), t`beyond the first ${limits.files} of a snapshot`));
  return { state: { branch, commit, submodules, stashes, ...state }, copies };
}

/** A stash as the uncommitted work that it was made from. */
export async function captureStash(project: Project, stash: string): Promise<Capture> {
  const { readStashed } = await import('./staged');
  const collector = new Collector(project, AUTOMATIC_LIMITS.bytes);
  const { commit, deleted, files } = await readStashed(project, stash);
  const { state, copies } = collector;
  await collector.addStashed(files.slice(0, AUTOMATIC_LIMITS.files));
  const rest = pathsOf(files.slice(AUTOMATIC_LIMITS.files));
  state.skipped.push(...skipByFolder(rest, t`beyond the first ${AUTOMATIC_LIMITS.files} of a snapshot`));
  state.files = [...state.files, ...deleted.map((path) => ({ path }))].sort((a, b) => compareText(a.path, b.path));
  return { state: { commit, stash, ...state }, copies };
}

/**
 * The files that stand most alone come first, so that generated ones do not push out an edit. The room is shared
 * evenly between tracked and untracked files, then between folders at each level, then between kinds of name.
 */
function byImportance(files: readonly ChangedFile[]): string[] {
  const crowds = new Map<ChangedFile, number>();
  const kinds = files.map((file) => {
    const folders = file.path.split('/');
    const name = folders.pop() ?? '';
    const shape = name.replace(/[\da-f]*\d[\da-f]*/gi, '0');
    return { file, keys: [file.code === '??', ...folders, `/${extname(name)}`, shape, name] };
  });
  const share = (group: typeof kinds, depth: number, crowd: number): void => {
    if (group.length > 1 && group.some(({ keys }) => depth < keys.length)) {
      const parts = groupBy(group, ({ keys }) => keys[depth]);
      for (const part of parts.values()) share(part, depth + 1, crowd * parts.size);
    } else for (const { file } of group) crowds.set(file, crowd);
  };
  share(kinds, 0, 1);
  return [...crowds].sort((a, b) => a[1] - b[1]).flatMap(([{ path, renamedFrom }]) => [path, renamedFrom ?? path]);
}

/** One line for each top folder, however many files it holds. */
function skipByFolder(paths: readonly string[], why: string): Skipped[] {
  return [...groupByFolder(paths, 1)].map(([path, { length }]) => ({
    path,
    reason: `${count(length, 'file')} ${why}`,
  }));
}

class Collector implements Capture {
  readonly state: State = { files: [], staged: [], tasks: [], skipped: [] };
  readonly copies = new Map<string, Buffer>();
  private readonly tree: WorkTree;
  private readonly budget: number;
  private spent = 0;

  constructor(
    private readonly project: Project,
    mostBytes: number,
  ) {
    this.tree = new WorkTree(project.root);
    // Half, so that a restore has room for both its source and the present.
    this.budget = Math.min(mostBytes, (project.settings.snapshotStoreMegabytes * MEGABYTE) / 2);
  }

  skip(path: string, reason: string): void {
    this.state.skipped.push({ path, reason });
  }

  addTasks(): void {
    for (const path of taskPaths(this.project)) {
      try {
        const text = readOwnTask(this.project, path);
        if (text !== undefined)
          this.state.tasks.push(this.keep(entryPathOf(this.project, path), copyOf(Buffer.from(text), 0o600)));
      } catch (error) {
        this.skip(path, messageOf(error));
      }
    }
  }

  addFile(path: string): void {
    try {
      const stats = this.tree.stat(path);
      if (stats?.isDirectory() && existsSync(join(this.project.root, path, '.git'))) {
        this.skip(path.replace(/\/?$/, '/'), t`a repository of its own`);
      } else if (!stats && path.includes('\ufffd')) this.skip(path, t`its name is not UTF-8`);
      else if (!stats || stats.isDirectory()) this.state.files.push({ path });
      else if (!stats.isFile() && !stats.isSymbolicLink()) this.skip(path, t`not a regular file`);
      else if (this.admit(path, stats.size)) this.state.files.push(this.keep(path, this.tree.read(path)));
    } catch (error) {
      this.skip(path, fileError('read', 'it', error).message);
    }
  }

  async addStaged(paths: string[], most: number): Promise<void> {
    const asked = paths.slice(0, most);
    this.state.skipped.push(...skipByFolder(paths.slice(most), t`with a staged version, beyond the first ${most}`));
    try {
      const { readStaged } = await import('./staged');
      const staged = await readStaged(this.project, asked, (path, bytes) => this.admit(path, bytes, t`as staged, `));
      for (const { path, data, mode } of staged) this.state.staged.push(this.keep(path, copyOf(data, mode)));
    } catch (error) {
      this.state.skipped.push(...skipByFolder(asked, t`with a staged version that was not read: ${messageOf(error)}`));
    }
  }

  async addStashed(files: readonly GitFile[]): Promise<void> {
    const { readBlobs } = await import('./blobs');
    const stashed = await readBlobs(this.project.root, files, ({ path }, bytes) => this.admit(path, bytes));
    for (const { path, data, mode } of stashed) this.state.files.push(this.keep(path, copyOf(data, mode)));
  }

  private admit(path: string, bytes: number, version = ''): boolean {
    const { snapshotFileMegabytes } = this.project.settings;
    const isLarge = bytes > snapshotFileMegabytes * MEGABYTE;
    const fits = !isLarge && this.spent + bytes <= this.budget;
    if (fits) this.spent += bytes;
    else if (isLarge) this.skip(path, t`${version}larger than ${snapshotFileMegabytes} MB`);
    else this.skip(path, t`${version}beyond the first ${this.budget / MEGABYTE} MB of a snapshot`);
    return fits;
  }

  private keep(path: string, copy: Copy | undefined): SnapshotFile {
    if (copy) this.copies.set(copy.content.hash, copy.data);
    return { path, content: copy?.content };
  }
}
