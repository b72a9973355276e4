import type { Context } from '../../operation';
import { withTasks } from '../../task/change';
import { overwrittenItems } from '../../task/overwritten';
import { type Task, taskFrom } from '../../task/tasks';
import { readStoredTask, shelvedAt } from '../../task/vault';
import type { Clone } from '../clone';
import type { ParcelTask } from '../parcel';
import { FATE, marksKey, positionOf, TaskLedger, travelledIds, wordingKey } from './ledger';

/** Of the tasks that have travelled and then ended, so many still tell the other machines so. */
const MOST_ENDED = 20;

export function packTasks(context: Context, clone: Clone): Promise<ParcelTask[]> {
  const { project } = context;
  return withTasks(context, (store) => {
    const { all, away, unreadable } = store.tasks;
    if (unreadable[0]) throw unreadable[0].error;
    // Until a file has its comment block, its id changes with its text.
    const open = [...all, ...away].map((task) =>
      task.record ? task : taskFrom(task.path, store.save(store.draft(task))),
    );
    const endedAt = (id: string): number => shelvedAt(project, 'finished', id) || shelvedAt(project, 'forgotten', id);
    const ended = travelledIds(project)
      .filter((id) => !open.some((task) => task.id === id) && endedAt(id) > 0)
      .sort((a, b) => endedAt(b) - endedAt(a))
      .slice(0, MOST_ENDED);
    const pack = (id: string, task: Task | undefined): ParcelTask => {
      const ledger = new TaskLedger(project, clone, id);
      const overwritten = task && task.status !== 'finished' ? overwrittenItems(project, task) : [];
      if (task) ledger.observeTask(task, overwritten);
      else ledger.observe(FATE, 'forgotten');
      ledger.save(store.transaction);
      const unsure = overwritten.flatMap((item) => [wordingKey(item.id), marksKey(item.id)]);
      const versions = [...ledger.all].filter(([key]) => !unsure.includes(key));
      return { id, versions, text: task?.document.text, position: task && positionOf(task) };
    };
    return [
      ...open.map((task) => pack(task.id, task)),
      ...ended.map((id) => pack(id, readStoredTask(project, 'finished', id))),
    ];
  });
}
