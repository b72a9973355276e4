/** `memory topics`, `memory init` and `memory index`. */

import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { transact } from '../../base/store/transaction';
import { listSome, slug } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import type { Topic } from '../entries';
import { refreshIndex, writeIndex } from '../index-file';
import { TOPIC_FILE } from '../names';
import { cardPath, findTopic, listTopics, requireTopic } from '../store';
import { listTombstones, type Tombstone } from '../tombstones';
import { planTopic } from '../write';
import { marked } from './describe';

export async function showTopics(
  _input: object,
  { project }: Context,
): Promise<Outcome<{ topics: Topic[]; deleted: Tombstone[] }>> {
  const topics = listTopics(project);
  const latest = new Map(listTombstones(project).map((tombstone) => [tombstone.topic, tombstone]));
  for (const { id } of topics) latest.delete(id);
  const deleted = [...latest.values()];
  const rows = [
    ...topics.map(({ id, title, status, fragmentCount, problem }) =>
      [marked(`- ${id}: ${title} (${fragmentCount})`, status), problem].filter(Boolean).join(' — '),
    ),
    ...deleted.map(({ topic, title }) => marked(`- ${topic}: ${title}`, 'deleted')),
  ];
  const text =
    rows.length > 0
      ? [t`Topics, each with its number of fragments:`, ...rows].join('\n')
      : t`Work memory is empty. "leftoff memory init" makes the first topic.`;
  return { data: { topics, deleted }, text };
}

export async function initTopic(
  { title, topic: id = slug(title), desc }: { title: string; topic?: string; desc?: string },
  context: Context,
): Promise<Outcome<{ id: string; path: string }>> {
  const { project } = context;
  const path = await transact(project, (transaction) => {
    const existing = findTopic(project, id);
    if (existing && transaction.read(cardPath(project, existing)) !== undefined) {
      throw new LeftoffError('failed', t`The topic "${id}" exists already, in ${existing}.`);
    }
    const folder = planTopic(context, transaction, id, title, desc);
    refreshIndex(project, transaction, folder);
    return `${folder}/${TOPIC_FILE}`;
  });
  return { data: { id, path }, text: t`Made the topic ${id} in ${path}.` };
}

export async function rebuildIndexes(
  { topic }: { topic?: string },
  { project }: Context,
): Promise<Outcome<{ topics: string[] }>> {
  const all = topic ? [] : listTopics(project);
  const wanted = topic ? [topic] : all.filter(({ path, problem }) => path || !problem).map(({ id }) => id);
  const folders = wanted.map((id) => requireTopic(project, id));
  const problems = all.flatMap(({ problem }) => problem ?? []);
  if (folders.length === 0) return { data: { topics: [] }, text: problems.join('\n') || t`Work memory is empty.` };
  await transact(project, (transaction) => {
    for (const folder of folders) writeIndex(project, transaction, folder);
  });
  const topics = folders.map((folder) => posix.basename(folder));
  return { data: { topics }, text: [t`Rebuilt the index of: ${listSome(topics, 20)}.`, ...problems].join('\n') };
}
