/** Keeps a copy of a `.devlog` in the store, where `git clean` and `git worktree remove` do not reach. */

import {
  appendFileSync,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { MAIN_WORKTREE } from '../base/project/folders';
import { ORIGINAL_JOURNAL, type Project } from '../base/project/project';
import { readBytes, sizeOf } from '../base/store/append';
import { listFolder } from '../base/store/read';
import { renameWhenFree } from '../base/store/rename';
import { freeName } from '../base/store/spelling';
import { readDisposableJson, replaceFile } from '../base/store/user-file';
import {
  isJournalInPlace,
  isPrepared,
  journalFolder,
  mirrorFolder,
  mirrorsFolder,
  OPEN_FOLDER,
  PREPARED_MARK,
} from './folder';
import { MAX_LOG_BYTES } from './log/bytes';
import { signatureOf } from './log/log';

interface Manifest {
  /** The work tree that the copy is of. */
  root: string;
  /** Each file's signature when it was copied. */
  files: Record<string, string>;
  /** The files of which the last update brought only the end, with their sizes before. */
  grownFrom: Record<string, number>;
}

const MANIFEST = 'manifest.json';
/** Where an update is put together. It counts once its manifest is there. */
const NEXT = 'next';
const MIRRORED = /\.md$|^\.(enabled|checkpoint-state|segment-state|round-open.*|lessons-.*)$/i;

function readManifest(mirror: string): Partial<Manifest> {
  return readDisposableJson(join(mirror, MANIFEST)) ?? {};
}

function stagedPath(mirror: string, name: string): string {
  return join(mirror, NEXT, `${name.replaceAll('/', '-')}.new`);
}

export function filesIn(folder: string): string[] {
  const open = listFolder(join(folder, OPEN_FOLDER)).map((name) => `${OPEN_FOLDER}/${name}`);
  return [...listFolder(folder).filter((name) => MIRRORED.test(name)), ...open].filter(
    (name) => name !== PREPARED_MARK && lstatSync(join(folder, name)).isFile(),
  );
}

/**
 * Call with the lock held. `appendedTo` has the logs that just grew, with their signatures before that.
 * False if the copy could not be brought up to date.
 */
export function mirrorJournal(project: Project, appendedTo = new Map<string, string | undefined>()): boolean {
  const [folder, mirror] = [join(project.root, ORIGINAL_JOURNAL), mirrorFolder(project)];
  if (!isJournalInPlace(project) || !isPrepared(project)) return false;
  const next = join(mirror, NEXT);
  const manifest: Manifest = { root: project.root, files: {}, grownFrom: {} };
  try {
    completeUpdate(mirror);
    const known = readManifest(mirror).files ?? {};
    for (const each of [OPEN_FOLDER, NEXT]) mkdirSync(join(mirror, each), { recursive: true, mode: 0o700 });
    for (const name of listFolder(next)) rmSync(join(next, name));
    for (const name of filesIn(folder)) {
      const [source, staged] = [join(folder, name), stagedPath(mirror, name)];
      manifest.files[name] = signatureOf(source) ?? '';
      if (manifest.files[name] === known[name] || sizeOf(source) > MAX_LOG_BYTES) continue;
      const copied = sizeOf(join(mirror, name));
      if (known[name]?.startsWith(`${copied} `) && appendedTo.get(name) === known[name]) {
        manifest.grownFrom[name] = copied;
        writeFileSync(staged, readBytes(source, copied, sizeOf(source)));
      } else copyFileSync(source, staged);
    }
    // A folder that was just wiped, as by `git clean`, does not mean that the user deleted these files on purpose.
    if (!isPrepared(project)) return false;
    replaceFile(join(next, MANIFEST), JSON.stringify(manifest));
    completeUpdate(mirror);
    return true;
  } catch {
    // The journal itself is written, and the next copy takes all that differs.
    return false;
  }
}

/** Carries out the update whose manifest is written, also for a writer that died. So a round that moves is in one file. */
export function completeUpdate(mirror: string): void {
  const next = join(mirror, NEXT);
  const { files, grownFrom = {} } = readManifest(next);
  if (!files) return;
  // Files that take rounds go before those that give them, so that a reader who comes between misses none.
  const growthOf = (name: string): number =>
    (grownFrom[name] ?? 0) + sizeOf(stagedPath(mirror, name)) - sizeOf(join(mirror, name));
  const waiting = Object.keys(files).filter((name) => existsSync(stagedPath(mirror, name)));
  for (const name of waiting.sort((a, b) => growthOf(b) - growthOf(a))) {
    const [staged, copy] = [stagedPath(mirror, name), join(mirror, name)];
    if (grownFrom[name] === undefined) renameWhenFree(staged, copy);
    else {
      truncateSync(copy, grownFrom[name]);
      appendFileSync(copy, readFileSync(staged));
      rmSync(staged);
    }
  }
  for (const name of filesIn(mirror)) if (!files[name]) rmSync(join(mirror, name));
  renameWhenFree(join(next, MANIFEST), join(mirror, MANIFEST));
}

/** Call with the lock held. */
export function restoreOwnJournal(project: Project): void {
  const mirror = mirrorFolder(project);
  restoreTexts(project, mirror);
  for (const name of filesIn(mirror)) {
    if (!existsSync(join(project.root, ORIGINAL_JOURNAL, name))) restoreFile(project, join(mirror, name), name);
  }
}

export function textsIn(mirror: string): string[] {
  return listFolder(mirror).filter((name) => /\.md$/i.test(name));
}

/** Call with the lock held. It replaces nothing: a text whose name is taken gets another. Returns the names written. */
export function restoreTexts(project: Project, mirror: string): string[] {
  completeUpdate(mirror);
  return textsIn(mirror).flatMap((name) => {
    const [copy, folder] = [join(mirror, name), journalFolder(project)];
    const holdsIt = (path: string): boolean => readBytes(path, 0, sizeOf(copy)).equals(readFileSync(copy));
    const free = freeName(name, (each) => existsSync(join(folder, each)) && !holdsIt(join(folder, each)));
    if (existsSync(join(folder, free))) return [];
    restoreFile(project, copy, free);
    return [free];
  });
}

function restoreFile(project: Project, copy: string, name: string): void {
  replaceFile(join(journalFolder(project), name), readFileSync(copy));
}

/** The copies whose work trees are gone, and that hold rounds. */
export function leftJournals(project: Project): { mirror: string; root: string }[] {
  return listFolder(mirrorsFolder(project)).flatMap((name) => {
    const mirror = join(mirrorsFolder(project), name);
    const { root, files = {} } = name === MAIN_WORKTREE ? {} : readManifest(mirror);
    return root && !existsSync(root) && Object.keys(files).some((file) => /\.md$/i.test(file)) ? { mirror, root } : [];
  });
}
