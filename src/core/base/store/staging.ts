/**
 * A writer prepares its files in a folder of its own, and every change is a rename into or out of that folder.
 * The next writer takes the folder away. That is the fence: a writer that wakes up late can change nothing.
 */

import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError, systemCode, unlessMissing } from '../errors';
import { contentHash, randomId } from '../hash';
import { type Append, sizeOf, writeAppended } from './append';
import { isTracked, pathWithin } from './containment';
import { listFolder, readText } from './read';
import { renameWhenFree } from './rename';
import { isAsRead, type Rewrite, type RewriteMark, rewriteMarkOf, withEdits } from './rewrite';
import { readDisposableJson } from './user-file';

export interface Change {
  path: string;
  before: string | undefined;
  /** `undefined` removes the file. */
  after: string | undefined;
  /** A copy that can be made again is not synced to disk. */
  isCopy?: boolean;
}

interface PlannedStep {
  path: string;
  before: string | null;
  removes: boolean;
  /** The staged text is added to the file, which had this size. */
  appendsAt?: number;
  rewrites?: RewriteMark;
}

const PLAN = 'plan.json';
/** After one of these errors a half-done plan is kept, and the next writer completes it as it would after a crash. */
const PASSING_FAULTS = ['ENOSPC', 'EDQUOT', 'EBUSY', 'EIO'];
const hashOf = (text: string | undefined): string | null => (text === undefined ? null : contentHash(text));

export class Staging {
  private readonly folder: string;
  private isUnfinished = false;

  /**
   * Call with the lock held. It fences off all other writers, and completes the plan of one that died.
   * `targetOf` follows the links in a path, and throws for a place where this writer may not write.
   */
  constructor(
    private readonly parent: string,
    private readonly targetOf: (path: string) => string,
    /** Where the paths in a plan start. */
    private readonly root = parent,
  ) {
    const own = `staging-${randomId()}`;
    this.folder = join(parent, own);
    mkdirSync(this.folder);
    for (const name of listFolder(parent)) if (name.startsWith('staging-') && name !== own) this.takeOver(name);
  }

  get isFencedOff(): boolean {
    return !existsSync(this.folder);
  }

  /** False if a file changed since it was read, in which case nothing was written. */
  commit(changes: readonly Change[], appends: readonly Append[] = [], rewrites: readonly Rewrite[] = []): boolean {
    const additions = appends.map(({ path, bytes }) => ({ path, after: bytes }));
    for (const [index, change] of [...changes, ...additions, ...rewrites].entries()) this.stage(change, index);
    if (appends.some(({ path, at }) => sizeOf(path) !== at)) return false;
    if (changes.some(({ path, before }) => readText(path) !== before) || !rewrites.every(isAsRead)) return false;
    const steps: PlannedStep[] = changes.map(({ path, before, after }) => ({
      path: relative(this.root, path),
      before: hashOf(before),
      removes: after === undefined,
    }));
    for (const { path, at } of appends) {
      steps.push({ path: relative(this.root, path), before: null, removes: false, appendsAt: at });
    }
    for (const each of rewrites) {
      steps.push({
        path: relative(this.root, each.path),
        before: null,
        removes: !each.after,
        rewrites: rewriteMarkOf(each),
      });
    }
    // From this rename on the change counts as made: if we stop, the next writer completes it.
    writeFileSync(join(this.folder, 'draft'), JSON.stringify(steps));
    renameWhenFree(join(this.folder, 'draft'), join(this.folder, PLAN));
    try {
      for (const [index, step] of steps.entries()) this.carryOut(step, join(this.folder, String(index)));
    } catch (error) {
      this.isUnfinished = PASSING_FAULTS.includes(systemCode(error) ?? '');
      if (!this.isFencedOff) throw error;
    }
    return true;
  }

  discard(): void {
    if (!this.isUnfinished) rmSync(this.folder, { recursive: true, force: true });
  }

  private stage(
    { path, after, isCopy }: { path: string; after?: string | Buffer; isCopy?: boolean },
    index: number,
  ): void {
    const mode = unlessMissing(() => statSync(path, { throwIfNoEntry: false }))?.mode;
    // A rename would replace a read-only file without complaint.
    if (mode !== undefined && !(mode & 0o200)) throw new LeftoffError('failed', t`${path} is read-only.`);
    if (after === undefined) return;
    // The store's and the inbox's files are for their owner alone.
    const isPrivate = pathWithin(this.parent, path) !== undefined;
    mkdirSync(dirname(path), { recursive: true, mode: isPrivate ? 0o700 : undefined });
    const staged = join(this.folder, String(index));
    writeFileSync(staged, after, { flag: 'wx', flush: !isCopy, mode: mode ?? (isPrivate ? 0o600 : undefined) });
    // The umask may have narrowed the mode above.
    if (mode !== undefined) chmodSync(staged, mode);
  }

  private carryOut(step: PlannedStep, staged: string): void {
    const path = resolve(this.root, step.path);
    const target = this.targetOf(path);
    if (step.appendsAt !== undefined) {
      writeAppended(staged, target, step.appendsAt);
      return;
    }
    try {
      if (step.removes) renameWhenFree(path, staged);
      else renameWhenFree(staged, target);
    } catch (error) {
      if (systemCode(error) !== 'EXDEV') throw error;
      // A rename cannot cross devices, so copy the file beside its target and rename it there.
      const beside = `${target}.${randomId()}.tmp`;
      if (!step.removes) writeFileSync(beside, readFileSync(staged), { flush: true, mode: statSync(staged).mode });
      if (this.isFencedOff) rmSync(beside, { force: true });
      else if (step.removes) rmSync(path);
      else renameWhenFree(beside, target);
    }
  }

  /** No steps for a plan that is damaged, or that names a place where we never write. */
  private readPlan(folder: string): PlannedStep[] {
    try {
      const steps = readDisposableJson(join(folder, PLAN)) as PlannedStep[];
      for (const { path } of steps) this.targetOf(resolve(this.root, path));
      // Each target's folder existed when the plan was written. If `git clean` has removed one, do none of the plan.
      return steps.every(({ path }) => existsSync(dirname(resolve(this.root, path)))) ? steps : [];
    } catch {
      return [];
    }
  }

  private takeOver(name: string): void {
    // A plan that git tracks came with a clone, and must not be carried out.
    if (existsSync(join(this.parent, name, PLAN)) && isTracked(join(this.parent, name))) return;
    // The new name also begins with `staging-`, so that the next writer finds the plan if we die too.
    const taken = join(this.parent, `staging-${randomId()}`);
    if (!unlessMissing(() => renameWhenFree(join(this.parent, name), taken) ?? true)) return;
    const steps = this.readPlan(taken);
    for (const [index, step] of steps.entries()) {
      const [staged, path] = [join(taken, String(index)), resolve(this.root, step.path)];
      if (existsSync(staged) === step.removes) continue;
      if (step.rewrites) {
        // Text may be moving from a later file into this one. If this one is gone, stop, or that text would be lost.
        if (!this.completeRewrite(step, staged, step.rewrites)) break;
      } else if (step.appendsAt !== undefined || hashOf(readText(path)) === step.before) this.carryOut(step, staged);
    }
    rmSync(taken, { recursive: true, force: true });
  }

  /** False if the file is gone, and was to stay. */
  private completeRewrite(step: PlannedStep, staged: string, mark: RewriteMark): boolean {
    const path = resolve(this.root, step.path);
    const present = unlessMissing(() => readFileSync(this.targetOf(path)));
    if (!present && (mark.blocks ?? mark.sum) !== undefined) return step.removes;
    const planned = step.removes ? undefined : readFileSync(staged);
    const merged = present ? withEdits(planned, present, mark) : planned;
    if (merged === planned) this.carryOut(step, staged);
    else {
      const edited = `${staged}.edited`;
      writeFileSync(edited, merged ?? '', { flush: true, mode: statSync(path).mode });
      this.carryOut({ ...step, removes: false }, edited);
    }
    return true;
  }
}
