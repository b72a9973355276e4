/** Makes fragments of a task's decisions and insights. The task keeps its own, as its record of what happened. */

import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import type { Project } from '../../base/project/project';
import { type Transaction, transact } from '../../base/store/transaction';
import { oneLine, shorten } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { movedCitation } from '../../task/anchors';
import { citationsOf, isInsideProject } from '../../task/citations';
import { findAnywhere } from '../../task/elsewhere';
import { type Item, lastingItems } from '../../task/item';
import { KINDS } from '../../task/kinds';
import { readStamp } from '../../task/records';
import { Redactor } from '../../task/redact';
import { activeTask, noActiveTask, readOpenTasks, type Task } from '../../task/tasks';
import { refreshIndex } from '../index-file';
import { withPathsAsCode } from '../prose';
import { findTopic, readCard, readFragments } from '../store';
import { planFragment, planTopic } from '../write';

interface Wish {
  ids: string[];
  topic?: string;
}

interface Kept {
  topic: string;
  /** The new fragments. */
  paths: string[];
}

export async function keepInMemory(input: Wish & { task?: string }, context: Context): Promise<Outcome<Kept>> {
  const { project } = context;
  const tasks = await readOpenTasks(project);
  const task = input.task ? await findAnywhere(project, tasks.all, input.task) : activeTask(tasks);
  if (!task) throw noActiveTask(tasks);
  const kept = await transact(project, (transaction) => planKeeping(context, transaction, task, input));
  return { data: kept, text: keptText(kept) };
}

export function keptText({ topic, paths }: Kept): string {
  if (paths.length === 0) return t`There was nothing new to keep in ${topic}.`;
  return [t`Kept in the topic ${topic}, to be committed:`, ...paths.map((path) => `- ${path}`)].join('\n');
}

/** What the topic has already, in force or retired, is not added again. */
export function planKeeping(context: Context, transaction: Transaction, task: Task, wish: Wish): Kept {
  const { project } = context;
  const items = wish.ids.length > 0 ? wish.ids.map((id) => requireItem(task, id)) : lastingItems(task.items);
  const name = wish.topic ?? task.record?.topic;
  if (!name) throw new LeftoffError('bad-input', t`The task is linked to no topic. Name one with --topic.`);
  const existing = findTopic(project, name);
  if (existing ? readCard(project, existing).status !== 'active' : !wish.topic) {
    throw new LeftoffError(
      'bad-input',
      t`The topic ${name} is archived or gone. Restore it, or name another with --topic.`,
    );
  }
  if (items.length === 0) return { topic: name, paths: [] };
  const redactor = new Redactor(context, task);
  // A suggested goal may quote a prompt, which is never committed.
  const newTopicTitle = oneLine(redactor.text(task.goal ?? name));
  const folder = existing ?? planTopic(context, transaction, name, newTopicTitle);
  const topic = posix.basename(folder);
  const known = new Set((existing ? readFragments(project, topic) : []).map(({ body }) => withPathsAsCode(body)));
  const paths = items.flatMap((item) => {
    const safe = redactor.item(item);
    const body = withPathsAsCode(bodyOf(safe));
    if (known.has(body)) return [];
    known.add(body);
    const { path } = planFragment(context, transaction, {
      topic,
      newTopicTitle,
      type: KINDS[item.kind].keptAs ?? 'knowhow',
      title: shorten(oneLine(safe.text), 120),
      body,
      relatedDocs: presentCitations(project, task, safe),
      by: readStamp(task.document.meta, item.id)?.by,
    });
    return path;
  });
  if (paths.length > 0) refreshIndex(project, transaction, folder);
  return { topic, paths };
}

function requireItem({ items }: Task, id: string): Item {
  const item = items.find((candidate) => candidate.id === id.toLowerCase());
  if (item && KINDS[item.kind].keptAs && !item.superseded) return item;
  throw new LeftoffError(
    'bad-input',
    t`"${id}" is not a decision in force, an insight, a risk or a failed attempt of the task.`,
  );
}

function bodyOf({ text, why, insteadOf, details }: Item): string {
  const parts = [text, why && `Why: ${why}`, insteadOf && `Instead of: ${insteadOf}`];
  return [...parts, details.map((detail) => `- ${detail}`).join('\n')].filter(Boolean).join('\n\n');
}

/** The lines may have moved since the item was recorded. */
function presentCitations(project: Project, task: Task, item: Item): string[] {
  const anchors = readStamp(task.document.meta, item.id)?.anchors ?? [];
  const citations = citationsOf(item).filter(isInsideProject);
  return citations.map((citation) => {
    const anchor = anchors.find((each) => each.citation === citation);
    return (anchor && movedCitation(project, anchor)) ?? citation;
  });
}
