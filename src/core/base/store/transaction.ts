/** The one write path. Every change to a project's files goes through `transact`. */

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { fileError, LeftoffError, systemCode, unlessMissing } from '../errors';
import { isBare, nearest } from '../git/layout';
import { storeFolder } from '../project/folders';
import type { Project } from '../project/project';
import type { Append } from './append';
import { linkTarget, pathWithin } from './containment';
import { hasInbox, inboxCopies, isClosed, lockInbox, stagingInInbox } from './inbox';
import { isInStore, locate, nameInStore } from './locate';
import { takeLock } from './lock';
import { assertFewEnoughLines, assertWithinLimit, readText } from './read';
import type { Rewrite } from './rewrite';
import { applySplices, type Splice } from './splice';
import { type Change, Staging } from './staging';

const MAX_ATTEMPTS = 20;

/** Paths are absolute or start at the project's root. Nothing is written until the plan returns, and a plan may run more than once. */
export class Transaction {
  private readonly files = new Map<string, Change>();
  readonly appends: Append[] = [];
  readonly rewrites: Rewrite[] = [];
  readonly followUps: (() => void)[] = [];

  constructor(
    readonly project: Project,
    /** The store is closed to this writer, so its files are changed in the inbox. */
    readonly usesInbox = false,
  ) {}

  /** Removals come last, so that a text that moves is in at least one place at every moment. */
  get changes(): Change[] {
    const changes = [...this.files.values()].filter(({ before, after }) => before !== after);
    return changes.sort((a, b) => Number(a.after === undefined) - Number(b.after === undefined));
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
    const [absolute, bytes] = [this.placeOf(path), Buffer.from(maskedText)];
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
    this.rewrites.push({ path: this.placeOf(path), before, after, ...options });
  }

  remove(path: string): void {
    this.file(path).after = undefined;
  }

  private placeOf(path: string): string {
    const located = locate(this.project, path);
    // A link stays in the plan, so that it is checked again when it is followed.
    return isInStore(this.project, path) ? located : resolve(this.project.root, path);
  }

  private file(path: string): Change {
    let file = this.files.get(path);
    if (!file) {
      const absolute = this.placeOf(path);
      const before = readText(absolute);
      file = { path: absolute, before, after: before };
      this.files.set(path, file);
    }
    return file;
  }
}

type Plan<T> = (transaction: Transaction) => T | Promise<T>;

/** Runs `plan` under the store's lock, again if a file changed meanwhile, and returns once its changes are on disk. */
export async function transact<T>(project: Project, plan: Plan<T>): Promise<T> {
  assertWritable(project);
  try {
    // A first command that fails leaves no trace.
    if (!existsSync(project.store)) await plan(new Transaction(project));
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const storeLock = await takeLock(project.store).catch((error) => {
        if (!isClosed(error)) throw error;
      });
      const release = storeLock ?? (await lockInbox(project));
      try {
        const outcome = await tryOnce(new Transaction(project, !storeLock), project, plan);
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
  transaction: Transaction,
  project: Project,
  plan: Plan<T>,
): Promise<{ result: T } | undefined> {
  const { usesInbox } = transaction;
  let staging: Staging | undefined;
  try {
    staging = usesInbox ? stagingInInbox(project) : stagingInStore(project);
    if (!usesInbox && hasInbox(project)) {
      if (!(await (await import('./intake')).takeInbox(project, staging))) return undefined;
      staging = stagingInStore(project);
    }
    const result = await plan(transaction);
    const { changes, appends, rewrites } = transaction;
    const steps = [...changes, ...appends, ...rewrites];
    if (usesInbox && !divertToInbox(project, steps, staging)) return undefined;
    if (steps.length > 0 && !staging.commit(changes, appends, rewrites)) return undefined;
    if (!staging.isFencedOff) for (const followUp of transaction.followUps) followUp();
    return { result };
  } catch (error) {
    if (staging ? staging.isFencedOff : systemCode(error) === 'ENOENT') return undefined;
    throw error;
  } finally {
    staging?.discard();
  }
}

/** A dead writer's plan may be about any work tree that shares the store. */
function stagingInStore({ root, store }: Project): Staging {
  const sharesStore = (folder: string): boolean =>
    folder === root || (existsSync(join(folder, '.git')) && storeFolder(folder) === store);
  return new Staging(store, (path) =>
    pathWithin(store, path) === undefined ? linkTarget(nearest(dirname(path), sharesStore) ?? root, path) : path,
  );
}

/** Points the steps at the inbox. False if files had to be copied there first, and the plan must run on the copies. */
function divertToInbox(project: Project, steps: { path: string }[], staging: Staging): boolean {
  const copies: Rewrite[] = [];
  for (const step of steps) {
    const name = nameInStore(project, step.path);
    if (name === undefined) continue;
    const { waiting, original } = inboxCopies(project, name);
    const after = unlessMissing(() => readFileSync(step.path));
    if (after) copies.push({ path: waiting, before: undefined, after }, { path: original, before: undefined, after });
    step.path = waiting;
  }
  if (copies.length > 0) staging.commit([], [], copies);
  return copies.length === 0;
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
