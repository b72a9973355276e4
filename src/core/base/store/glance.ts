/** File lookups that never throw: a path that is missing, forbidden or invalid counts as absent. */
import { type Dirent, lstatSync, readdirSync, type Stats, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from '../attempt';

// Making an error for a missing file costs more than the `stat`.
const IF_THERE = { throwIfNoEntry: false };

export function statsOf(path: string): Stats | undefined {
  return attempt(() => statSync(path, IF_THERE));
}

/** In milliseconds, or 0. */
export function modifiedAt(path: string): number {
  return statsOf(path)?.mtimeMs ?? 0;
}

/** In whole milliseconds. A deletion shows in the time of the nearest folder that is left. */
export function changedAt(path: string): number {
  const stats = attempt(() => lstatSync(path, IF_THERE));
  return stats || dirname(path) === path ? Math.floor(stats?.mtimeMs ?? 0) : changedAt(dirname(path));
}

export function namesIn(folder: string): string[] {
  return (statsOf(folder) && attempt(() => readdirSync(folder))) ?? [];
}

export function entriesIn(folder: string): Dirent[] {
  return (statsOf(folder) && attempt(() => readdirSync(folder, { withFileTypes: true }))) ?? [];
}

/** The regular files at any depth, from `folder` and with forward slashes. No link is followed. */
export function filesBelow(folder: string): string[] {
  return entriesIn(folder).flatMap((entry) => {
    if (!entry.isDirectory()) return entry.isFile() ? entry.name : [];
    return filesBelow(`${folder}/${entry.name}`).map((name) => `${entry.name}/${name}`);
  });
}

/** Changes with any edit, checkout or pull. */
export function signatureFrom({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
}
