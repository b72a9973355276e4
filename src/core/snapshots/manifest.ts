import { sep } from 'node:path';
import { t } from '@vscode/l10n';
import type { Head } from '../base/git/status';
import { isCovered, isInGitFolder } from '../base/store/containment';
import { term } from '../base/terms';
import { isStoredTask } from './task-entries';

export type Trigger = 'manual' | 'restore' | 'pause' | 'save' | 'handoff' | 'auto' | 'tool' | 'stash' | 'parcel';

export const MEGABYTE = 1024 * 1024;

export interface Content {
  /** Names the copy. A link's copy holds its target. */
  hash: string;
  bytes: number;
  /** Permission bits. */
  mode: number | 'link';
}

export interface SnapshotFile {
  path: string;
  /** Nothing if there was no file at the path. */
  content?: Content;
}

export interface Skipped {
  /** A folder ends in a slash. */
  path: string;
  reason: string;
}

/** The commits that uncommitted work was made on. */
export interface Bases {
  commit?: string;
  /** Those that have changes, each before the ones inside it. */
  submodules?: [folder: string, commit: string][];
}

/** Who made the changes since the snapshot before. */
export interface Actor {
  /** Tells agents' sessions apart. */
  session?: string;
  /** The only files that its tool call can have changed, where that is known. */
  files?: string[];
  isRestore?: boolean;
}

export interface State extends Head, Bases {
  /** The commits of the repository's stashes. Nothing if git could not be asked. */
  stashes?: string[];
  /** Only in the copy of a stash: its commit. */
  stash?: string;
  by?: Actor;
  files: SnapshotFile[];
  /** Only where the index differed from both the commit and the work tree. */
  staged: SnapshotFile[];
  tasks: SnapshotFile[];
  skipped: Skipped[];
}

export interface Manifest {
  version: 1;
  at: string;
  /** The work tree that it was taken in. */
  root: string;
  state: State;
}

export function describeTrigger(trigger: Trigger): string {
  const phrases: Partial<Record<Trigger, string>> = {
    restore: t`before a restore`,
    tool: t`at an agent's tool call`,
    stash: t`copy of a stash`,
    parcel: t`from another machine`,
  };
  return phrases[trigger] ?? term(trigger);
}

/** The others are copies of work that lay elsewhere, and say nothing of what became of the files here. */
export function isOfWorkTree(trigger: Trigger): boolean {
  return trigger !== 'stash' && trigger !== 'parcel';
}

/** Someone asked for it, or needs it to undo a restore. */
export function isExplicit(trigger: Trigger): boolean {
  return trigger === 'manual' || trigger === 'restore';
}

export function entriesOf({ files, staged, tasks }: State): SnapshotFile[] {
  return [...files, ...staged, ...tasks];
}

export function isSkipped({ skipped }: State, path: string): boolean {
  const top = (folder: string): boolean => folder === './' && !path.includes('/');
  return skipped.some(
    (each) => top(each.path) || (each.path !== './' && isCovered(path, each.path.replace(/\/$/, ''))),
  );
}

export function isSameContent(a: Content | undefined, b: Content | undefined): boolean {
  return a?.hash === b?.hash && a?.mode === b?.mode;
}

/** A manifest in `.leftoff/` can come with a clone, so nothing in it is taken on trust. */
export function isManifest(value: unknown): value is Manifest {
  const { version, at, root, state } = (value ?? {}) as Partial<Manifest>;
  if (version !== 1 || typeof at !== 'string' || typeof root !== 'string' || !state) return false;
  if (![state.files, state.staged, state.tasks, state.skipped].every(Array.isArray)) return false;
  const { submodules = [], stashes = [] } = state;
  if (![submodules, stashes].every(Array.isArray)) return false;
  if (!submodules.every((submodule) => isEntry({ path: submodule?.[0] }))) return false;
  return (
    state.skipped.every((skipped) => typeof skipped?.path === 'string') &&
    entriesOf(state).every((entry) => isEntry(entry, state.tasks.includes(entry)))
  );
}

export function isEntry(entry: SnapshotFile | null, isTask = false): boolean {
  if (typeof entry?.path !== 'string') return false;
  const { path, content } = entry;
  const names = path.replaceAll(sep, '/').split('/');
  if ((isInGitFolder(path) && !(isTask && isStoredTask(path))) || names.some((name) => /^\.{0,2}$|\0/.test(name)))
    return false;
  return !content || (/^[0-9a-f]+$/.test(content.hash) && (content.mode === 'link' || content.mode <= 0o777));
}
