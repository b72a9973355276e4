/** Every tool's plan is a list of tasks. This makes a goal and steps of one. */
import { maskSecrets } from '../../base/secrets/mask';
import { shorten } from '../../base/text';
import { isBlank } from '../../task/format/placeholders';
import { plain } from '../../text/prose';
import type { Statement } from '../free-form/goal';
import type { Note } from '../free-form/note';
import { anyOf } from '../free-form/phrases';

export type Status = 'busy' | 'open' | 'done' | 'dropped';

export interface PlanTask extends Statement {
  status: Status;
  parts: PlanTask[];
}

export interface Plan extends Note {
  /** Of the plan as a whole. */
  status: Status;
  /** What a branch that is made for it may be called after. */
  name?: string;
}

const MAX_LENGTH = 500;
/** Teams add statuses of their own, so any other counts as open. */
const STATUSES: [Status, RegExp][] = [
  ['done', anyOf([/<done>/, /released|passed/], /^…$/)],
  ['dropped', anyOf([/<dropped>/, /rejected|skipped|deferred|archived|tombstone|pinned/], /^…$/)],
  ['busy', anyOf([/<busy>/, /doing|started|active|hooked|testing/, /(in[ _-]?)?review/], /^…$/)],
];

export function statusNamed(name: string): Status {
  return STATUSES.find(([, pattern]) => pattern.test(plain(name)))?.[0] ?? 'open';
}

export function isLeft({ status }: { status: Status }): boolean {
  return status === 'open' || status === 'busy';
}

export function statusOfAll(tasks: PlanTask[]): Status {
  return tasks.some(({ status }) => status === 'busy') ? 'busy' : tasks.some(isLeft) ? 'open' : 'done';
}

/** Each task is one step, which names the parts that are left. What is being worked on comes first. */
export function planOf(goal: Statement | undefined, tasks: PlanTask[], status = statusOfAll(tasks)): Plan {
  const kept = tasks.filter((task) => task.status !== 'dropped' && isFilled(task.text));
  const items = kept
    .toSorted((a, b) => Number(b.status === 'busy') - Number(a.status === 'busy'))
    .map((task) => {
      const parts = isLeft(task) ? task.parts.filter(isLeft).map(({ text }) => text) : [];
      const text = parts.length > 0 ? `${task.text.replace(/[.:。：]$/, '')}: ${parts.join('; ')}` : task.text;
      return { kind: 'step' as const, text: quoted(text), line: task.line, done: !isLeft(task) };
    });
  const stated = goal && isFilled(goal.text) ? { text: quoted(goal.text), line: goal.line } : undefined;
  return { goal: stated, isGoalGuessed: !stated, items, status };
}

function isFilled(text: string): boolean {
  return text.trim() !== '' && !isBlank(text);
}

/** Masked first, as the cut may fall in the middle of a secret. */
function quoted(text: string): string {
  return shorten(plain(maskSecrets(text)), MAX_LENGTH);
}

/** `feat/task-7-refunds` is named after `TASK-7`, and `task-70` is not. */
export function isNamedAfter(branch: string | undefined, name: string | undefined): boolean {
  const spaced = (text: string): string => ` ${text.toLowerCase().replace(/[\s/_-]+/g, ' ')} `;
  return Boolean(branch && name && /\p{L}/u.test(name) && spaced(branch).includes(spaced(name)));
}
