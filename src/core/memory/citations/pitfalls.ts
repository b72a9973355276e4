/** The active pitfalls about some files, quickly enough for a hook: only topics that have changed are read. */
import { posix } from 'node:path';
import { passOver } from '../../base/errors';
import type { Project } from '../../base/project/project';
import { CachedAnswer } from '../../base/store/cache';
import { parentsOf } from '../../base/store/containment';
import { lookAtTopics } from '../changes/topics';
import { existingStore } from '../folder';
import type { PitfallPaths } from './citations';
import { knownRenames } from './known-renames';

type TopicPitfalls = [topic: string, version: string, pitfalls: PitfallPaths];

const CACHE_VERSION = 2;

/** A hook that ran out of time would keep nothing, and hold up every edit. The other topics come with the next one. */
const FILES_AT_ONCE = 10_000;

/** Each fragment's path, with one of the files that it is about. Those that cite a whole folder come last. */
export async function findPitfalls(project: Project, files: readonly string[]): Promise<Map<string, string>> {
  const store = files.length > 0 && existingStore(project);
  if (!store) return new Map();
  const byFile = new Map(files.map((file) => [file, file]));
  for (const [from, to] of knownRenames(project).read()?.renames ?? []) if (byFile.has(to)) byFile.set(from, to);
  const byFolder = new Map(files.flatMap((file) => parentsOf(file).map((folder) => [folder, file] as const)));
  // A store that cannot be read must not keep a hook from its other work. `check` reports it.
  const topics = (await readTopics(project, store).catch(passOver)) ?? [];
  const found = new Map<string, string>();
  for (const wanted of [byFile, byFolder]) {
    for (const [topic, , pitfalls] of topics) {
      for (const pitfall of pitfalls) {
        const file = wanted.get(pitfall[0]);
        if (file) found.set(posix.join(store, topic, pitfall[1]), file);
      }
    }
  }
  return found;
}

async function readTopics(project: Project, store: string): Promise<TopicPitfalls[]> {
  // Git answers while the cache is parsed.
  const asking = lookAtTopics(project, store);
  const cache = new CachedAnswer<TopicPitfalls[]>(project, 'pitfalls by topic', [CACHE_VERSION, store]);
  const known = new Map(cache.read()?.map((entry) => [entry[0], entry]));
  const topics: TopicPitfalls[] = [];
  let list: ((folder: string) => PitfallPaths | undefined) | undefined;
  for (const { topic, version } of await asking) {
    const old = known.get(topic);
    if (old?.[1] === version) {
      topics.push(old);
      continue;
    }
    list ??= (await import('./citations')).pitfallLister(project, FILES_AT_ONCE);
    const pitfalls = list(posix.join(store, topic));
    if (pitfalls) topics.push([topic, version, pitfalls]);
  }
  return topics.every((entry) => entry === known.get(entry[0])) ? topics : cache.keep(topics);
}
