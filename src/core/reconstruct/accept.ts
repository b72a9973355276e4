/** Writes what someone has accepted into the task. */
import { oneLine } from '../base/text';
import type { Context } from '../operation';
import { withTasks } from '../task/change';
import { referenceTo, type TaskReference } from '../task/commands/lifecycle';
import { tidy } from '../task/commands/repair';
import type { TaskDraft } from '../task/draft';
import { lookAtWorkspace } from '../task/leave-point';
import { beginTask, suggestGoal } from '../task/machine-fields';
import { readStamp } from '../task/records';
import { readOpenTasks, selectTask } from '../task/tasks';
import { GOAL_ID, KINDS, LISTS, type Proposal } from './proposal';

export interface Accepted extends TaskReference {
  /** How many items are new, with the goal. */
  added: number;
}

/** With no ids to `keep`, all of it. */
export async function accept(
  context: Context,
  proposal: Proposal,
  { keep, task: reference }: { keep: string[]; task?: string },
): Promise<Accepted> {
  const [workspace, tasks] = await Promise.all([lookAtWorkspace(context), readOpenTasks(context.project)]);
  if (selectTask(tasks, reference)?.document.blanks.length) await tidy({ task: reference }, context);
  const isKept = (id: string): boolean => keep.length === 0 || keep.includes(id);
  return withTasks(context, (store) => {
    const task = store.select(reference);
    const goal = isKept(GOAL_ID) && !task?.goal ? proposal.goal : null;
    const draft = task ? store.draft(task) : store.draftInNewFile(goal ?? 'task');
    if (!goal && !task) draft.record.suggestedGoal = suggestGoal(context.project, workspace);
    if (goal) draft.setStatement('goal', goal);
    const added = addItems(draft, proposal, isKept) + (goal ? 1 : 0);
    // The work that lies around is what is being reconstructed.
    if (!draft.task.left) beginTask(draft, workspace, { adopt: true, save: true });
    if (added > 0) store.save(draft);
    return { ...referenceTo(draft), added };
  });
}

/** What is there already stays as it is, and what was forgotten stays so. */
function addItems(draft: TaskDraft, proposal: Proposal, isKept: (id: string) => boolean): number {
  const { items, document } = draft.task;
  const present = new Set(items.map(({ text }) => oneLine(text).toLowerCase()));
  let added = 0;
  for (const list of LISTS) {
    for (const { id, text: quote, command: text = quote, why, source, kind = KINDS[list] } of proposal[list]) {
      const isKnown = present.has(oneLine(text).toLowerCase()) || readStamp(document.meta, id);
      if (!kind || !isKept(id) || isKnown) continue;
      draft.add({ kind, text, why, status: `from ${source}` }, { id });
      added++;
    }
  }
  return added;
}
