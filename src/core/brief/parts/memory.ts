/** The linked topic's pitfalls. They are kept as the brief words them, so that resuming reads no fragment. */

import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { problemOf } from '../../base/errors';
import { shownLanguage } from '../../base/locale';
import type { Project } from '../../base/project/project';
import { clip } from '../../base/secrets/mask';
import { CachedAnswer } from '../../base/store/cache';
import { markOf } from '../../base/store/marks';
import { listSome } from '../../base/text';
import { listTopic } from '../../memory/changes/topics';
import { knownRenames } from '../../memory/citations/known-renames';
import type { Place } from '../../memory/citations/places';
import type { FullFragment } from '../../memory/entries';
import { existingStore } from '../../memory/folder';
import { type BriefPart, part } from '../sections/part';

const MOST = 20;
const CACHE_VERSION = 2;

interface KeptLines {
  lines: string[];
  /** The files whose line numbers they show, and the state that those were in. */
  cited: string[];
  state: string;
}

export async function pitfallPart(project: Project, topic: string): Promise<BriefPart> {
  const lines = await pitfallLines(project, topic).catch((error) => [clip(problemOf(error))]);
  return part(
    { id: 'pitfalls', title: t`Pitfalls of the topic ${clip(topic, 80)}`, priority: 'settled', essential: 3 },
    lines,
    String,
  );
}

async function pitfallLines(project: Project, id: string): Promise<string[]> {
  const store = existingStore(project);
  const files = store ? listTopic(join(project.root, store, id)) : undefined;
  const name = `pitfalls of ${id} in ${shownLanguage()}`;
  const cache = files?.names.length
    ? new CachedAnswer<KeptLines>(project, name, [CACHE_VERSION, files.version])
    : undefined;
  const known = cache?.read();
  if (known && known.state === stateOf(project, known.cited)) return known.lines;
  const [{ placeFinder }, { parseReference }] = await Promise.all([
    import('../../memory/citations/places'),
    import('../../memory/references'),
  ]);
  const findPlaces = placeFinder(project, { isInHurry: true });
  const cited = new Set<string>();
  const placesOf = async (fragment: FullFragment): Promise<Place[]> => {
    const places = fragment.type === 'pitfall' ? await findPlaces(fragment) : [];
    for (const reference of places.map(({ now }) => parseReference(now))) {
      if (reference.kind === 'file') cited.add(reference.path);
    }
    return places;
  };
  const { readLinkedTopic, stateSentence } = await import('../../memory/task/topic-state');
  const topic = await readLinkedTopic(project, id, { placesOf });
  const lines = (topic.state === 'present' ? topic.pitfalls : []).slice(0, MOST).map(({ title, body, relatedDocs }) => {
    const docs = relatedDocs.length > 0 ? ` (${clip(listSome(relatedDocs, 3), 200)})` : '';
    return `${clip(title, 200)}${docs}${body && body !== title ? ` — ${clip(body, 200)}` : ''}`;
  });
  if (topic.state !== 'present') lines.push(clip(stateSentence(topic)));
  else if (topic.pitfalls.length > MOST)
    lines.push(t`And ${topic.pitfalls.length - MOST} more: \`leftoff memory read\``);
  cache?.keep({ lines, cited: [...cited], state: stateOf(project, [...cited]) });
  return lines;
}

/** It changes with any of the files, and when one that is missing is found under a new name. */
function stateOf(project: Project, paths: readonly string[]): string {
  const marks = paths.map((path) => markOf(join(project.root, path)));
  return JSON.stringify([marks, marks.includes(0) && knownRenames(project).read()?.basis]);
}
