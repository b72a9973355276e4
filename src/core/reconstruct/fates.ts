/** Remembers which suggestions a task has taken, and which were passed over. */
import { derivedId } from '../base/hash';
import { oneLine } from '../base/text';
import { readStamp } from '../task/records';
import type { Task } from '../task/tasks';
import { LISTS, type Proposal, type Suggestion } from './proposal';

/** Unlike the id that keeps the goal, it changes with the words. */
export function rejectionOfGoal(goal: string): string {
  return derivedId(`goal ${oneLine(goal)}`);
}

/** What was accepted and then forgotten counts as accepted, so it is not added again. */
export function withFates(proposal: Proposal, task: Task | undefined): Proposal {
  if (!task) return proposal;
  const rejected = new Set(task.record?.rejected);
  const present = new Set(task.items.map(({ text }) => oneLine(text).toLowerCase()));
  const fateOf = ({ id, text: quote, command: text = quote }: Suggestion): Suggestion['fate'] => {
    if (present.has(oneLine(text).toLowerCase()) || readStamp(task.document.meta, id)) return 'accepted';
    return rejected.has(id) ? 'rejected' : undefined;
  };
  const lists = LISTS.map((list) => [list, proposal[list].map((each) => ({ ...each, fate: fateOf(each) }))]);
  const isGoalRejected = Boolean(proposal.goal && rejected.has(rejectionOfGoal(proposal.goal)));
  return { ...proposal, ...Object.fromEntries(lists), isGoalRejected };
}
