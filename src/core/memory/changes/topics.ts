/** Which topics have changed. Every cache of fragments is keyed by these versions. */
import { join, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { memoized } from '../../base/memoized';
import type { Project } from '../../base/project/project';
import { entriesIn, namesIn } from '../../base/store/glance';
import { type Listing, lookInto, markOf } from '../../base/store/marks';
import { CAN_WATCH, watchOnce } from '../../base/store/watch';
import { isCardFile, isFragmentFile, isReserved } from '../names';
import { indexedVersions, renewIndex } from './git-index';

const looks = new Map<string, { mark: number; value: unknown } | undefined>();

export interface TopicFiles {
  topic: string;
  version: string;
  /** Its card and fragments. */
  list(): Listing;
}

/** Checking fewer files than this takes under a millisecond. */
const WORTH_WATCHING = 200;

/** Large stores that this process has read once. A second read means a server or the editor, where watching pays. */
const watchedStores = new Set<string>();

export function listTopic(folder: string): Listing {
  return lookInto(folder, (name) => isFragmentFile(name) || isCardFile(name));
}

/** `store` is from the project's root. */
export async function lookAtTopics(project: Project, store: string): Promise<TopicFiles[]> {
  const absolute = join(project.root, store);
  const topicsThere = (): string[] => namesIn(absolute).filter((topic) => !isReserved(topic));
  const look = (topic: string): Listing => listTopic(absolute + sep + topic);
  const seen = (topic: string, listing: Listing): TopicFiles => ({
    topic,
    version: listing.version,
    list: () => listing,
  });
  if (watchedStores.has(absolute)) {
    // A full turn of the event loop, in which watchers report what was written before this call.
    await setImmediate().then(setImmediate);
    return topicsThere().map((topic) =>
      seen(
        topic,
        whileUnchanged(absolute + sep + topic, () => look(topic)),
      ),
    );
  }

  const names = topicsThere();
  const lookOnce = memoized(look);
  const indexed = await indexedVersions(project, absolute, (topic) => lookOnce(topic).version);
  let lookedAt = 0;
  const topics = names.map((topic): TopicFiles => {
    const version = indexed.get(topic);
    if (version) return { topic, version, list: () => lookOnce(topic) };
    const listing = look(topic);
    lookedAt += listing.names.length;
    return seen(topic, listing);
  });
  await renewIndex(project, absolute, { topics: names, lookedAt, versionOf: (topic) => look(topic).version });
  if (CAN_WATCH && (indexed.size > 0 || lookedAt >= WORTH_WATCHING)) watchedStores.add(absolute);
  return topics;
}

/** The last result of `look`, until the system reports a change in the folder. That saves a `stat` for each file. */
function whileUnchanged<T>(folder: string, look: () => T): T {
  const mark = markOf(folder);
  const earlier = looks.get(folder);
  if (earlier?.mark === mark) return earlier.value as T;
  if (holdsLink(folder)) return look();
  const current = { mark, value: undefined as T };
  const isWatched = watchOnce(folder, () => looks.get(folder) === current && looks.set(folder, undefined));
  current.value = look();
  looks.set(folder, isWatched ? current : undefined);
  return current.value;
}

/** An edit of the file that a link leads to is no event in the link's folder. */
function holdsLink(folder: string): boolean {
  return entriesIn(folder).some((entry) => entry.isSymbolicLink());
}
