/** The one write path. Every change to a project's files goes through `transact`. */

import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { fileError, LeftoffError, systemCode } from '../errors';
import { isBare } from '../git/layout';
import { localFolder, type Project } from '../project/project';
import { type Append, sizeOf } from './append';
import { linkTarget } from './containment';
import { takeLock } from './lock';
import { assertFewEnoughLines, assertWithinLimit, readText } from './read';
import type { Rewrite } from './rewrite';
import { applySplices, type Splice } from './splice';
import { type Change, Staging } from './staging';

const MAX_ATTEMPTS = 20;

/** Paths start at the project's root. Nothing is written until the plan returns, and a plan may run more than once. */
export class Transaction {
  private readonly files = new Map<string, Change>();
  readonly appends: Append[] = [];
  readonly rewrites: Rewrite[] = [];
  readonly followUps: (() => void)[] = [];

  constructor(private readonly root: string) {}

  get changes(): Change[] {
    return [...this.files.values()].filter(({ before, after }) => before !== after);
  }

  read(path: string): string | undefined {
    return this.file(path).after;
  }

  /** Returns the new text. A missing file counts as empty. */
  splice(path: string, splices: readonly Splice[]): string {
    const file = this.file(path);
    file.after = applySplices(file.after ?? '', splices);
    assertWithinLimit(file.path, Buffer.byteLength(file.after));
    assertFewEnoughLines(file.path, file.after);
    return file.after;
  }

  write(path: string, text: string): void {
    this.splice(path, [{ from: 0, to: this.read(path)?.length ?? 0, text }]);
  }

  /** For text that is stored already, and moves or is backed up as it is. */
  copy(path: string, storedText: string, { isBackup = false } = {}): void {
    Object.assign(this.file(path), { after: storedText, isCopy: isBackup });
  }

  /** Adds masked text to a log of any size, unread. The plan runs again unless the log still has `size` bytes. */
  append(path: string, maskedText: string | Buffer, size: number): void {
    const [absolute, bytes] = [join(this.root, path), Buffer.from(maskedText)];
    linkTarget(this.root, absolute);
    const earlier = this.appends.find((append) => append.path === absolute);
    if (earlier) earlier.bytes = Buffer.concat([earlier.bytes, bytes]);
    else this.appends.push({ path: absolute, at: size, bytes });
  }

  /**
   * Replaces or removes a log of any size, and masks nothing. The plan runs again unless the log still holds `before`.
   * Rewrites are made last and in order, so name the files that take text before those that give it.
   */
  rewrite(
    path: string,
    before: Buffer | undefined,
    after: Buffer | undefined,
    options?: Pick<Rewrite, 'isDispensable'>,
  ): void {
    const absolute = join(this.root, path);
    linkTarget(this.root, absolute);
    this.rewrites.push({ path: absolute, before, after, ...options });
  }

  remove(path: string): void {
    this.file(path).after = undefined;
  }

  private file(path: string): Change {
    let file = this.files.get(path);
    if (!file) {
      const absolute = join(this.root, path);
      const before = readText(linkTarget(this.root, absolute));
      file = { path: absolute, before, after: before };
      this.files.set(path, file);
    }
    return file;
  }
}

/** Runs `plan` under the work tree's lock, again if a file changed meanwhile, and returns once its changes are on disk. */
export async function transact<T>(project: Project, plan: (transaction: Transaction) => T | Promise<T>): Promise<T> {
  assertWritable(project);
  try {
    // A first command that fails leaves no trace.
    if (!existsSync(localFolder(project))) await plan(new Transaction(project.root));
    const folder = prepareLocalFolder(project);
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const release = await takeLock(folder);
      try {
        const outcome = await tryOnce(project.root, folder, plan);
        if (outcome) return outcome.result;
      } finally {
        release();
      }
    }
  } catch (error) {
    const { dest, path = project.root } = error as { dest?: string; path?: string };
    throw systemCode(error) ? fileError('write', dest ?? path, error) : error;
  }
  throw new LeftoffError(
    'failed',
    t`Another program keeps changing Leftoff's files in ${project.root}. Nothing was saved.`,
  );
}

async function tryOnce<T>(
  root: string,
  folder: string,
  plan: (transaction: Transaction) => T | Promise<T>,
): Promise<{ result: T } | undefined> {
  let staging: Staging | undefined;
  try {
    staging = new Staging(root, folder);
    const transaction = new Transaction(root);
    const result = await plan(transaction);
    const { changes, appends, rewrites } = transaction;
    const isEmpty = changes.length + appends.length + rewrites.length === 0;
    if (!isEmpty && !staging.commit(changes, appends, rewrites)) return undefined;
    if (!staging.isFencedOff) for (const followUp of transaction.followUps) followUp();
    return { result };
  } catch (error) {
    if (staging ? staging.isFencedOff : systemCode(error) === 'ENOENT') return undefined;
    throw error;
  } finally {
    staging?.discard();
  }
}

export function prepareLocalFolder(project: Project): string {
  const folder = localFolder(project);
  const ignoreFile = join(folder, '.gitignore');
  linkTarget(project.root, ignoreFile);
  // A full disk or a kill may have left it empty.
  if (sizeOf(ignoreFile) === 0) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(ignoreFile, '*\n');
  }
  return folder;
}

export function assertWritable(project: Project): void {
  if (!project.isTrusted)
    throw new LeftoffError('refused', t`Leftoff changes nothing in a folder that is not trusted.`);
  if (isBare(project.root, project.git))
    throw new LeftoffError(
      'refused',
      t`This is a bare repository, which has no work tree. Run Leftoff in a clone or a worktree of it.`,
    );
}
