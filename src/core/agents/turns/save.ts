import type { Context } from '../../operation';
import { keepSnapshot } from '../../snapshots/take';
import { autoSave } from '../../task/commands/lifecycle';
import { readOpenTasks } from '../../task/tasks';

/** Saves the task and snapshots the work. It opens no task, and never moves the leave point. */
export async function saveWork(context: Context, trigger: string): Promise<void> {
  const { active } = await readOpenTasks(context.project);
  await (active?.record ? autoSave(context, active.id, trigger) : keepSnapshot(context, 'auto'));
}
