import type { Project } from '../../base/project/project';
import { compareText } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { type Place, placeFinder, placeText } from '../citations/places';
import { type FullFragment, inShownOrder, parseCard, parseFragment, type TopicCard } from '../entries';
import { excerptsOf } from '../excerpts';
import { type PastTopic, pastTopic } from '../git/history';
import { splitList } from '../header';
import { addressOf, isCardFile, isFragmentFile, requireType, TOPIC_FILE } from '../names';
import { type Outline, outlinesOf } from '../outline';
import { parseLink, resolveReference } from '../references';
import { fragmentFiles, readCard, readFragment, readFragmentsIn, requireTopic } from '../store';
import { linkedTasks } from './describe';
import { type Reading, readingText, type ShownFragment } from './reading';

interface ReadInput {
  topic: string;
  types?: string;
  withLinks?: boolean;
  all?: boolean;
  commit?: string;
}

/** Without `all`, a topic with more than `whole` fragments shows its `newest`. Excerpts count in characters. */
const LIMITS = { whole: 250, newest: 100, excerpts: 40_000 };
/** Clients cut a tool's long answer. */
const MODEL_LIMITS = { whole: 40, newest: 40, excerpts: 4000 };

type Limits = typeof LIMITS;

interface Selection {
  card: TopicCard;
  fragments: FullFragment[];
  /** Ids. */
  omitted: string[];
}

export async function readTopic(input: ReadInput, { project, surface }: Context): Promise<Outcome<Reading>> {
  const limits = { ...(surface === 'mcp' ? MODEL_LIMITS : LIMITS), ...(input.all && { whole: Infinity }) };
  const types = splitList(input.types).map(requireType);
  const isWanted = (type: string): boolean => types.length === 0 || types.includes(type);
  const past = await pastTopic(project, input.topic, input.commit);
  const { card, omitted, ...selection } = past
    ? fromCommit(past)
    : fromFolder(project, requireTopic(project, input.topic), isWanted, limits);
  const own = inShownOrder(selection.fragments.filter(({ type }) => isWanted(type)));
  const holds = ({ status }: FullFragment): boolean => Boolean(input.all) || status === 'active';
  const fragments = own.filter(holds);
  const follow = linkFollower(project, selection.fragments);
  const places = new Map<FullFragment | TopicCard, Place[]>();
  const shown = (fragment: FullFragment): ShownFragment => {
    const { topic, id, type, title, status, path, createdAt, createdBy, problem } = fragment;
    const relatedDocs = places.get(fragment)?.map(placeText) ?? fragment.relatedDocs;
    const links = fragment.links.map((link) => ({ link, status: follow(link, topic).status }));
    const body = holds(fragment) ? fragment.body : undefined;
    return { topic, id, type, title, status, path, createdAt, createdBy, links, relatedDocs, problem, body };
  };
  const ownPaths = new Set(own.map(({ path }) => path));
  const targets = input.withLinks
    ? fragments.flatMap(({ links, topic }) => links.flatMap((link) => follow(link, topic).fragment ?? []))
    : [];
  const linked = [...new Set(targets)].filter(({ path }) => !ownPaths.has(path));
  const placesOf = placeFinder(project);
  for (const entry of [...[...fragments, ...linked].filter(({ status }) => status === 'active'), card]) {
    places.set(entry, await placesOf(entry));
  }
  const cited = [...places.values()].flat().flatMap(({ now, isGone }) => (isGone ? [] : now));
  const { excerpts, more } = excerptsOf(project, cited, limits.excerpts);
  const { keyLines, bodyLine, anchors, tasks, ...topic } = card;
  const data = {
    topic: { ...topic, keyDocs: places.get(card)?.map(placeText) ?? [], status: past?.status ?? topic.status },
    commit: past?.commit,
    tasks: linkedTasks(project, tasks),
    fragments: fragments.map(shown),
    retired: own.filter((fragment) => !holds(fragment)).map(shown),
    linked: linked.map(shown),
    excerpts,
    omitted: { fragments: omitted.length, ids: omitted, excerpts: more },
  };
  return {
    data,
    get text() {
      return readingText(data);
    },
  };
}

function fromFolder(project: Project, folder: string, isWanted: (type: string) => boolean, most: Limits): Selection {
  let names = fragmentFiles(project, folder);
  const isLarge = names.length > most.whole;
  if (isLarge) {
    names = (outlinesOf(project, [[folder, names]]).get(folder) ?? [])
      .filter(([, , type]) => isWanted(type))
      .sort(firstToOmit)
      .map(([name]) => name);
  }
  const omitted = names.splice(0, isLarge ? names.length - most.newest : 0).map((name) => name.slice(0, -'.md'.length));
  return { card: readCard(project, folder), fragments: readFragmentsIn(project, folder, names), omitted };
}

/** States, then the oldest. A state is about its day, so many new ones must not push out an old pitfall. */
function firstToOmit([, , type, createdAt, changedAt]: Outline, other: Outline): number {
  const [, , otherType, otherCreatedAt, otherChangedAt] = other;
  const byType = Number(type !== 'state') - Number(otherType !== 'state');
  return byType || compareText(createdAt, otherCreatedAt) || changedAt - otherChangedAt;
}

function fromCommit({ folder, files }: PastTopic): Selection {
  const fragments = [...files]
    .filter(([name]) => isFragmentFile(name) && !name.includes('/'))
    .map(([name, bytes]) => parseFragment(`${folder}/${name}`, bytes.toString()));
  return {
    card: parseCard(`${folder}/${TOPIC_FILE}`, files.get([...files.keys()].find(isCardFile) ?? '')?.toString() ?? ''),
    fragments,
    omitted: [],
  };
}

interface LinkEnd {
  /** The fragment's, or `missing` or `deleted`. Anything else that a link leads to counts as active. */
  status: string;
  fragment?: FullFragment;
}

/** Each target is read once, and the topic's own fragments are taken as they were read. */
function linkFollower(project: Project, own: FullFragment[]): (link: string, topic: string) => LinkEnd {
  const known = new Map(own.map((fragment) => [addressOf(fragment), fragment]));
  return (link, topic) => {
    let fragment = known.get(link) ?? known.get(`${topic}/${link}`);
    if (!fragment) {
      const target = resolveReference(project, parseLink(link), topic);
      if (target.kind === 'missing' || target.kind === 'deleted') return { status: target.kind };
      if (target.kind !== 'fragment') return { status: 'active' };
      fragment = known.get(addressOf(target)) ?? readFragment(project, target.path);
      known.set(addressOf(target), fragment);
    }
    return { status: fragment.status, fragment };
  };
}
