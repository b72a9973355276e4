/** The lists that stand in for typing a topic, a fragment or a type. */

import { t } from '@vscode/l10n';
import { CancellationError, commands } from 'vscode';
import { memoized } from '../../core/base/memoized';
import { term } from '../../core/base/terms';
import { slug } from '../../core/base/text';
import type { Topic } from '../../core/memory/entries';
import { FRAGMENT_TYPES } from '../../core/memory/names';
import type { Tombstone } from '../../core/memory/tombstones';
import { pickFrom, read } from '../commands/picks';
import { askText, type Choice, choose } from '../commands/prompts';
import type { Request } from '../commands/request';
import { lookOf } from './looks';

export interface Topics {
  topics: Topic[];
  deleted: Tombstone[];
}

/** The task's own topic comes first. With `mayBeNew`, the last choice makes one. */
export async function pickTopic(
  request: Request,
  question: string,
  { statuses = ['active'], mayBeNew = false } = {},
): Promise<string> {
  const { project, input } = request;
  if (input.topic) return String(input.topic);
  const { topics, deleted } = await read<Topics>(request, 'memoryTopics');
  const all = [...topics, ...deleted.map(({ topic, title }) => ({ id: topic, title, status: 'deleted' }))];
  const isOwn = (id: string): number => Number(id === project.task?.topic);
  const choices = all
    .filter(({ status }) => statuses.includes(status))
    .sort((a, b) => isOwn(b.id) - isOwn(a.id))
    .map(
      ({ id, title, status }): Choice<string> => ({
        value: id,
        label: title || id,
        description: status === 'active' ? undefined : term(status),
        icon: status === 'active' ? 'library' : 'archive',
      }),
    );
  if (!mayBeNew) return pickFrom(request, question, choices);
  const fresh = { value: '', label: t`New topic…`, icon: 'add' };
  const chosen = choices.length > 0 && (await choose(request.title, question, [...choices, fresh]));
  if (chosen) return chosen;
  const title = await askText({ title: request.title, prompt: t`Name a topic to file it under, such as Pricing` });
  const existing =
    topics.find(({ id }) => id === slug(title)) ??
    topics.find((topic) => topic.title.toLowerCase() === title.trim().toLowerCase());
  if (existing) return existing.id;
  const argument = { root: project.root, input: { title } };
  const made = await commands.executeCommand<{ id: string } | undefined>('leftoff.memoryInit', argument);
  if (!made) throw new CancellationError();
  return made.id;
}

/** One that is in force, as `<topic>/<id>`. */
export async function pickFragment(request: Request, question: string, except?: unknown): Promise<string> {
  const { project } = request;
  const look = memoized(lookOf);
  const { topics } = await read<Topics>(request, 'memoryTopics');
  const topicTitles = new Map(topics.map(({ id, title }) => [id, title]));
  const choices = (await project.core('listFragmentsInForce', project.caller))
    .filter(({ address }) => address !== except)
    .map(({ address, title, type }) => ({
      value: address,
      label: title,
      description: topicTitles.get(address.slice(0, address.indexOf('/'))),
      icon: look(type).icon,
    }));
  return pickFrom(request, question, choices);
}

export async function pickType({ title, input }: Request): Promise<string> {
  if (input.type) return String(input.type);
  const choices = FRAGMENT_TYPES.map((value) => {
    const { one, icon, purpose } = lookOf(value);
    return { value, label: one, description: purpose, icon };
  });
  return choose(title, t`What kind of thing is it?`, choices);
}
