/** Reads a heading or label that has a role, with what stands under it. */

import { plain } from '../../text/prose';
import type { Block } from './blocks';
import { readDecision } from './decisions';
import { isNumbered, titleOf } from './entries';
import { add, type Scope, type Walk } from './found';
import { statementOf, statementUnder } from './goal';
import { isImperative } from './imperative';
import { markOf } from './marks';
import { isGoalRole, isStepRole, type Role, roleOf } from './roles';
import { isDescribedStage, readStage } from './stages';
import { readStep } from './steps';
import { isProse, roleWithin } from './structure';

/** It may be an entry after all, as "Decision 2: Use SQLite" and "Step 1: Add the table" are. */
export function readSection(walk: Walk, block: Block, role: Role, scope: Scope): void {
  const subject = /^(?:[^:：(（]|[(（][^)）]*[)）])*[:：]\s*(.+)/.exec(plain(block.text))?.[1];
  const isNamed = subject && !roleOf(subject) && /\p{L}/u.test(subject);
  if (role === 'ignored') return;
  if (isGoalRole(role)) {
    readGoalSection(walk, block, role, scope, isNamed ? subject : undefined);
  } else if (isNamed && role === 'decision' && /^decision\b|^[决決][策定]/i.test(plain(block.text))) {
    readDecision(walk, { ...block, text: subject }, { ...scope, role });
  } else if (role === 'plan' && isNumbered(block) && /\p{L}/u.test(titleOf(block)) && scope.role !== 'done') {
    readStep(walk, block, { ...scope, role: isStepRole(scope.role) ? scope.role : role });
  } else if (isNamed && isStepRole(role) && isImperative(subject)) {
    const within = role === 'plan' && (isStepRole(scope.role) || scope.role === 'done') ? scope.role : role;
    const text = markOf(block) === 'done' ? `✅ ${subject}` : subject;
    readStep(walk, { ...block, text }, { ...scope, role: within });
  } else if (
    role === 'plan' &&
    (isProse(scope.role) || scope.role === 'plan') &&
    isDescribedStage(block, walk.isPlan)
  ) {
    readStage(walk, block, { ...scope, role });
  } else {
    // "Next task: The search page" says what its text goes on to explain.
    if (isNamed && role === 'next' && /\b(?:task|step|action)\W*[:：]/i.test(block.text) && markOf(block) !== 'done')
      add(walk, block, subject, { ...scope, role });
    const isDone = isStepRole(role) && markOf(block) === 'done';
    const isReport = scope.isReport || (isProse(scope.role) && /\b(?:issues|bugs|gaps)\b/i.test(block.text));
    walk.readAll(block.children, {
      ...scope,
      isReport,
      title: block.text,
      role: isDone ? 'done' : roleWithin(scope.role, role, block.text, walk.isPlan),
    });
  }
}

/** `subject` is what the title itself says, as in "Goal: Accept coupons". */
function readGoalSection(walk: Walk, block: Block, role: Role, scope: Scope, subject: string | undefined): void {
  const statement = subject ? statementOf(subject, block.line) : statementUnder(block);
  // The goal of one phase or one step is not the note's.
  if (statement && !isStepRole(scope.role) && scope.role !== 'done') walk.found.push({ ...statement, ...scope, role });
  const isOfNext = role === 'goal' && scope.role === 'next' && block.children[0]?.type === 'paragraph';
  if (statement && isOfNext) walk.found.push({ ...statement, role: 'summary' });
  const holdsSteps = isStepRole(scope.role) && !subject && !(isOfNext && block.type === 'heading');
  const below = role === 'focus' && scope.role !== 'done' ? 'issues' : undefined;
  walk.readAll(block.children, { ...scope, role: holdsSteps ? scope.role : below });
}
