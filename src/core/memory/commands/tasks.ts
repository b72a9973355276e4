import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { transact } from '../../base/store/transaction';
import type { Context, Outcome } from '../../operation';
import { listIn, splitHeader, splitList } from '../header';
import { taskNumber } from '../names';
import { cardPath, readCard, requireTopic } from '../store';
import { changeHeader } from '../write';
import { type LinkedTask, linkedTasks, taskRow } from './describe';

interface TasksInput {
  topic: string;
  set?: string;
  add?: string;
  remove?: string;
  numbers?: string;
}

export async function linkTasks(
  input: TasksInput,
  { project }: Context,
): Promise<Outcome<{ topic: string; tasks: LinkedTask[] }>> {
  const folder = requireTopic(project, input.topic);
  const set = input.set ?? input.numbers;
  const [added, removed] = [[...numbersIn(set), ...numbersIn(input.add)], numbersIn(input.remove)];
  let unlinked: number[] = [];
  if (set || input.add || input.remove) {
    await transact(project, (transaction) => {
      const path = cardPath(project, folder);
      const entries = listIn(splitHeader(transaction.read(path) ?? '').header, 'task_indices');
      const before = entries.flatMap((entry) => taskNumber(entry) ?? []);
      const numbers = new Set([...(set ? [] : before), ...added]);
      const kept = [...numbers].filter((number) => !removed.includes(number)).sort((a, b) => a - b);
      const handwritten = entries.filter((entry) => taskNumber(entry) === undefined);
      unlinked = before.filter((number) => !kept.includes(number));
      changeHeader(transaction, path, { task_indices: [...kept.map(String), ...handwritten] });
    });
  }
  const { id: topic, tasks: indices } = readCard(project, folder);
  const tasks = linkedTasks(project, indices);
  const open = tasks.filter(({ isOpen }) => isOpen).length;
  const text =
    tasks.length > 0
      ? [t`Tasks of ${topic}, ${open} of ${tasks.length} open:`, ...tasks.map(taskRow)].join('\n')
      : t`No task file is linked to ${topic}.`;
  const undo = `leftoff memory tasks --topic ${topic} --add ${unlinked.join()}`;
  return { data: { topic, tasks }, text: unlinked.length > 0 ? text + t`\nTo link the others again: ${undo}` : text };
}

function numbersIn(text = ''): number[] {
  return splitList(text.replace(/[\s，、]/g, ',')).map((entry) => {
    const number = taskNumber(entry);
    if (number !== undefined) return number;
    throw new LeftoffError('bad-input', t`"${entry}" is not a task's number. Write 8, #8 or TASK-0008.`);
  });
}
