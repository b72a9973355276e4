/** The entries of `related_docs`, `key_docs` and `links`: what each form means, and where it leads. */

import { existsSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import { unlessUnreadable } from '../base/errors';
import { notCheckedOut } from '../base/git/status';
import type { Project } from '../base/project/project';
import { pathWithin } from '../base/store/containment';
import { type Citation, isInsideProject, parseCitation } from '../task/citations';
import { memoryFolder } from './folder';
import { taskNumber } from './names';
import { findFragment, findTopic, topicFolders } from './store';
import { taskFilePath } from './task-files';
import { findTombstone, type Tombstone } from './tombstones';

type Reference =
  | ({ kind: 'file' } & Citation)
  | { kind: 'commit'; sha: string }
  | { kind: 'task'; index: number }
  | { kind: 'memory'; topic: string; id?: string }
  /** A link without a slash: a fragment's id or a topic's. */
  | { kind: 'name'; name: string }
  /** A web address, a chat message, a path in another repository or one with a placeholder. Nothing here can check it. */
  | { kind: 'external' };

/** Paths start at the project's root. */
export type Target =
  | ({ kind: 'file' } & Citation)
  | { kind: 'task'; index: number; path: string }
  | { kind: 'topic'; topic: string; folder: string }
  | { kind: 'fragment'; topic: string; id: string; path: string }
  | { kind: 'deleted'; topic: string; id?: string; tombstone: Tombstone }
  /** Not looked up, as that takes git. */
  | { kind: 'commit'; sha: string }
  | { kind: 'external' }
  | { kind: 'missing' };

const EXTERNAL = { kind: 'external' } as const;
const MISSING = { kind: 'missing' } as const;

/** An entry of `related_docs` or `key_docs`. */
export function parseReference(text: string): Reference {
  const citation = parseCitation(text.trim().replaceAll('\\', '/'));
  const [, scheme = '', rest = ''] = /^([a-z][\w-]+):\s*(.*)$/is.exec(text.trim()) ?? [];
  const index = taskNumber(scheme.toLowerCase() === 'task' ? rest : /^task-/i.test(text) ? text : '');
  if (index !== undefined) return { kind: 'task', index };
  switch (scheme.toLowerCase()) {
    case 'commit':
      return /^[\da-f]{4,64}$/i.test(rest) ? { kind: 'commit', sha: rest } : EXTERNAL;
    case 'workmem':
      return memoryReference(rest);
    case 'repo':
      return rest.toLowerCase().startsWith('repo:') ? EXTERNAL : parseReference(rest);
  }
  if (/^[a-z][\w-]+:|\{[^{}]*\}|[*<]/i.test(citation.path)) return EXTERNAL;
  return { ...citation, kind: 'file', path: posix.normalize(citation.path.replace(/(?<=\.md)#.*$/is, '')) };
}

/** An entry of `links`. */
export function parseLink(text: string): Reference {
  const link = text.trim().replace(/^\[+|(?<!\])\]+$/g, '');
  if (/:|^task-\d+$|\/.*\//i.test(link)) return parseReference(link);
  return link.includes('/') ? memoryReference(link) : { kind: 'name', name: link };
}

function memoryReference(text: string): Reference {
  const [topic = '', id] = text.split('/').map((part) => part.trim());
  return { kind: 'memory', topic, id: id || undefined };
}

/** `topic` is where the reference stands, and where a bare name is looked for first. */
export function resolveReference(project: Project, reference: Reference, topic?: string): Target {
  // It may lead through a link that is not followed, or a folder that cannot be read.
  return unlessUnreadable(() => targetOf(project, reference, topic)) ?? MISSING;
}

function targetOf(project: Project, reference: Reference, topic?: string): Target {
  switch (reference.kind) {
    case 'file':
      return resolveFile(project, reference);
    case 'task': {
      const path = taskFilePath(project, reference.index);
      return path && existsSync(join(project.root, path)) ? { ...reference, path } : MISSING;
    }
    case 'memory':
      return resolveMemory(project, reference.topic, reference.id);
    case 'name':
      return resolveName(project, reference.name, topic);
    default:
      return reference;
  }
}

/** Those of the entries, each of which leads nowhere on the disk, whose files a sparse checkout leaves out. */
export function leftOutAmong(project: Project, entries: readonly string[]): Set<string> {
  const pathsOf = (entry: string): string[] => {
    const reference = parseReference(entry);
    return reference.kind === 'file'
      ? [reference.path, besideStore(project, reference.path)].filter(isInsideProject)
      : [];
  };
  const cited = new Map(entries.map((entry) => [entry, pathsOf(entry)]));
  const leftOut = notCheckedOut(project, [...cited.values()].flat());
  return new Set(entries.filter((entry) => cited.get(entry)?.some((path) => leftOut.has(path))));
}

function besideStore(project: Project, path: string): string {
  return posix.join(memoryFolder(project) ?? '.', '..', path);
}

/** The original starts a path at the project's root, and its port at the folder that holds the store. */
function resolveFile(project: Project, citation: Citation): Target {
  const inner = isAbsolute(citation.path) ? pathWithin(project.root, citation.path) : citation.path;
  if (!inner || !isInsideProject(inner)) return EXTERNAL;
  if (existsSync(join(project.root, inner))) return { ...citation, kind: 'file', path: inner };
  const path = besideStore(project, inner);
  return isInsideProject(path) && existsSync(join(project.root, path)) ? { ...citation, kind: 'file', path } : MISSING;
}

/** Many links lead to few topics. One that is not found is looked for again, as it may have been made since. */
const foundTopics = new WeakMap<Project, Map<string, string | undefined>>();

function resolveMemory(project: Project, name: string, id?: string): Target {
  const found = foundTopics.get(project) ?? new Map<string, string | undefined>();
  const folder = found.get(name) ?? findTopic(project, name);
  foundTopics.set(project, found.set(name, folder));
  if (!folder) {
    const tombstone = findTombstone(project, name);
    return tombstone ? { kind: 'deleted', topic: tombstone.topic, id, tombstone } : MISSING;
  }
  return id ? fragmentIn(project, folder, id) : { kind: 'topic', topic: posix.basename(folder), folder };
}

function fragmentIn(project: Project, folder: string, id: string): Target {
  const path = findFragment(project, folder, id);
  if (!path) return MISSING;
  return { kind: 'fragment', topic: posix.basename(folder), id: posix.parse(path).name, path };
}

/** A fragment beside it, else a topic, else the only fragment of that name. */
function resolveName(project: Project, name: string, topic?: string): Target {
  const beside = topic ? resolveMemory(project, topic, name) : MISSING;
  const target = beside.kind === 'fragment' ? beside : resolveMemory(project, name);
  if (target.kind !== 'missing') return target;
  const [only, ...more] = topicFolders(project).filter(
    (folder) =>
      !/[\\/]/.test(name) && ['md', 'MD'].some((ending) => existsSync(join(project.root, folder, `${name}.${ending}`))),
  );
  return only && more.length === 0 ? fragmentIn(project, only, name) : MISSING;
}
