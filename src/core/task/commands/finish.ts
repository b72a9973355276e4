import { t } from '@vscode/l10n';
import { count } from '../../base/text';
import { zonedTime } from '../../base/time';
import { existingStore } from '../../memory/folder';
import type { Context, Outcome } from '../../operation';
import { withTasks } from '../change';
import { lastingItems, liveItems } from '../item';
import { type Task, titleOf } from '../tasks';

export function finish(
  input: { retro: boolean; task?: string; keep: boolean; only?: string; topic?: string },
  context: Context,
): Promise<Outcome<{ id: string; retro: string | null; kept: string[] }>> {
  return withTasks(context, async (store) => {
    // Its work tree may be gone, as an agent's is after the merge.
    const away = store.tasks.away.find(({ id }) => id === input.task?.toLowerCase());
    const task = away ?? store.require(input.task);
    const draft = store.draft(task);
    if (away) draft.record.worktree = away.record?.worktree;
    Object.assign(draft.record, { status: 'finished', finished: zonedTime(context.now) });
    const retro = input.retro
      ? await (await import('../../handoff/write/retro')).writeRetro(context, store.transaction, task)
      : null;
    if (retro) draft.record.retros = [...(draft.record.retros ?? []), retro];
    const keeping = input.keep || input.only || input.topic ? await import('../../memory/task/keep') : undefined;
    const wish = { ids: input.only?.match(/[^\s,]+/g) ?? [], topic: input.topic };
    const kept = keeping?.planKeeping(context, store.transaction, task, wish);
    store.save(draft);
    const { id } = draft.record;
    const { AGENTS_FILE, removePointer } = await import('../../handoff/write/pointer');
    const wasPointedTo = removePointer(store.transaction, id);
    const open = liveItems(task.items, 'step').length;
    const lines = [
      t`Finished "${titleOf(task)}"${open ? t`, with ${count(open, 'step')} not ticked` : ''}. To reopen it: leftoff task switch ${id}`,
      retro && t`Wrote ${retro}.`,
      wasPointedTo && t`Took the line about its handoff out of ${AGENTS_FILE}.`,
      kept ? keeping?.keptText(kept) : offerToKeep(context, task, id),
    ];
    return { data: { id, retro, kept: kept?.paths ?? [] }, text: lines.filter(Boolean).join('\n') };
  });
}

/** Only where work memory is in use. */
function offerToKeep({ project }: Context, { items, record }: Task, id: string): string | undefined {
  if (lastingItems(items).length === 0 || !existingStore(project)) return undefined;
  const command = `leftoff memory keep --task ${id}`;
  return record?.topic
    ? t`To keep its decisions and insights in the topic ${record.topic}: ${command}`
    : t`To keep its decisions and insights in work memory: ${command} --topic <topic>`;
}
