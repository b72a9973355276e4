/** File times say which sources to look at; content decides, because a checkout or a rebase rewrites the times. */

import { join } from 'node:path';
import { changesSince } from '../../base/git/changes';
import { readGit, tryGit } from '../../base/git/run';
import { readStatus } from '../../base/git/status';
import { pace } from '../../base/pace';
import { type Fingerprints, fingerprint, fingerprints } from '../../base/project/fingerprint';
import type { Project } from '../../base/project/project';
import type { Build } from '../../base/project/settings';
import { CachedAnswer } from '../../base/store/cache';
import { isCovered } from '../../base/store/containment';
import { statsOf } from '../../base/store/glance';

/** What the sources were when the build ran. */
interface Baseline {
  commit?: string;
  dirty: Fingerprints;
}

export async function sourcesChangedSince(
  project: Project,
  build: Build,
  sources: string[],
  builtAt: number,
): Promise<string[]> {
  const status = await readStatus(project);
  const dirty = new Set(status.files.map(({ path }) => path));
  const newer: string[] = [];
  for (const path of sources) {
    await pace();
    const stats = statsOf(join(project.root, path));
    if (stats?.isFile() && stats.mtimeMs > builtAt) newer.push(path);
  }
  const cache = new CachedAnswer<Baseline>(project, `build ${JSON.stringify(build)}`, builtAt);
  const seen = cache.read();
  if (newer.length === 0) {
    const dirtySources = sources.filter((path) => dirty.has(path));
    if (!seen) cache.keep({ commit: status.commit, dirty: fingerprints(project, dirtySources) });
    return [];
  }
  const commit = seen?.commit ?? (await outputCommit(project, build, [...dirty])) ?? (await headAt(project, builtAt));
  const changes = commit && (await changesSince(project, commit));
  if (!changes) return newer;
  const committed = new Set(changes.map(({ path, renamedTo }) => renamedTo ?? path));
  const dirtyThen = new Map(seen?.dirty);
  return newer.filter((path) =>
    dirtyThen.has(path) ? dirtyThen.get(path) !== fingerprint(project, path) : dirty.has(path) || committed.has(path),
  );
}

/** An output that is itself committed belongs to that commit, whenever a clone wrote it. */
async function outputCommit(project: Project, { output }: Build, dirty: string[]): Promise<string | undefined> {
  if (!output || dirty.some((path) => isCovered(path, output))) return undefined;
  if (!(await readGit(project.root, ['ls-files', '--', output]))) return undefined;
  return (await tryGit(project.root, ['rev-list', '-1', 'HEAD', '--', output]))?.trim() || undefined;
}

/** What was checked out at that time; from before the reflog began, the newest commit that existed. */
async function headAt(project: Project, time: number): Promise<string | undefined> {
  const second = Math.floor(time / 1000);
  const log = await tryGit(project.root, ['log', '-g', '-1000', '--date=unix', '--format=%H %gd', 'HEAD', '--']);
  const moves = [...(log ?? '').matchAll(/^(\w+) .*\{(\d+)\}$/gm)].map(([, commit, at]) => ({
    commit,
    at: Number(at),
  }));
  // The reflog counts whole seconds, so a move in the build's own second may have come after it.
  const move = moves.find(({ at }) => at < second) ?? moves.findLast(({ at }) => at === second);
  if (move) return move.commit;
  const before = ['rev-list', '-1', '--first-parent', `--min-age=${second}`, 'HEAD', '--'];
  return (await tryGit(project.root, before))?.trim() || undefined;
}
