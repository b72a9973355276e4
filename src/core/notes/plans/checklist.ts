/** Plans whose tasks are Markdown boxes. What stands round the boxes is advice, however much it reads like orders. */
import { headingOf, type Line } from '../../text/markdown/lines';
import { plain } from '../../text/prose';
import { type Block, readBlocks } from '../free-form/blocks';
import type { Statement } from '../free-form/goal';
import { markOf } from '../free-form/marks';
import { anyOf } from '../free-form/phrases';
import { isLeft, type PlanTask } from './tasks';

/** Kiro's mark of an optional task, which stands right after the box. */
const OPTIONAL = /^\\?\*(?!\*)\s+/;
/** `T012`, `2.1`, `3.` and `#2`, but not the amount in "2 more tests". */
const NUMBER = /^(?:T\d+[a-z]?[.:]?|#\d+|[A-Z]?\d+(?:\.\d+[a-z]?)+\.?|[A-Z]?\d+[a-z]?\.)\s+/;
/** spec-kit's marks for "can run in parallel" and for the user story. */
const TAGS = /^(?:\[(?:P|US ?\d+\w?)\]\s*)+/;
const KINDS = [
  /(implementation )?(tasks?( list)?|plan|checklist)/,
  /(change )?proposal|change/,
  /实[施作现]计[划画]|任务(清单|列表)?|実装計画/,
];
const KIND_BEFORE = anyOf(KINDS, /^…($| ?[:：] ?| [-–—] | for )/);
/** "Recurring tasks" and "Family plan" name features, so a mark or "implementation" must set the kind apart. */
const KIND_AFTER = anyOf(KINDS, /( [-–—] |: | (?=implementation ))…$/);

export function boxesIn(lines: readonly Line[], busyTick?: string): PlanTask[] {
  const tasksIn = (blocks: Block[]): PlanTask[] =>
    nestedByNumber(blocks).flatMap((block) => {
      const { tick, line, children } = block;
      const parts = tasksIn(children);
      if (tick === undefined) return parts;
      const text = textOf(block).replace(NUMBER, '').replace(TAGS, '');
      const status = tick === busyTick ? 'busy' : tick === '-' ? 'dropped' : (markOf(block) ?? 'open');
      const task: PlanTask = { text, line, status, parts };
      if (!parts.some(isLeft)) return [task, ...parts];
      // Numbered parts are tasks in their own right. A box left open under a ticked one is still open.
      const isGroup = !isLeft(task) || children.some((child) => child.tick && NUMBER.test(textOf(child)));
      return isGroup ? parts : task;
    });
  return tasksIn(readBlocks(lines));
}

/** Kiro often writes task 2.1 below task 2 without an indent. */
function nestedByNumber(blocks: Block[]): Block[] {
  const nested: Block[] = [];
  let number: string | undefined;
  for (const block of blocks) {
    const text = textOf(block);
    if (number && text.startsWith(number) && /\d/.test(text.charAt(number.length))) {
      nested.at(-1)?.children.push(block);
    } else {
      nested.push({ ...block, children: [...block.children] });
      number = /^\d+\.(?= )/.exec(text)?.[0];
    }
  }
  return nested;
}

function textOf({ text }: Block): string {
  return plain(text.replace(OPTIONAL, ''));
}

/** "Gift cards" from "# Tasks: Gift cards", and nothing from "# Implementation Plan". */
export function subjectOf(lines: readonly Line[]): Statement | undefined {
  const first = lines.find(({ kind }) => kind === 'heading');
  if (!first || headingOf(first).level > 1) return undefined;
  const text = plain(headingOf(first).title).replace(KIND_BEFORE, '').replace(KIND_AFTER, '');
  return text && !NUMBER.test(text) ? { text, line: first.number } : undefined;
}
