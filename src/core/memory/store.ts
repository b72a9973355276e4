/** Reads work memory: a folder for each topic, and in it a file for each fragment. */

import { existsSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError, problemOf, unlessUnreadable } from '../base/errors';
import type { Project } from '../base/project/project';
import { linkTarget } from '../base/store/containment';
import { statsOf } from '../base/store/glance';
import { ordinaryText } from '../base/store/read';
import { listInProject, readInProject } from '../base/store/source';
import { savedPath } from '../base/store/spelling';
import type { Transaction } from '../base/store/transaction';
import { listSome } from '../base/text';
import {
  type Fragment,
  type FullFragment,
  inactiveLast,
  inShownOrder,
  parseCard,
  parseFragment,
  type Topic,
  type TopicCard,
} from './entries';
import { memoryFolder } from './folder';
import { FRAGMENT_TYPES, isCardFile, isFragmentFile, isReserved, matchingName, TOPIC_FILE } from './names';

/** Active ones first. It reads no fragment. */
export function listTopics(project: Project): Topic[] {
  const topics = topicFolders(project).flatMap((folder): Topic[] => {
    const id = posix.basename(folder);
    try {
      const names = listInProject(project, folder);
      const fragmentCount = names.filter(isFragmentFile).length;
      if (!names.some(isCardFile)) return fragmentCount ? [{ id, title: id, status: 'active', fragmentCount }] : [];
      const { title, status, path, problem } = readCard(project, folder);
      return [{ id, title, status, path, problem, fragmentCount }];
    } catch (error) {
      return [{ id, title: id, status: 'active', fragmentCount: 0, problem: problemOf(error) }];
    }
  });
  return topics.sort(inactiveLast);
}

/** By type, and within it the active ones first. */
export function listFragments(project: Project, topic: string): Fragment[] {
  return readFragments(project, topic).map(({ body, bodyLine, keyLines, anchors, topic, ...fragment }) => fragment);
}

/** The same, each with its body and line numbers. */
export function readFragments(project: Project, topic: string): FullFragment[] {
  const folder = requireTopic(project, topic);
  return inShownOrder(readFragmentsIn(project, folder, fragmentFiles(project, folder)));
}

export function readFragmentsIn(project: Project, folder: string, names: readonly string[]): FullFragment[] {
  return names.map(fragmentReader(project, folder));
}

/** The folder is checked once, and only a file that is out of the ordinary takes the careful way. */
export function fragmentReader(project: Project, folder: string): (name: string) => FullFragment {
  let target: string | undefined;
  return (name) => {
    target ??= unlessUnreadable(() => linkTarget(project.root, join(project.root, folder), project));
    const text = target && ordinaryText(target + sep + name);
    return text === undefined ? readFragment(project, `${folder}/${name}`) : parseFragment(`${folder}/${name}`, text);
  };
}

export function readFragment(project: Project, path: string): FullFragment {
  return readEntry(project, path, parseFragment);
}

/** `folder` is what `findTopic` gives. */
export function readCard(project: Project, folder: string): TopicCard {
  return readEntry(project, cardPath(project, folder), parseCard);
}

export function cardPath(project: Project, folder: string): string {
  return savedPath(project, folder, TOPIC_FILE);
}

/** The topic's folder, from the project's root. */
export function findTopic(project: Project, topic: string): string | undefined {
  const store = memoryFolder(project);
  const name = store && matchingName(listInProject(project, store), topic);
  if (!name || isReserved(name)) return undefined;
  const folder = posix.join(store, name);
  // Git leaves a folder behind if a stray file was in it.
  const hasCard = existsSync(join(project.root, cardPath(project, folder)));
  return hasCard || fragmentFiles(project, folder).length > 0 ? folder : undefined;
}

export function requireTopic(project: Project, topic: string): string {
  const folder = findTopic(project, topic);
  if (folder) return folder;
  const others = listSome(
    listTopics(project).map(({ id }) => id),
    20,
  );
  throw new LeftoffError(
    'bad-input',
    others
      ? t`Work memory has no topic "${topic}". It has: ${others}. "leftoff memory init" makes a new one.`
      : t`Work memory has no topic "${topic}". "leftoff memory init" makes one.`,
  );
}

/** The path of a fragment in a topic's folder. The id may lack its type, if only one fragment fits. */
export function findFragment(project: Project, folder: string, id: string): string | undefined {
  const file = `${id.replace(/\.md$/i, '')}.md`;
  if (!isFragmentFile(file) || /[\\/]/.test(file)) return undefined;
  if (existsSync(join(project.root, folder, file))) return `${folder}/${file}`;
  const names = fragmentFiles(project, folder);
  const exact = matchingName(names, file);
  const [name, ...more] = exact
    ? [exact]
    : FRAGMENT_TYPES.flatMap((type) => matchingName(names, `${type}_${file}`) ?? []);
  return name && more.length === 0 ? `${folder}/${name}` : undefined;
}

export function requireFragment(project: Project, topic: string, id: string): FullFragment {
  const path = findFragment(project, requireTopic(project, topic), id);
  if (path) return readFragment(project, path);
  throw new LeftoffError(
    'bad-input',
    t`The topic "${topic}" has no fragment "${id}". "leftoff memory read" lists them.`,
  );
}

/** Every folder that may be a topic, from the project's root. */
export function topicFolders(project: Project): string[] {
  const store = memoryFolder(project);
  if (!store) return [];
  return listInProject(project, store)
    .filter((name) => !isReserved(name))
    .map((name) => posix.join(store, name))
    .filter((folder) => statsOf(join(project.root, folder))?.isDirectory());
}

export function fragmentFiles(project: Project, folder: string): string[] {
  return listInProject(project, folder).filter(isFragmentFile);
}

const listings = new WeakMap<Transaction, Map<string, string[]>>();

/** As they were when the transaction first looked. A large folder takes milliseconds to list. */
export function fragmentFilesBefore(project: Project, transaction: Transaction, folder: string): string[] {
  const known = listings.get(transaction) ?? new Map<string, string[]>();
  const names = known.get(folder) ?? fragmentFiles(project, folder);
  listings.set(transaction, known.set(folder, names));
  return names;
}

function readEntry<T>(project: Project, path: string, parse: (path: string, text: string) => T): T {
  try {
    return parse(path, readInProject(project, path) ?? '');
  } catch (error) {
    return { ...parse(path, ''), problem: problemOf(error) };
  }
}
