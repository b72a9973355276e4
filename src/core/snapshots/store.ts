/**
 * A snapshot is a folder with a manifest and raw copies named by their hash. It appears and goes with one rename, and
 * shares unchanged copies with the one before as hard links. So there is no lock, and no copy to collect later.
 */

import {
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { t } from '@vscode/l10n';
import { attempt } from '../base/attempt';
import { fileError, LeftoffError, unlessMissing } from '../base/errors';
import { contentHash, randomId } from '../base/hash';
import { paced } from '../base/pace';
import { LOCAL_FOLDER, type Project } from '../base/project/project';
import { linkTarget } from '../base/store/containment';
import { hasInbox, inboxFolder, openInbox } from '../base/store/inbox';
import { renameWhenFree } from '../base/store/rename';
import { readDisposableJson, replaceFile } from '../base/store/user-file';
import { MINUTE } from '../base/time';
import { type Content, isManifest, type Manifest, type State, type Trigger } from './manifest';

/** What the folder's name tells, so that a pause need not read every manifest. */
export interface Stored {
  folder: string;
  order: number;
  id: string;
  trigger: Trigger;
  /** Tells work trees apart. */
  worktree: string;
  /** Tells states of the uncommitted work apart. Nothing for a clean tree. */
  work?: string;
  bytes: number;
}

export interface Capture {
  state: State;
  /** By hash. */
  copies: Map<string, Buffer>;
}

interface Place {
  shelf: string;
  name: string;
}

const MANIFEST = 'manifest.json';
const NAME = /^(\d+)-(\w+)-([a-z]+)-(\w+)-(\w*)-(\d+)$/;
const DRAFT = /^draft-(\d+)-/;
const ABANDONED_AFTER = 10 * MINUTE;

/** The store's, the inbox's, and the one on which a sandbox left them under 0.1.0. */
function shelves(project: Project): [stored: string, waiting: string, former: string] {
  const shelfIn = (folder: string): string => join(folder, 'snapshots');
  return [shelfIn(project.store), shelfIn(inboxFolder(project)), shelfIn(join(project.root, LOCAL_FOLDER))];
}

function foldersIn(project: Project): Place[] {
  const [stored, waiting, former] = shelves(project);
  const read = (shelf: string): Place[] =>
    readdirSync(shelf, { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() ? { shelf, name: entry.name } : [],
    );
  // A shelf that is missing or closed to us must not hide the other.
  const present = [stored, ...(hasInbox(project) ? [waiting] : []), former].filter((shelf) => existsSync(shelf));
  return present.flatMap((shelf) => attempt(() => read(shelf)) ?? []);
}

function parseName({ shelf, name }: Place): Stored | undefined {
  const [, order, id, trigger, worktree = '', work, bytes] = NAME.exec(name) ?? [];
  if (!id) return undefined;
  const numbers = { order: Number(order), bytes: Number(bytes) };
  return { folder: shelf + sep + name, id, trigger: trigger as Trigger, worktree, work: work || undefined, ...numbers };
}

export function worktreeKey({ root }: Project): string {
  return contentHash(root);
}

export function listStored(project: Project): Stored[] {
  return newestFirst(foldersIn(project));
}

function newestFirst(folders: readonly Place[]): Stored[] {
  return folders.flatMap((folder) => parseName(folder) ?? []).sort((a, b) => b.order - a.order);
}

export function readManifest({ folder }: Stored): Manifest | undefined {
  const value = readDisposableJson(join(folder, MANIFEST));
  return isManifest(value) ? value : undefined;
}

export function readCopy({ folder, id }: Stored, path: string, { hash }: Content): Buffer {
  const bytes = unlessMissing(() => readFileSync(join(folder, hash)));
  if (bytes && contentHash(bytes) === hash) return bytes;
  throw new LeftoffError('failed', t`The copy of ${path} in snapshot ${id} is missing or damaged.`);
}

/** Rewrites the copies of task files. Each is replaced and not changed, as other snapshots share it. */
export function replaceTaskCopies(stored: Stored, change: (text: string) => string): void {
  const manifest = readManifest(stored);
  for (const { path, content } of manifest?.state.tasks ?? []) {
    const before = content && readCopy(stored, path, content).toString();
    const after = before && change(before);
    if (!content || !after || after === before) continue;
    const old = content.hash;
    Object.assign(content, { hash: contentHash(after), bytes: Buffer.byteLength(after) });
    writeFileSync(join(stored.folder, content.hash), after, { mode: 0o600 });
    replaceFile(join(stored.folder, MANIFEST), JSON.stringify(manifest));
    unlinkSync(join(stored.folder, old));
  }
}

/** False after a power cut or a bad disk has spoiled the copy, which must then not be shared or relied on. */
export function holdsCopy({ folder }: Stored, hash: string, bytes: Buffer): boolean {
  return unlessMissing(() => readFileSync(join(folder, hash)))?.equals(bytes) ?? false;
}

/** Into the store, or into the inbox where the store cannot be written. */
export async function store(project: Project, capture: Capture, trigger: Trigger, known: Stored[]): Promise<Stored> {
  const [stored, waiting] = shelves(project);
  const { state, copies } = capture;
  const worktree = worktreeKey(project);
  const previous = known.find((each) => each.worktree === worktree);
  const manifest: Manifest = { version: 1, at: new Date().toISOString(), root: project.root, state };
  const json = JSON.stringify(manifest);
  const name = [
    // A clock that was set back must not make the newest look like the oldest.
    Math.max(Date.now(), (known[0]?.order ?? 0) + 1),
    randomId(),
    trigger,
    worktree,
    state.files.length > 0 ? contentHash(JSON.stringify([state.files, state.staged])) : '',
    [...copies.values()].reduce((sum, { length }) => sum + length, Buffer.byteLength(json)),
  ].join('-');

  const writeTo = async (shelf: string): Promise<Stored> => {
    const draft = join(shelf, `draft-${Date.now()}-${randomId()}`);
    // What a restore is about to overwrite must be on the disk first.
    const options = { mode: 0o600, flag: 'wx', flush: trigger === 'restore' };
    mkdirSync(draft, { recursive: true, mode: 0o700 });
    try {
      await paced(copies, ([hash, bytes]) => {
        if (!previous || !shareCopy(previous, draft, hash, bytes)) writeFileSync(join(draft, hash), bytes, options);
      });
      writeFileSync(join(draft, MANIFEST), json, options);
      renameWhenFree(draft, join(shelf, name));
    } catch (error) {
      discard(draft);
      throw error;
    }
    return parseName({ shelf, name }) as Stored;
  };
  try {
    return await writeTo(stored).catch(() => {
      openInbox(project);
      return writeTo(linkTarget(project.root, waiting));
    });
  } catch (error) {
    throw fileError('write a snapshot to', t`${stored} or ${waiting}`, error);
  }
}

function shareCopy(previous: Stored, draft: string, hash: string, bytes: Buffer): boolean {
  try {
    if (!holdsCopy(previous, hash, bytes)) return false;
    linkSync(join(previous.folder, hash), join(draft, hash));
    return true;
  } catch {
    // Pruned meanwhile, or on another device.
    return false;
  }
}

export function discard(folder: string): void {
  const taken = join(dirname(folder), `draft-0-${randomId()}`);
  try {
    renameWhenFree(folder, taken);
    // Several times faster than a recursive removal, which matters as most pauses prune one snapshot.
    for (const name of readdirSync(taken)) unlinkSync(taken + sep + name);
    rmdirSync(taken);
  } catch {
    // Another process was faster, or a sandbox leaves it to the next writer outside.
  }
}

/** Lists the snapshots for a writer. On the way it clears what a killed writer left. */
export function tidyShelves(project: Project): Stored[] {
  const folders = foldersIn(project);
  for (const { shelf, name } of folders) {
    const begun = DRAFT.exec(name)?.[1];
    if (begun && Date.now() - Number(begun) > ABANDONED_AFTER) discard(join(shelf, name));
  }
  return newestFirst(folders);
}
