/** What a task's link to a topic leads to. */
import { t } from '@vscode/l10n';
import { shortId } from '../../base/git/history';
import type { Project } from '../../base/project/project';
import { compareText, oneLine, shorten } from '../../base/text';
import { type Place, placeFinder, placeText } from '../citations/places';
import type { FullFragment } from '../entries';
import { findTopic, readCard, readFragments } from '../store';
import { findTombstone } from '../tombstones';

const SHOWN_TYPES = ['decision', 'pitfall', 'pointer'] as const;
const MOST_OF_A_TYPE = 20;

type Listed = Pick<FullFragment, 'id' | 'title' | 'body' | 'path' | 'relatedDocs'>;

export interface LinkedTopic extends Record<`${(typeof SHOWN_TYPES)[number]}s`, Listed[]> {
  id: string;
  title?: string;
  state: 'present' | 'retired' | 'archived' | 'deleted' | 'broken';
  /** The commit that holds an archived or deleted topic. */
  commit?: string;
}

interface Options {
  /** What one of the original's task files remembers. */
  archivedIn?: string;
  placesOf?: (fragment: FullFragment) => Promise<Place[]>;
}

/** With its active fragments, the newest first. The citations of those that are shown as text are followed. */
export async function readLinkedTopic(
  project: Project,
  id: string,
  { archivedIn, placesOf = placeFinder(project) }: Options = {},
): Promise<LinkedTopic> {
  const folder = findTopic(project, id);
  if (!folder) {
    const tombstone = findTombstone(project, id);
    const state = tombstone ? 'deleted' : archivedIn ? 'archived' : 'broken';
    const commit = tombstone?.commit ?? archivedIn;
    return { id, title: tombstone?.title, state, commit, decisions: [], pitfalls: [], pointers: [] };
  }
  const card = readCard(project, folder);
  const fragments = readFragments(project, card.id);
  const active = fragments
    .filter(({ status }) => status === 'active')
    .sort((a, b) => compareText(b.createdAt ?? '', a.createdAt ?? ''));
  const listed = async (wanted: string): Promise<Listed[]> => {
    const list: Listed[] = [];
    for (const fragment of active.filter(({ type }) => type === wanted)) {
      const { id, title, body, path } = fragment;
      const relatedDocs =
        list.length < MOST_OF_A_TYPE ? (await placesOf(fragment)).map(placeText) : fragment.relatedDocs;
      list.push({ id, title, body, path, relatedDocs });
    }
    return list;
  };
  const isRetired = fragments.length > 0 && active.length === 0;
  return {
    id: card.id,
    title: card.title,
    state: card.status === 'archived' ? 'archived' : isRetired ? 'retired' : 'present',
    commit: card.archivedCommit,
    decisions: await listed('decision'),
    pitfalls: await listed('pitfall'),
    pointers: await listed('pointer'),
  };
}

export function stateSentence({ id, state, commit }: Pick<LinkedTopic, 'id' | 'state' | 'commit'>): string {
  const sentence = {
    present: t`The topic ${id} is present.`,
    retired: t`The topic ${id} is there, but its fragments are all retired.`,
    archived: t`The topic ${id} is archived.`,
    deleted: t`The topic ${id} was deleted.`,
    broken: t`The link is broken: work memory has no topic ${id}.`,
  }[state];
  return commit && state !== 'present' ? `${sentence} ${t`Commit ${shortId(commit)} holds it.`}` : sentence;
}

export function linkedTopicText(topic: LinkedTopic): string {
  const headings = { decision: t`Decisions`, pitfall: t`Pitfalls`, pointer: t`Pointers` };
  const lists = SHOWN_TYPES.flatMap((type) => {
    const all = topic[`${type}s`];
    const more = all.length - MOST_OF_A_TYPE;
    const rest = more > 0 ? [t`And ${more} more, which "leftoff memory read" prints.`] : [];
    return all.length > 0 ? ['', `### ${headings[type]}`, ...all.slice(0, MOST_OF_A_TYPE).map(row), ...rest] : [];
  });
  return [`## ${t`Work memory: ${oneLine(topic.title || topic.id)}`}`, stateSentence(topic), ...lists].join('\n');
}

function row({ id, title, body, relatedDocs }: Listed): string {
  const below = [shorten(oneLine(body), 200), relatedDocs.join(', ')].filter(Boolean);
  return [`- ${id}: ${title}`, ...below].join('\n  ');
}
