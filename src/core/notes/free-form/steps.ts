/** Tells open steps from finished ones, and from the titles that only group them. */
import { shorten } from '../../base/text';
import { sentencesOf } from '../../text/sentences';
import { allBlocks, type Block, hasHeadings, isTitle } from './blocks';
import { announcedStep, isRule, onlyDescribes, saysStillOpen } from './cues';
import { entryText, titleOf } from './entries';
import { add, type Scope, type Walk } from './found';
import { isImperative } from './imperative';
import { markOf, reportsWork } from './marks';
import { anyOf } from './phrases';
import { isStepRole } from './roles';
import { isHeadingOfStep } from './structure';

const LOOKS_AHEAD = anyOf([
  /\b(next|(needs?|wants?) to|should|must|(you|we) can now|recommend\w*|waiting (for|on))\b/,
  /需要|下一步|建议|继续/,
]);
/** Such a title invites remarks on how things stand, which "To do" does not. */
const SURVEY = anyOf([/\bnot (yet )?\w+|\b(loose ends|limit(ation)?s)\b|[没未](做|完成|实[现作])|限制/]);

export function readStep(walk: Walk, block: Block, scope: Scope): void {
  const { type, children, tick } = block;
  const [title, mark] = [titleOf(block), markOf(block)];
  const isListed = isStepRole(scope.role);
  const isPlainParent = !isListed && tick === undefined && children.length > 0;
  if (isTitle(block) || hasBoxes(block) || isPlainParent) {
    readParent(walk, block, scope);
  } else if (mark === 'done' || (tick === undefined && (scope.role === 'done' || (isListed && reportsWork(title))))) {
    if (type !== 'paragraph') add(walk, block, entryText(block), { ...scope, role: 'done' });
  } else if (isListed && type === 'paragraph') {
    readParagraphOfSteps(walk, block, scope);
  } else if (isListed) {
    const isFinished = children.length > 0 && tick === undefined && children.every((child) => markOf(child) === 'done');
    const isConstraint = scope.role === 'next' && isRule(title);
    const isRemark = !mark && SURVEY.test(scope.title ?? '') && onlyDescribes(entryText(block));
    if (!isFinished && !isRemark) add(walk, block, entryText(block), isConstraint ? { role: 'constraint' } : scope);
  } else if (mark === 'open' && type !== 'paragraph')
    add(walk, block, entryText(block), { ...scope, role: 'open', isReport: tick === undefined });
}

/** It is one step with its details, or the steps are under it. */
function readParent(walk: Walk, block: Block, scope: Scope): void {
  const { type, children, tick, text } = block;
  const [isDone, isListed] = [markOf(block) === 'done', isStepRole(scope.role)];
  const isOneStep = !hasBoxes(block) && type !== 'item' && (isListed || /^\[ \]/.test(text)) && isHeadingOfStep(block);
  const isLastOpen = tick === ' ' && !allBlocks(children).some((child) => markOf(child) === 'open');
  const asOpen: Scope = { ...scope, role: isListed ? scope.role : 'open' };
  if (isDone) walk.readAll(children, { ...scope, role: 'done' });
  else if (isOneStep || isLastOpen) add(walk, block, isLastOpen ? titleOf(block) : entryText(block), asOpen);
  // Parts of an open step are open too.
  else walk.readAll(children, tick === ' ' ? asOpen : scope);
}

function hasBoxes({ children }: Block): boolean {
  return allBlocks(children).some(({ tick }) => tick !== undefined);
}

/** Unless it is an order as a whole, only its sentences that look ahead count. */
function readParagraphOfSteps(walk: Walk, block: Block, scope: Scope): void {
  const title = titleOf(block);
  const isWhole = isImperative(title) || block.text.startsWith('**');
  const orders = sentencesOf(title)
    .filter((sentence) => isWhole || isImperative(sentence) || saysStillOpen(sentence) || LOOKS_AHEAD.test(sentence))
    .map((sentence) => announcedStep(sentence) ?? sentence);
  if (orders.length > 0) add(walk, block, shorten(orders.join(' '), 500), scope);
}

/** A numbered section of a plan. */
export function readPlanned(walk: Walk, block: Block, scope: Scope): void {
  const isWhole = markOf(block) !== 'done' && !hasHeadings(block);
  if (isWhole) add(walk, block, entryText(block), { ...scope, role: 'plan' });
  else readStep(walk, block, { ...scope, role: 'plan' });
}
