/**
 * Which files in the clients' stores are a project's. There may be thousands of other projects', so each is opened
 * once, and afterwards a folder that has not changed costs one `stat`.
 */
import { readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { memoized } from '../../base/memoized';
import { pace } from '../../base/pace';
import { CACHES } from '../../base/project/folders';
import type { Project } from '../../base/project/project';
import { statsOf } from '../../base/store/glance';
import type { Store } from '../../clients/client';
import type { Identity } from '../identify';
import { readSealed, writeSealed } from '../sealed';
import { folderAmong } from './roots';

export interface Listed extends Pick<Identity, 'agent' | 'id' | 'parent'> {
  path: string;
  folder: string;
}

interface Look {
  changedAt: number;
  lookedAt: number;
  folders: string[];
  own: Listed[];
  /** Files that do not yet say whose they are, each with the size at which they did not. */
  silent: [path: string, size: number][];
  /** Where the other files' sessions ran. */
  elsewhere: string[];
}

interface Listing {
  roots: string[];
  looks: Record<string, Look>;
}

/** File times are coarse, so a change dated this shortly before a listing may really have come after it. */
const BLUR_MS = 2000;
const TRANSCRIPT = /\.jsonl?(\.zst)?$/;

async function lookInto(
  { folder, endings = [''] }: Store,
  changedAt: number,
  ownFolder: (place: string) => string | undefined,
  last?: Look,
): Promise<Look> {
  const { identify } = await import('../identify');
  const look: Look = { changedAt, lookedAt: Date.now(), folders: [], own: [], silent: [], elsewhere: [] };
  const elsewhere = new Set(last?.elsewhere);
  const own = new Map(last?.own.map((listed) => [listed.path, listed]));
  const silent = new Set(last?.silent.map(([path]) => path));
  const entries = readdirSync(folder, { withFileTypes: true });
  const ending = endings.find((each) => entries.some(({ name }) => name.endsWith(each)));
  for (const entry of entries) {
    const path = folder + sep + entry.name;
    const stats = entry.isDirectory() ? undefined : statsOf(path);
    if (entry.isDirectory() || stats?.isDirectory()) look.folders.push(entry.name);
    if (!stats?.isFile() || !TRANSCRIPT.test(entry.name) || ending === undefined || !entry.name.endsWith(ending))
      continue;
    if (last && stats.ctimeMs < last.lookedAt - BLUR_MS && !silent.has(path)) {
      const known = own.get(path);
      if (known) look.own.push(known);
      continue;
    }
    const identity = await pace()
      .then(() => identify(path))
      .catch(() => undefined);
    const places = identity?.places ?? [];
    const inside = places.map(ownFolder).find(Boolean);
    if (identity && inside)
      look.own.push({ agent: identity.agent, id: identity.id, parent: identity.parent, path, folder: inside });
    else if (places.length === 0) look.silent.push([path, stats.size]);
    else for (const place of places) elsewhere.add(place);
  }
  return { ...look, elsewhere: [...elsewhere] };
}

function holds(look: Look, changedAt: number): boolean {
  const isSettled = look.changedAt === changedAt && changedAt < look.lookedAt - BLUR_MS;
  return isSettled && look.silent.every(([path, size]) => statsOf(path)?.size === size);
}

async function refresh(stores: Store[], roots: string[], stored?: Listing): Promise<Listing> {
  const ownFolder = memoized((place) => folderAmong(roots, place));
  const hasMoved = stored?.roots.join() !== roots.join();
  const looks: Listing['looks'] = {};
  let hasChanged = hasMoved;
  const queue = [...stores];
  for (const store of queue) {
    const { folder, steps } = store;
    const changedAt = statsOf(folder)?.ctimeMs;
    if (changedAt === undefined) continue;
    let look = looks[folder] ?? stored?.looks[folder];
    if (hasMoved && look && (look.elsewhere.some(ownFolder) || look.own.some((each) => !ownFolder(each.folder))))
      look = undefined;
    if (!look || !holds(look, changedAt)) {
      look = await lookInto(store, changedAt, ownFolder, look).catch(() => undefined);
      hasChanged = true;
    }
    if (!look) continue;
    const [step, ...further] = steps;
    if (step === undefined) look.folders = [];
    looks[folder] = look;
    for (const name of look.folders)
      queue.push({ ...store, folder: step ? join(folder, name, step) : folder + sep + name, steps: further });
  }
  const isSame = stored && !hasChanged && Object.keys(stored.looks).length === Object.keys(looks).length;
  return isSame ? stored : { roots, looks };
}

export async function listTranscripts(
  project: Project,
  stores: Store[],
  roots: string[],
): Promise<{ files: Listed[]; silent: string[]; hasChanged: boolean }> {
  const path = join(CACHES.sessions.folder(project), 'listing');
  const stored = readSealed<Listing>(path);
  const listing = await refresh(stores, roots, stored);
  if (listing !== stored) writeSealed(path, listing);
  const looks = Object.values(listing.looks);
  return {
    files: looks.flatMap(({ own }) => own),
    silent: looks.flatMap(({ silent }) => silent.map(([file]) => file)),
    hasChanged: listing !== stored,
  };
}
