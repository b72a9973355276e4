/** Writes what someone has accepted into the task. */
import type { Context } from '../operation';
import { withTasks } from '../task/change';
import { referenceTo, type TaskReference } from '../task/commands/lifecycle';
import { tidy } from '../task/commands/repair';
import type { TaskDraft } from '../task/draft';
import { withWhyOnce } from '../task/item';
import { lookAtWorkspace } from '../task/leave-point';
import { beginTask, suggestGoal } from '../task/machine-fields';
import { readOpenTasks, selectTask } from '../task/tasks';
import { rejectionOfGoal, withFates } from './fates';
import { GOAL_ID, KINDS, LISTS, type Proposal } from './proposal';

const MOST_REJECTIONS = 1000;

export interface Accepted extends TaskReference {
  /** How many items are new, with the goal. */
  added: number;
}

type IsKept = (id: string, wasRejected?: boolean) => boolean;

/** With no ids to `keep`, all that was not rejected before. With some, the others are rejected. */
export async function accept(
  context: Context,
  proposed: Proposal,
  { keep, task: reference }: { keep: string[]; task?: string },
): Promise<Accepted> {
  const [workspace, tasks] = await Promise.all([lookAtWorkspace(context), readOpenTasks(context.project)]);
  if (selectTask(tasks, reference)?.document.blanks.length) await tidy({ task: reference }, context);
  const isKept: IsKept = (id, wasRejected) => (keep.length === 0 ? !wasRejected : keep.includes(id));
  return withTasks(context, (store) => {
    const task = store.select(reference);
    const proposal = withFates(proposed, task);
    const rejected = new Set(task?.record?.rejected);
    const offeredGoal = task?.goal ? null : proposal.goal;
    const goal = isKept(GOAL_ID, proposal.isGoalRejected) ? offeredGoal : null;
    if (offeredGoal && !goal) rejected.add(rejectionOfGoal(offeredGoal));
    const draft = task ? store.draft(task) : store.draftInNewFile(goal ?? 'task');
    if (!goal && !task) draft.record.suggestedGoal = suggestGoal(context.project, workspace);
    if (goal) draft.setStatement('goal', goal);
    const added = addItems(draft, proposal, isKept, rejected) + (goal ? 1 : 0);
    const hasNewRejections = task && rejected.size > (task.record?.rejected?.length ?? 0);
    if (rejected.size > 0) draft.record.rejected = [...rejected].slice(-MOST_REJECTIONS);
    // The work that lies around is what is being reconstructed.
    if (!draft.task.left) beginTask(draft, workspace, { adopt: true, save: true });
    if (added > 0 || hasNewRejections) store.save(draft);
    return { ...referenceTo(draft), added };
  });
}

/** Returns how many were added. */
function addItems(draft: TaskDraft, proposal: Proposal, isKept: IsKept, rejected: Set<string>): number {
  let added = 0;
  for (const list of LISTS) {
    for (const { id, text: quote, command: text = quote, why, source, fate, kind = KINDS[list] } of proposal[list]) {
      if (!kind || fate === 'accepted') continue;
      if (isKept(id, fate === 'rejected')) {
        draft.add({ kind, ...withWhyOnce({ text, why }), status: `from ${source}` }, { id });
        added++;
      } else rejected.add(id);
    }
  }
  return added;
}
