/**
 * What comparing a work tree's snapshots has shown so far. It spares a reader the older ones, and lets pruning take
 * those in between. It follows from the snapshots, so writers need no lock: whichever version stays is right.
 */

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt';
import { contentHash } from '../base/hash';
import { pathsOf } from '../base/paths';
import type { Project } from '../base/project/project';
import { readText } from '../base/store/read';
import { readDisposableJson, writeDisposableJson } from '../base/store/user-file';
import type { LostFile } from './fates';
import { listStored, type Stored } from './store';

export interface Loss {
  /** The snapshot that holds the work. */
  id: string;
  files: LostFile[];
  /** The first snapshot without it. Nothing if none was taken since. */
  missedIn?: string;
  /** A session took back what only it had written. */
  isOwn?: boolean;
  /** The stash that held it, and was dropped. */
  stash?: string;
}

export interface Ledger {
  version: 1;
  /** The `order` of the last snapshot that was compared with the one before it. */
  judged: number;
  /** The uncommitted files of that snapshot that one session alone has changed. */
  authors: [path: string, session: string][];
  /** Oldest first. */
  losses: Loss[];
}

export function isMeant({ files }: Loss): boolean {
  return files.some((file) => file.isMeant);
}

/** It is information, and no warning. */
export function isMinor(loss: Loss): boolean {
  return Boolean(loss.isOwn) || isMeant(loss);
}

const DISMISSED = 'dismissed';

function ledgerPath(project: Project, worktree: string): string {
  return join(project.store, 'snapshots', `lost-${worktree}.json`);
}

export function readLedger(project: Project, worktree: string): Ledger | undefined {
  const ledger = readDisposableJson(ledgerPath(project, worktree)) as Partial<Ledger> | undefined;
  const isWhole =
    ledger?.version === 1 &&
    Array.isArray(ledger.authors) &&
    Array.isArray(ledger.losses) &&
    ledger.losses.every((loss) => Array.isArray(loss?.files));
  return isWhole ? (ledger as Ledger) : undefined;
}

export function writeLedger(project: Project, worktree: string, ledger: Ledger): void {
  writeDisposableJson(ledgerPath(project, worktree), ledger);
}

/** Tells one loss from another, and from the same with more or fewer files. */
export function basisOf({ id, files }: Loss): string {
  return `${id} ${contentHash(pathsOf(files).join('\0'))}`;
}

/** Lets pruning take the copy of a loss whose finding was dismissed. Another finding's `basis` names no snapshot. */
export function markDismissed(project: Project, basis: string, isDismissed: boolean): void {
  const stored = listStored(project).find(({ id }) => basis.startsWith(`${id} `));
  if (stored) attempt(() => writeFileSync(join(stored.folder, DISMISSED), isDismissed ? basis : '', { mode: 0o600 }));
}

/** For a dismissed loss whose copy was pruned: nothing is left to say about it. */
export function forgetLoss(project: Project, worktree: string, id: string): void {
  const ledger = readLedger(project, worktree);
  if (ledger) writeLedger(project, worktree, { ...ledger, losses: ledger.losses.filter((loss) => loss.id !== id) });
}

export function isDismissed(loss: Loss, { folder }: Stored): boolean {
  return readText(join(folder, DISMISSED)) === basisOf(loss);
}
