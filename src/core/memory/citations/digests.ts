/** What every card and fragment refers to. Only the files that changed since the last time are read. */

import { posix } from 'node:path';
import { keepHeapSmall } from '../../base/heap';
import { shownLanguage } from '../../base/locale';
import type { Project } from '../../base/project/project';
import { maskSecrets } from '../../base/secrets/mask';
import { CachedAnswer } from '../../base/store/cache';
import { lookAtTopics } from '../changes/topics';
import type { FullFragment, TopicCard } from '../entries';
import { existingStore } from '../folder';
import { FRAGMENT_TYPES, isCardFile } from '../names';
import { fragmentReader, readCard } from '../store';

const CACHE_VERSION = 4;
const MANY_FILES = 500;
/** Reading this many files again is cheaper than writing a large store's cache. */
const MOST_UNCACHED = 15;
const FRAGMENT_ADDRESS = new RegExp(`^([^/:]+/)?(${FRAGMENT_TYPES.join('|')})_[^:=]*$`);

export interface Digest {
  /** From the project's root. */
  path: string;
  title: string;
  /** Nothing for a card. */
  type?: string;
  status: string;
  links: string[];
  docs: string[];
  /** A card's task files. */
  tasks?: number[];
  lines: { links?: number; docs?: number; tasks?: number };
  problem?: string;
}

type Marked = Digest & { mark: number };
type TopicDigests = [topic: string, version: string, digests: Marked[]];

/** Kept in memory, so that the editor and the MCP server read the cache file only once. */
const held = new Map<string, { topics: TopicDigests[]; uncached: number }>();

export async function readDigests(project: Project): Promise<Digest[]> {
  const store = existingStore(project);
  if (!store) return [];
  // Git answers while the cache is parsed.
  const looking = lookAtTopics(project, store);
  const name = `digests of ${store} in ${shownLanguage()}`;
  const cache = new CachedAnswer<TopicDigests[]>(project, name, CACHE_VERSION);
  const state = held.get(project.root + name) ?? { topics: cache.read() ?? [], uncached: 0 };
  held.set(project.root + name, state);
  const known = new Map(state.topics.map((entry) => [entry[0], entry]));
  const topics = (await looking).map(({ topic, version, list }): TopicDigests => {
    const entry = known.get(topic);
    if (entry?.[1] === version) return entry;
    const folder = posix.join(store, topic);
    const byPath = new Map(entry?.[2].map((digest) => [digest.path, digest]));
    const read = fragmentReader(project, folder);
    const { names, marks } = list();
    const digests = names.map((file, at): Marked => {
      const [old, mark = 0] = [byPath.get(`${folder}/${file}`), marks[at]];
      if (old?.mark === mark) return old;
      if (++state.uncached === MANY_FILES) keepHeapSmall();
      return Object.assign(digestOf(isCardFile(file) ? readCard(project, folder) : read(file)), { mark });
    });
    return [topic, version, digests];
  });
  state.topics = topics;
  if (state.uncached > MOST_UNCACHED) Object.assign(state, { topics: cache.keep(topics), uncached: 0 });
  return topics.flatMap(([, , digests]) => digests);
}

/** It is cached, so all that a person typed is masked. */
export function digestOf(entry: FullFragment | TopicCard): Digest {
  const { path, problem, keyLines } = entry;
  const [title, status] = [maskSecrets(entry.title), maskSecrets(entry.status)];
  if ('type' in entry) {
    const lines = { links: keyLines.links, docs: keyLines.related_docs };
    return {
      path,
      title,
      status,
      problem,
      type: maskSecrets(entry.type),
      links: entry.links.map(maskedLink),
      docs: entry.relatedDocs.map(maskSecrets),
      lines,
    };
  }
  const lines = { links: keyLines.related_topics, docs: keyLines.key_docs, tasks: keyLines.task_indices };
  return {
    path,
    title,
    status,
    problem,
    links: entry.relatedTopics.map(maskSecrets),
    docs: entry.keyDocs.map(maskSecrets),
    tasks: entry.tasks,
    lines,
  };
}

/** A fragment's name may look like a token, as `pitfall_xoxb-tokens-expire` does, and must still lead to its file. */
function maskedLink(link: string): string {
  return FRAGMENT_ADDRESS.test(link) ? link : maskSecrets(link);
}

/** Those that are active, in a topic that is. */
export function inForce(digests: readonly Digest[]): Digest[] {
  const retired = new Set(digests.filter(({ type, status }) => !type && status !== 'active').map(topicOf));
  return digests.filter(
    (digest) => digest.status === 'active' && (retired.size === 0 || !retired.has(topicOf(digest))),
  );
}

export function topicOf({ path }: { path: string }): string {
  const end = path.lastIndexOf('/');
  return path.slice(path.lastIndexOf('/', end - 1) + 1, end);
}

/** As a link names it: `<topic>/<id>`, or for a card `<topic>`. */
export function linkTo(digest: Digest): string {
  const { path, type } = digest;
  return type ? topicOf(digest) + path.slice(path.lastIndexOf('/'), -'.md'.length) : topicOf(digest);
}
