import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { readStashIds } from '../base/git/stashes';
import { memoized } from '../base/memoized';
import type { Project } from '../base/project/project';
import { CachedAnswer } from '../base/store/cache';
import { listFolder } from '../base/store/read';
import { forgetLoss, isDismissed, isMinor, readLedger } from './ledger';
import { isExplicit, isOfWorkTree, MEGABYTE } from './manifest';
import { discard, listStored, readManifest, type Stored, worktreeKey } from './store';

/** In the order in which they go. From `stash` on, only the size cap takes one. */
const NEEDS = [
  'dismissed',
  'repeats',
  'automatic',
  'explicit',
  'stash',
  'minor loss',
  'last work',
  'lost work',
] as const;
type Need = (typeof NEEDS)[number];

/** Brings the store back under its caps. This work tree's newest snapshot, and its newest with work, always stay. */
export async function prune(project: Project, spared: readonly string[] = []): Promise<void> {
  const { snapshotCount, snapshotStoreMegabytes } = project.settings;
  const cap = snapshotStoreMegabytes * MEGABYTE;
  const all = listStored(project);
  const usage = mayExceed(project, all, cap) ? new DiskUsage(all) : undefined;
  if (all.length <= snapshotCount && !usage) return;
  const here = worktreeKey(project);
  const own = all.filter(({ worktree, trigger }) => worktree === here && isOfWorkTree(trigger));
  const staying = [all[0], own[0], all.find(({ work }) => work), own.find(({ work }) => work)];
  const ranked = await leastNeededFirst(project, all);
  const precious = ranked.filter(({ need }) => need >= NEEDS.indexOf('stash')).length;
  // However much is lost, half of the places are for what is happening now.
  let left = all.length - Math.max(0, precious - Math.ceil(snapshotCount / 2));
  for (const { stored, need, isDismissedLoss } of ranked) {
    const isTooMany = left > snapshotCount && need < NEEDS.indexOf('stash');
    if (!isTooMany && (usage?.bytes ?? 0) <= cap) break;
    if (staying.includes(stored) || spared.includes(stored.id)) continue;
    // Counted as gone either way, lest a sandbox make up for the read-only store with its own newer snapshots.
    discard(stored.folder);
    if (isDismissedLoss) forgetLoss(project, stored.worktree, stored.id);
    usage?.release(stored);
    left--;
  }
  if (usage) usageMemo(project).keep({ order: all[0]?.order ?? 0, bytes: usage.bytes });
}

function usageMemo(project: Project): CachedAnswer<{ order: number; bytes: number }> {
  return new CachedAnswer(project, 'space that snapshots take', 1);
}

/** The names count a shared copy each time. So the space is measured once, and then only the newer snapshots add to it. */
function mayExceed(project: Project, all: readonly Stored[], cap: number): boolean {
  const sum = (some: readonly Stored[]): number => some.reduce((total, { bytes }) => total + bytes, 0);
  if (sum(all) <= cap) return false;
  const measured = usageMemo(project).read();
  return !measured || measured.bytes + sum(all.filter(({ order }) => order > measured.order)) > cap;
}

async function leastNeededFirst(
  project: Project,
  newestFirst: readonly Stored[],
): Promise<{ stored: Stored; need: number; isDismissedLoss: boolean }[]> {
  const stashes = await readStashIds(project);
  const ledgerOf = memoized((worktree) => readLedger(project, worktree));
  const worktrees = [...new Set(newestFirst.map(({ worktree }) => worktree))];
  const losses = new Map(worktrees.flatMap((key) => ledgerOf(key)?.losses ?? []).map((loss) => [loss.id, loss]));
  const [works, seen] = [new Set<string>(), new Set<string>()];
  const needOf = (stored: Stored): Need => {
    const { id, work, worktree, trigger, order } = stored;
    const loss = losses.get(id);
    if (loss && !isDismissed(loss, stored)) return isMinor(loss) ? 'minor loss' : 'lost work';
    if (loss && !isExplicit(trigger)) return 'dismissed';
    if (trigger === 'stash') return stashes.includes(readManifest(stored)?.state.stash ?? '') ? 'stash' : 'automatic';
    if (trigger === 'parcel') return 'explicit';
    // What became of it is not known yet.
    if (work && (!seen.has(worktree) || order >= (ledgerOf(worktree)?.judged ?? Infinity))) return 'last work';
    return isExplicit(trigger) ? 'explicit' : work && !works.has(work) ? 'automatic' : 'repeats';
  };
  const ranked = newestFirst.map((stored) => {
    const need = NEEDS.indexOf(needOf(stored));
    if (stored.work && isOfWorkTree(stored.trigger)) {
      works.add(stored.work);
      seen.add(stored.worktree);
    }
    return { stored, need, isDismissedLoss: losses.has(stored.id) && need < NEEDS.indexOf('minor loss') };
  });
  return ranked.sort((a, b) => a.need - b.need || a.stored.order - b.stored.order);
}

/** Counts a file once, however many snapshots link to it. */
class DiskUsage {
  bytes = 0;
  private readonly filesOf = new Map<Stored, { bytes: number; links: number }[]>();

  constructor(all: readonly Stored[]) {
    const seen = new Map<string, { bytes: number; links: number }>();
    for (const stored of all) {
      const files = listFolder(stored.folder).flatMap((name) => {
        const stats = lstatSync(join(stored.folder, name), { bigint: true, throwIfNoEntry: false });
        if (!stats) return [];
        const identity = `${stats.dev} ${stats.ino}`;
        const file = seen.get(identity) ?? { bytes: Number(stats.size), links: 0 };
        seen.set(identity, file);
        if (file.links++ === 0) this.bytes += file.bytes;
        return file;
      });
      this.filesOf.set(stored, files);
    }
  }

  release(stored: Stored): void {
    for (const file of this.filesOf.get(stored) ?? []) if (--file.links === 0) this.bytes -= file.bytes;
  }
}
