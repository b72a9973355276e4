/** The linked topic's pitfalls. They are kept as the brief words them, so that resuming reads no fragment. */

import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { problemOf } from '../../base/errors';
import { shownLanguage } from '../../base/locale';
import type { Project } from '../../base/project/project';
import { CachedAnswer } from '../../base/store/cache';
import { listSome } from '../../base/text';
import { type BriefPart, bullets, clip } from '../../brief/part';
import { listTopic } from '../changes/topics';
import { existingStore } from '../folder';

const MOST = 20;

export async function pitfallPart(project: Project, topic: string): Promise<BriefPart> {
  const lines = await pitfallLines(project, topic).catch((error) => [clip(problemOf(error))]);
  return bullets(t`Pitfalls of the topic ${clip(topic, 80)}`, 8, 3, lines, String);
}

async function pitfallLines(project: Project, id: string): Promise<string[]> {
  const store = existingStore(project);
  const files = store ? listTopic(join(project.root, store, id)) : undefined;
  const name = `pitfalls of ${id} in ${shownLanguage()}`;
  const cache = files?.names.length ? new CachedAnswer<string[]>(project, name, files.version) : undefined;
  const known = cache?.read();
  if (known) return known;
  const { readLinkedTopic, stateSentence } = await import('./topic-state');
  const topic = readLinkedTopic(project, id);
  const lines = (topic.state === 'present' ? topic.pitfalls : []).slice(0, MOST).map(({ title, body, relatedDocs }) => {
    const docs = relatedDocs.length > 0 ? ` (${clip(listSome(relatedDocs, 3), 200)})` : '';
    return `${clip(title, 200)}${docs}${body && body !== title ? ` — ${clip(body, 200)}` : ''}`;
  });
  if (topic.state !== 'present') lines.push(clip(stateSentence(topic)));
  else if (topic.pitfalls.length > MOST)
    lines.push(t`And ${topic.pitfalls.length - MOST} more: \`leftoff memory read\``);
  return cache?.keep(lines) ?? lines;
}
