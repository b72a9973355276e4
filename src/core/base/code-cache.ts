/**
 * Compiling a program takes as long as running it, so V8's compiled code is kept for the next run. That is
 * executable, so it lives in the user's cache folder and never in a project.
 */
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { attempt } from './attempt';
import { userFolder } from './project/user-folder';
import { replaceFile } from './store/user-file';

/** The hash of the program, set by the build. V8 itself checks only the length of the source. */
declare const PROGRAM_HASH: string;
declare const CHUNK_COUNT: number;

const SETTLED_AFTER_MS = 1500;
/** In a longer run V8 throws compiled code away, so its cache is only a draft, which the next run renews. */
const SHORT_RUN_SECONDS = 0.4;
/** A run that reaches a new chunk renews the cache. One that only calls new functions cannot tell. */
const RENEWED_BY_CHANCE = 0.05;
const DISK_BLOCK_BYTES = 4096;

interface Compiled {
  code: Buffer;
  /** A byte for each of the program's chunks: 1 if it had been run when the code was kept. */
  covered: Buffer;
}

/** Runs one part of the program beside the launcher, and returns its exports. Each `use` compiles other functions. */
export function loadProgram<Exports>(name: string, part: string, use: string): Exports {
  const filename = join(__dirname, `${name}-program.js`);
  const build = `${PROGRAM_HASH}-${process.versions.v8}`;
  // Without the cache the program only starts more slowly.
  const inCache = <T>(action: (folder: string) => T): T | undefined =>
    attempt(() => action(join(userFolder('cache'), 'code', name)));

  const read = (file: string): Compiled | undefined => inCache((folder) => readIntact(join(folder, build, file)));
  const ofShortRun = read(use);
  const cached = ofShortRun ?? read(`${use}.draft`);
  const script = new Script(readFileSync(filename, 'ascii'), { filename, cachedData: cached?.code });
  const covered = cached && !script.cachedDataRejected ? cached.covered : Buffer.alloc(CHUNK_COUNT);
  const chunksRun: unknown[] = [];

  const keep = (): void =>
    inCache((folder) => {
      process.off('exit', keep);
      const isShort = process.uptime() < SHORT_RUN_SECONDS;
      const isBehind = chunksRun.some((_, chunk) => !covered[chunk]) || Math.random() < RENEWED_BY_CHANCE;
      if (ofShortRun && !script.cachedDataRejected && !(isShort && isBehind)) return;
      const marks = covered.map((mark, chunk) => (chunksRun[chunk] ? 1 : mark));
      const bytes = Buffer.concat([script.createCachedData(), marks, Buffer.of(0)]);
      bytes[bytes.length - 1] = sealOf(bytes.subarray(0, -1));
      replaceFile(join(folder, build, isShort ? use : `${use}.draft`), bytes);
      // The editor and the terminal may run this program on different versions of V8.
      const outdated = readdirSync(folder).filter((other) => !other.startsWith(PROGRAM_HASH));
      for (const other of outdated) rmSync(join(folder, other), { recursive: true });
    });
  // A thread or a server that is terminated has no exit event.
  if (!ofShortRun) setTimeout(keep, SETTLED_AFTER_MS).unref();
  process.once('exit', keep);

  return script.runInThisContext()(require, __dirname, part, chunksRun);
}

function readIntact(path: string): Compiled | undefined {
  const bytes = readFileSync(path);
  const sealed = bytes.subarray(0, -1);
  if (bytes.at(-1) !== sealOf(sealed) || sealed.length <= CHUNK_COUNT) return undefined;
  return { code: sealed.subarray(0, -CHUNK_COUNT), covered: sealed.subarray(-CHUNK_COUNT) };
}

/**
 * A power cut can leave a block of zeros, on which V8 would abort at every start. Sound code has some too, so a last
 * byte counts them, from 1. A checksum costs ten times more.
 */
function sealOf(code: Buffer): number {
  const zeros = Buffer.alloc(DISK_BLOCK_BYTES);
  let seal = 1;
  for (let at = code.indexOf(zeros); at >= 0; at = code.indexOf(zeros, at + zeros.length)) seal++;
  return seal;
}
