/** Empties the inbox into the store. */
import { cpSync, existsSync, mkdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { diffArrays } from 'diff';
import { attempt } from '../attempt';
import { systemCode, unlessMissing } from '../errors';
import { randomId } from '../hash';
import { type Project, TASK_FILE_PATTERN } from '../project/project';
import { entriesIn, filesBelow } from './glance';
import { closeInbox, inboxCopies, inboxFolder, stagingInInbox } from './inbox';
import { takeLock } from './lock';
import { renameWhenFree } from './rename';
import type { Rewrite } from './rewrite';
import { freeName } from './spelling';
import type { Staging } from './staging';

/** Not `agents/`: a sandbox must not be able to start recording. */
const TAKEN_IN = /^(tasks|journal|trees)\//;

/** Call with the store's lock held. False if a file changed meanwhile, in which case the inbox stays. */
export async function takeInbox(project: Project, staging: Staging): Promise<boolean> {
  const inbox = inboxFolder(project);
  const release = await takeLock(inbox);
  try {
    stagingInInbox(project).discard();
    const { waiting, original } = inboxCopies(project);
    const names = [...new Set([...filesBelow(waiting), ...filesBelow(original)])].filter((name) => TAKEN_IN.test(name));
    const rewrites = names.flatMap((name) => rewritesFor(project, name));
    if (!staging.commit([], [], rewrites) || staging.isFencedOff) return false;
    for (const folder of [original, waiting]) rmSync(folder, { recursive: true, force: true });
    moveSnapshots(join(inbox, 'snapshots'), project);
    return true;
  } finally {
    closeInbox(project, release);
  }
}

/** The steps are ordered so that a reader finds the sandbox's change at every moment, in the inbox or in the store. */
function rewritesFor(project: Project, name: string): Rewrite[] {
  const copies = inboxCopies(project, name);
  const path = join(project.store, name);
  const [stored, original, waiting] = [path, copies.original, copies.waiting].map((each) =>
    unlessMissing(() => readFileSync(each)),
  );
  const removals = [
    { path: copies.original, before: original, after: undefined, isDispensable: true },
    { path: copies.waiting, before: waiting, after: undefined, isDispensable: true },
  ].filter(({ before }) => before);
  const change = (after: Buffer | undefined): Rewrite[] => [{ path, before: stored, after }, ...removals];
  // The sandbox deleted it. It stays if someone outside has changed it since.
  if (!waiting) return stored && original?.equals(stored) ? change(undefined) : removals;
  if (!stored || original?.equals(stored)) return change(waiting);
  if (stored.equals(waiting) || original?.equals(waiting)) return removals;
  if (!original && TASK_FILE_PATTERN.test(basename(name))) {
    // Another work tree has begun a task under the same name.
    return [{ path: freeName(path, existsSync), before: undefined, after: waiting }, ...removals];
  }
  return change(/\.(md|txt)$/i.test(name) ? mergeLines(original ?? Buffer.alloc(0), stored, waiting) : waiting);
}

/** Makes the changes of both sides. Where both have changed one line, both versions stay. */
function mergeLines(original: Buffer, stored: Buffer, waiting: Buffer): Buffer {
  const linesOf = (bytes: Buffer): string[] => bytes.toString('latin1').split(/\r?\n/);
  const base = linesOf(original);
  const removed = new Set<number>();
  const additionsOf = (side: Buffer): Map<number, string[]> => {
    const additions = new Map<number, string[]>();
    let at = 0;
    for (const part of diffArrays(base, linesOf(side))) {
      if (part.added) additions.set(at, part.value);
      else for (const end = at + part.value.length; at < end; at++) if (part.removed) removed.add(at);
    }
    return additions;
  };
  const [outside, inside] = [additionsOf(stored), additionsOf(waiting)];
  const lines = [...base, undefined].flatMap((line, at) => {
    const [first = [], second = []] = [outside.get(at), inside.get(at)];
    const added = first.join('\n') === second.join('\n') && first.length > 0 ? first : [...first, ...second];
    return line === undefined || removed.has(at) ? added : [...added, line];
  });
  return Buffer.from(lines.join(stored.includes('\r\n') ? '\r\n' : '\n'), 'latin1');
}

/** Each is a folder that must appear in one step. One that is still being written stays. */
export function moveSnapshots(shelf: string, { store }: Project): void {
  const snapshots = join(store, 'snapshots');
  for (const entry of entriesIn(shelf)) {
    if (!entry.isDirectory() || entry.name.startsWith('draft-')) continue;
    const [from, to] = [join(shelf, entry.name), join(snapshots, entry.name)];
    mkdirSync(snapshots, { recursive: true, mode: 0o700 });
    try {
      if (!existsSync(to)) renameWhenFree(from, to);
    } catch (error) {
      if (systemCode(error) !== 'EXDEV') throw error;
      const draft = join(snapshots, `draft-${Date.now()}-${randomId()}`);
      cpSync(from, draft, { recursive: true });
      renameWhenFree(draft, to);
    }
    rmSync(from, { recursive: true, force: true });
  }
  attempt(() => rmdirSync(shelf));
}
