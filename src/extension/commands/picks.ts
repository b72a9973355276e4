/** The lists that stand in for typing an id. */

import { t } from '@vscode/l10n';
import { term } from '../../core/base/terms';
import { type OperationName, operations } from '../../core/catalog';
import type { ListedHandoff } from '../../core/handoff/commands/list';
import type { Field } from '../../core/operation';
import type { ListedSnapshot } from '../../core/snapshots/list';
import { describeListed, type ListedTask } from '../../core/task/commands/task-list';
import type { Item } from '../../core/task/item';
import { KINDS } from '../../core/task/kinds';
import { withProgress } from '../progress';
import { sessionChoices } from '../sessions/commands';
import { snapshotChoice } from '../snapshots/commands';
import { type Choice, cancelBecause, choose } from './prompts';
import type { Request } from './request';

const LISTS: Record<string, (request: Request) => Promise<Choice<string>[]>> = {
  task: async (request) =>
    (await read<{ tasks: ListedTask[] }>(request, 'listTasks', { all: true })).tasks.map(taskChoice),
  handoff: async (request) =>
    (await read<{ handoffs: ListedHandoff[] }>(request, 'listHandoffs')).handoffs.map(handoffChoice),
  session: sessionChoices,
  snapshot: async (request) =>
    (await read<{ snapshots: ListedSnapshot[] }>(request, 'listSnapshots')).snapshots.map(snapshotChoice),
};

export async function pick(request: Request, picks: NonNullable<Field['picks']>, question: string): Promise<string> {
  if (typeof picks === 'string') return pickFrom(request, question, (await LISTS[picks]?.(request)) ?? []);
  const { kinds, done } = picks;
  return pickItem(
    request,
    question,
    (item) => (!kinds || (kinds.includes(item.kind) && !item.superseded)) && (done === undefined || item.done === done),
  );
}

export function pickItem(request: Request, question: string, fits: (item: Item) => boolean): Promise<string> {
  const choices = (request.project.task?.items ?? []).filter(fits).map(({ id, kind, text, done, superseded }) => ({
    value: id,
    label: text,
    description: [term(kind), done && t`done`, superseded && t`superseded`].filter(Boolean).join(', '),
    icon: done ? 'pass' : KINDS[kind].icon,
  }));
  return pickFrom(request, question, choices);
}

export async function pickFrom<T>({ title }: Request, question: string, choices: Choice<T>[]): Promise<T> {
  return choices.length > 0 ? choose(title, question, choices) : nothingToChoose(title);
}

export function nothingToChoose(title: string): never {
  return cancelBecause(t`${title}: there is nothing to choose from.`);
}

export async function read<Data>(
  { project }: Pick<Request, 'project'>,
  operation: OperationName,
  input = {},
): Promise<Data> {
  const { data } = await withProgress(
    t(operations[operation].title),
    (steering) => project.core('invoke', { ...project.caller, ...steering }, operation, input),
    { isDroppable: true },
  );
  return data as Data;
}

export function handoffChoice({ source, title, date, branch }: ListedHandoff): Choice<string> {
  return { value: source, label: title, description: [date, branch].filter(Boolean).join(', '), detail: source };
}

export function taskChoice(task: ListedTask): Choice<string> {
  const description = describeListed(task, new Date());
  return { value: task.id, label: task.goal, description: task.active ? t`active, ${description}` : description };
}
