/** What every card and fragment refers to. Only the files that changed since the last time are read. */

import { unlessUnreadable } from '../../base/errors';
import { keepHeapSmall } from '../../base/heap';
import { shownLanguage } from '../../base/locale';
import type { Project } from '../../base/project/project';
import { maskSecrets } from '../../base/secrets/mask';
import { CachedAnswer } from '../../base/store/cache';
import type { FullFragment, TopicCard } from '../entries';
import { isCardFile } from '../names';
import { fragmentReader, readCard, topicFolders } from '../store';
import { stampsIn } from './stamps';

const CACHE_VERSION = 1;
const MANY_FILES = 500;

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

type Stamped = Digest & { stamp: string };

export function readDigests(project: Project): Digest[] {
  const cache = new CachedAnswer<Stamped[]>(project, `memory digests in ${shownLanguage()}`, CACHE_VERSION);
  const known = new Map(cache.read()?.map((digest) => [digest.path, digest]));
  let news = 0;
  const digests = topicFolders(project).flatMap((folder) => {
    const read = fragmentReader(project, folder);
    return (unlessUnreadable(() => stampsIn(project, folder)) ?? []).map(([name, stamp]): Stamped => {
      const path = `${folder}/${name}`;
      const old = known.get(path);
      if (old?.stamp === stamp) return old;
      if (++news === MANY_FILES) keepHeapSmall();
      return Object.assign(digestOf(isCardFile(name) ? readCard(project, folder) : read(name)), { stamp });
    });
  });
  return news > 0 || digests.length !== known.size ? cache.keep(digests) : digests;
}

export function digestOf(entry: FullFragment | TopicCard): Digest {
  const { path, status, problem, keyLines } = entry;
  const title = maskSecrets(entry.title);
  if ('type' in entry) {
    const lines = { links: keyLines.links, docs: keyLines.related_docs };
    return {
      path,
      title,
      status,
      problem,
      type: entry.type,
      links: entry.links,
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
    links: entry.relatedTopics,
    docs: entry.keyDocs.map(maskSecrets),
    tasks: entry.tasks,
    lines,
  };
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
