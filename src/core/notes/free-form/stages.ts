/** "Stage 2: The search page" is itself the step, if what stands under it only describes it. */
import { allBlocks, type Block } from './blocks';
import { entryText, titleOf } from './entries';
import { add, type Scope, type Walk } from './found';
import { isImperative } from './imperative';
import { fieldOf, isAside, labelOf } from './labels';
import { markOf, reportsWork } from './marks';
import { anyOf } from './phrases';
import { isStepRole, type Role, roleOf } from './roles';

const STAGE = anyOf([/^(phase|stage|milestone|阶段) ?[\d一二三四五六]+ ?[:：–—-]\s*\S/]);

export function isDescribedStage(block: Block, isPlan: boolean): boolean {
  const mark = markOf(block);
  if (!STAGE.test(titleOf(block)) || mark === 'done') return false;
  const parts = allBlocks(block.children.filter((child) => !isAside(child) && fieldOf(child) !== 'status'));
  const isOwnWork = (part: Block): boolean =>
    part.type === 'heading' ||
    part.type === 'row' ||
    isStepRole(roleOfLabel(part)) ||
    Boolean(markOf(part)) ||
    reportsWork(titleOf(part));
  if (parts.some(isOwnWork)) return false;
  const items = parts.filter(({ type }) => type === 'item');
  // Outside a plan, prose under such a title mostly tells what was done.
  if (items.length === 0) return isPlan || mark === 'open';
  return items.filter((item) => isImperative(titleOf(item))).length < items.length / 3;
}

export function readStage(walk: Walk, block: Block, scope: Scope): void {
  const apart = block.children.filter((child) => ['decision', 'question'].includes(roleOfLabel(child) ?? ''));
  const children = block.children.filter((child) => !isAside(child) && !apart.includes(child));
  add(walk, block, entryText({ ...block, children }), scope);
  walk.readAll(apart, scope);
}

function roleOfLabel({ type, text }: Block): Role | undefined {
  return roleOf(type === 'label' ? text : (labelOf(text)?.label ?? ''));
}
