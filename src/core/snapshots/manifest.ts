import { sep } from 'node:path';
import type { Head } from '../base/git/status';
import { isInGitFolder } from '../base/store/containment';

export type Trigger = 'manual' | 'restore' | 'pause' | 'save' | 'handoff' | 'auto';

export interface Content {
  /** Names the copy. A link's copy holds its target. */
  hash: string;
  bytes: number;
  /** Permission bits. */
  mode: number | 'link';
}

export interface Entry {
  path: string;
  /** Nothing if there was no file at the path. */
  content?: Content;
}

export interface Skipped {
  /** A folder ends in a slash. */
  path: string;
  reason: string;
}

export interface State extends Head {
  files: Entry[];
  /** Only where the index differed from both the commit and the work tree. */
  staged: Entry[];
  tasks: Entry[];
  skipped: Skipped[];
}

export interface Manifest {
  version: 1;
  at: string;
  /** The work tree that it was taken in. */
  root: string;
  state: State;
}

/** Someone asked for it, or needs it to undo a restore. */
export function isExplicit(trigger: Trigger): boolean {
  return trigger === 'manual' || trigger === 'restore';
}

export function entriesOf({ files, staged, tasks }: State): Entry[] {
  return [...files, ...staged, ...tasks];
}

export function isSameContent(a: Content | undefined, b: Content | undefined): boolean {
  return a?.hash === b?.hash && a?.mode === b?.mode;
}

/** A manifest in `.leftoff/` can come with a clone, so nothing in it is taken on trust. */
export function isManifest(value: unknown): value is Manifest {
  const { version, at, root, state } = (value ?? {}) as Partial<Manifest>;
  if (version !== 1 || typeof at !== 'string' || typeof root !== 'string' || !state) return false;
  if (![state.files, state.staged, state.tasks, state.skipped].every(Array.isArray)) return false;
  return state.skipped.every((skipped) => typeof skipped?.path === 'string') && entriesOf(state).every(isEntry);
}

function isEntry(entry: Entry | null): boolean {
  if (typeof entry?.path !== 'string') return false;
  const { path, content } = entry;
  const names = path.replaceAll(sep, '/').split('/');
  if (isInGitFolder(path) || names.some((name) => /^\.{0,2}$|\0/.test(name))) return false;
  return !content || (/^[0-9a-f]+$/.test(content.hash) && (content.mode === 'link' || content.mode <= 0o777));
}
