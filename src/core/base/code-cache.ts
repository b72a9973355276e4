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

const SETTLED_AFTER_MS = 1500;
/** In a longer run V8 throws compiled code away, so its cache is only a draft, which the next run renews. */
const SHORT_RUN_SECONDS = 0.4;
const DISK_BLOCK_BYTES = 4096;

/** Runs one part of the program beside the launcher, and returns its exports. Each `use` compiles other functions. */
export function loadProgram<Exports>(name: string, part: string, use: string): Exports {
  const filename = join(__dirname, `${name}-program.js`);
  const build = `${PROGRAM_HASH}-${process.versions.v8}`;
  // Without the cache the program only starts more slowly.
  const inCache = <T>(action: (folder: string) => T): T | undefined =>
    attempt(() => action(join(userFolder('cache'), 'code', name)));

  const read = (file: string): Buffer | undefined => inCache((folder) => readIntact(join(folder, build, file)));
  const ofShortRun = read(use);
  const cachedData = ofShortRun ?? read(`${use}.draft`);
  const script = new Script(readFileSync(filename, 'ascii'), { filename, cachedData });

  // A run may compile functions that earlier ones did not need, so the cache is renewed now and then.
  if (!ofShortRun || script.cachedDataRejected || Math.random() < 0.05) {
    const keep = (): void =>
      inCache((folder) => {
        process.off('exit', keep);
        const file = process.uptime() < SHORT_RUN_SECONDS ? use : `${use}.draft`;
        const code = script.createCachedData();
        replaceFile(join(folder, build, file), Buffer.concat([code, Buffer.of(sealOf(code))]));
        // The editor and the terminal may run this program on different versions of V8.
        const outdated = readdirSync(folder).filter((other) => !other.startsWith(PROGRAM_HASH));
        for (const other of outdated) rmSync(join(folder, other), { recursive: true });
      });
    // A thread or a server that is terminated has no exit event.
    setTimeout(keep, SETTLED_AFTER_MS).unref();
    process.once('exit', keep);
  }

  return script.runInThisContext()(require, __dirname, part);
}

function readIntact(path: string): Buffer | undefined {
  const bytes = readFileSync(path);
  const code = bytes.subarray(0, -1);
  return bytes.at(-1) === sealOf(code) ? code : undefined;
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
