/** Reads what a snapshot keeps, within its limits, and names what it leaves out. It writes nothing. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { fileError, messageOf } from '../base/errors';
import { type ChangedFile, readStatus } from '../base/git/status';
import { paced } from '../base/pace';
import { pathsOf } from '../base/paths';
import type { Project } from '../base/project/project';
import { readInProject } from '../base/store/source';
import { compareText, count } from '../base/text';
import { taskPaths } from '../task/tasks';
import { type Entry, isExplicit, type Skipped, type State, type Trigger } from './manifest';
import { MEGABYTE } from './prune';
import type { Capture } from './store';
import { type Copy, copyOf, groupByFolder, WorkTree } from './work-tree';

// Someone is waiting for a pause, whereas an explicit snapshot may take its time.
const AUTOMATIC_LIMITS = { files: 1000, bytes: 32 * MEGABYTE };
const EXPLICIT_LIMITS = { files: 50_000, bytes: Number.POSITIVE_INFINITY };

/** `first` are paths that must be kept whether or not they are changed. */
export async function capture(project: Project, trigger: Trigger, first: readonly string[] = []): Promise<Capture> {
  const { isKnown, failure, branch, commit, files } = await readStatus(project);
  const limits = isExplicit(trigger) ? EXPLICIT_LIMITS : AUTOMATIC_LIMITS;
  const collector = new Collector(project, limits.bytes);
  collector.addTasks();
  if (!isKnown) collector.skip('./', t`only git can tell which files are changed${failure ? t`, and ${failure}` : ''}`);
  const paths = [...new Set([...first, ...byImportance(files)])];
  const kept = paths.slice(0, Math.max(limits.files, first.length));
  await paced(kept, (path) => collector.addFile(path));
  const partlyStaged = files.filter(({ code, state }) => state !== 'conflicted' && /^[MTARC][^ ]/.test(code));
  if (partlyStaged.length > 0) await collector.addStaged(pathsOf(partlyStaged), limits.files);
  const { state, copies } = collector;
  state.files.sort((a, b) => compareText(a.path, b.path));
  state.skipped.push(...skipByFolder(paths.slice(kept.length), t`beyond the first ${limits.files} of a snapshot`));
  return { state: { branch, commit, ...state }, copies };
}

/** Tracked files, then untracked ones in sparse folders: a flood of generated files must not push out a new module. */
function byImportance(files: readonly ChangedFile[]): string[] {
  const ordered = files.flatMap(({ path, code, renamedFrom }) => (code === '??' ? [] : [path, renamedFrom ?? path]));
  const untracked = files.filter(({ code }) => code === '??').map(({ path }) => path);
  const sparseFirst = (paths: string[], depth: number): string[][] =>
    [...groupByFolder(paths, depth).values()].sort((a, b) => a.length - b.length);
  for (const top of sparseFirst(untracked, 1)) {
    for (const paths of sparseFirst(top, 2)) for (const path of paths) ordered.push(path);
  }
  return ordered;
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
        const text = readInProject(this.project, path);
        if (text !== undefined) this.state.tasks.push(this.keep(path, copyOf(Buffer.from(text), 0o600)));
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

  private admit(path: string, bytes: number, version = ''): boolean {
    const { snapshotFileMegabytes } = this.project.settings;
    const isLarge = bytes > snapshotFileMegabytes * MEGABYTE;
    const fits = !isLarge && this.spent + bytes <= this.budget;
    if (fits) this.spent += bytes;
    else if (isLarge) this.skip(path, t`${version}larger than ${snapshotFileMegabytes} MB`);
    else this.skip(path, t`${version}beyond the first ${this.budget / MEGABYTE} MB of a snapshot`);
    return fits;
  }

  private keep(path: string, copy: Copy | undefined): Entry {
    if (copy) this.copies.set(copy.content.hash, copy.data);
    return { path, content: copy?.content };
  }
}
