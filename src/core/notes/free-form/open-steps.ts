/** Of all that a note offers as steps, chooses those that it states most plainly. */
import { type Found, type Walk, withRole } from './found';
import { latest } from './log';

const MOST_HINTS = 8;

export function openSteps({ found, isPlan }: Walk, hasBoxes: boolean, goal = ''): Found[] {
  const [next, plan, later] = [withRole(found, 'next'), withRole(found, 'plan'), withRole(found, 'later')];
  // Beside a list of next steps, a report mostly repeats them or names what nobody means to do.
  // Nor is the goal a step for being "in progress".
  const open = [...withRole(found, 'open'), ...marked(plan)].filter(
    ({ isReport, text }) => !isReport || (next.length === 0 && !goal.includes(text)),
  );
  const left = latest([...next, ...open.sort((a, b) => a.line - b.line)]);
  const isPlanOpen = !hasBoxes && (left.length === 0 || (isPlan && next.length === 0));
  const listed = isPlanOpen ? [...new Set([...plan, ...left])] : left;
  const topical = next.length === 0 && plan.length === 0 && !hasBoxes ? withRole(found, 'topical') : [];
  if (listed.length > 0) return [...listed, ...topical, ...marked(later)];
  // In a log, each entry ends on a next step of its own.
  const announced = latest(withRole(found, 'announced')).slice(0, 1);
  const hinted = latest(withRole(found, 'hinted')).slice(0, isPlan ? undefined : MOST_HINTS);
  return [...announced, ...hinted, ...topical, ...later];
}

function marked(found: Found[]): Found[] {
  return found.filter(({ isMarkedOpen }) => isMarkedOpen);
}
