/** The changes that commands are made of. Other code adds to work memory through these too. */
import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { type Transaction, transact } from '../base/store/transaction';
import { slug } from '../base/text';
import { localDate } from '../base/time';
import type { Context } from '../operation';
import { anchorsNow } from './citations/anchors';
import { type FullFragment, parseCard, parseFragment } from './entries';
import { requireMemoryFolder } from './folder';
import { type HeaderValues, headerSplices, withHeader } from './header';
import { refreshIndex } from './index-file';
import { addressOf, assertUsableName, isCardFile, matchingName, requireType } from './names';
import { withPathsAsCode } from './prose';
import { cardPath, findTopic, fragmentFilesBefore, requireTopic } from './store';

export interface NewFragment {
  topic: string;
  type: string;
  title: string;
  body: string;
  /** With or without its type. A given id must be free; one made from the title gets a number if it is not. */
  id?: string;
  links?: string[];
  relatedDocs?: string[];
  /** For lines that were cited earlier. Otherwise they are anchored as they are now. */
  anchors?: string[];
  by?: string;
  /** Makes the topic with this title, if there is none. */
  newTopicTitle?: string;
}

export function addFragment(context: Context, fragment: NewFragment): Promise<FullFragment> {
  return transact(context.project, (transaction) => addFragmentIn(context, transaction, fragment));
}

export function addFragmentIn(context: Context, transaction: Transaction, fragment: NewFragment): FullFragment {
  const added = planFragment(context, transaction, fragment);
  refreshIndex(context.project, transaction, posix.dirname(added.path));
  return added;
}

/** For a transaction that does more. Call `refreshIndex` for the topic's folder at its end. */
export function planFragment(context: Context, transaction: Transaction, given: NewFragment): FullFragment {
  const { project, now, actor } = context;
  const type = requireType(given.type);
  const folder = given.newTopicTitle
    ? (findTopic(project, given.topic) ?? planTopic(context, transaction, given.topic, given.newTopicTitle))
    : requireTopic(project, given.topic);
  const topic = posix.basename(folder);
  const names = fragmentFilesBefore(project, transaction, folder);
  const isTaken = (id: string): boolean =>
    Boolean(matchingName(names, `${id}.md`)) || transaction.read(`${folder}/${id}.md`) !== undefined;
  const name = given.id ?? slug(given.title);
  const wanted = name.startsWith(`${type}_`) ? name : `${type}_${name}`;
  assertUsableName(wanted);
  let id = wanted;
  for (let number = 2; isTaken(id); number++) {
    if (given.id) {
      throw new LeftoffError('bad-input', t`${topic}/${id} exists already. Choose another id, or supersede it.`);
    }
    id = `${wanted}-${number}`;
  }
  const path = `${folder}/${id}.md`;
  const docs = [...new Set(given.relatedDocs)];
  const anchors = given.anchors ?? anchorsNow(project, docs);
  const header = {
    id,
    topic,
    title: given.title,
    type,
    status: 'active',
    created_at: localDate(now),
    created_by: given.by ?? actor.name,
    links: [...new Set(given.links)],
    related_docs: docs,
    anchors: anchors.length > 0 ? anchors : undefined,
  };
  transaction.write(path, withHeader(header, withPathsAsCode(given.body.trim())));
  return parseFragment(path, transaction.read(path) ?? '');
}

/** Returns the topic's folder. A card that is there already stays. */
export function planTopic(context: Context, transaction: Transaction, id: string, title: string, body = title): string {
  assertUsableName(id);
  const folder = findTopic(context.project, id) ?? posix.join(requireMemoryFolder(context.project), id);
  const path = cardPath(context.project, folder);
  const header = { id, title, status: 'active', created_at: localDate(context.now), related_topics: [], key_docs: [] };
  if (transaction.read(path) === undefined) transaction.write(path, withHeader(header, withPathsAsCode(body)));
  return folder;
}

/** Sets or removes keys of a fragment or a topic's card, and keeps every other byte. */
export function changeHeader(transaction: Transaction, path: string, values: HeaderValues): void {
  const text = transaction.read(path) ?? '';
  const entry = isCardFile(posix.basename(path)) ? parseCard(path, text) : parseFragment(path, text);
  if (entry.problem) throw new LeftoffError('bad-input', entry.problem);
  const { id, title, status } = entry;
  const basics = 'type' in entry ? { id, topic: entry.topic, title, type: entry.type, status } : { id, title, status };
  transaction.splice(path, headerSplices(text, values, basics));
}

/** One direction only. */
export function addLink(transaction: Transaction, from: FullFragment, to: FullFragment): void {
  const { links } = parseFragment(from.path, transaction.read(from.path) ?? '');
  if (!links.includes(addressOf(to))) changeHeader(transaction, from.path, { links: [...links, addressOf(to)] });
}
