/** Walks a note's tree, and hands each block to the reader that the headings and labels above it call for. */
import type { Block } from './blocks';
import { forbids } from './cues';
import { readDecision, readPlain } from './decisions';
import { entryText, isDecisionRow, titleOf } from './entries';
import { readField } from './fields';
import { add, type Scope, type Walk } from './found';
import { pastBullets, scopeUnder } from './log';
import { markOf } from './marks';
import { anyOf } from './phrases';
import { remarksIn } from './remarks';
import { isStepRole } from './roles';
import { readSection } from './sections';
import { readPlanned, readStep } from './steps';
import { isEntryBesideList, isNumberedWork, isProse, listsWork, roleOfGroup } from './structure';

const ASKS_WHY = anyOf([
  /^why (we (chose|use|went|picked)\b|.+ (instead of|over|rather than|and not) )/,
  /^为什么(选|用|不用)/,
]);

export function collector(isPlan: boolean): Walk {
  const walk: Walk = {
    found: [],
    isPlan,
    readAll(blocks, scope) {
      const hasList = blocks.some(({ type }) => type !== 'paragraph');
      const past = pastBullets(!scope.role || scope.role === 'other' ? blocks : []);
      for (const block of blocks) read(walk, block, past.has(block) ? { ...scope, isPast: true } : scope, hasList);
    },
  };
  return walk;
}

function read(walk: Walk, block: Block, outer: Scope, hasList: boolean): void {
  const { type } = block;
  const scope = scopeUnder(block, outer);
  const role = roleOfGroup(block, outer.role);
  const isPlanned = walk.isPlan && type === 'heading' && outer.role === 'issues' && isNumberedWork(block, role);
  if (isPlanned && !isStepRole(role)) readPlanned(walk, block, scope);
  else if (role) readSection(walk, block, role, scope);
  else if (isProse(scope.role) && (isDecisionRow(block) || (type === 'heading' && ASKS_WHY.test(titleOf(block)))))
    readDecision(walk, block, { ...scope, role: 'decision' });
  else if ((!scope.role || (scope.role === 'issues' && type === 'label')) && !scope.date && listsWork(block))
    readTopical(walk, block, scope);
  else if (!readField(walk, block, scope)) readEntry(walk, block, scope, hasList);
}

function readTopical(walk: Walk, { children }: Block, scope: Scope): void {
  for (const child of children) {
    const isOrder = child.type === 'item' && !markOf(child) && !forbids(titleOf(child));
    if (isOrder) add(walk, child, entryText(child), { ...scope, role: 'topical' });
    else read(walk, child, scope, true);
  }
}

function readEntry(walk: Walk, block: Block, scope: Scope, hasList: boolean): void {
  const { role } = scope;
  const isInProse = isProse(role) || role === 'done';
  const remarks = isInProse && block.tick !== ' ' && markOf(block) !== 'open' ? remarksIn(block, role) : [];
  for (const remark of remarks) add(walk, block, remark.text, { ...scope, role: remark.role });
  // Its details are in it.
  if (role === 'issues' && remarks.length > 0 && block.type === 'item') return;
  if (block.type === 'paragraph' && hasList && !isEntryBesideList(block, role)) return;
  if (scope.role === 'decision') readDecision(walk, block, scope);
  else if (scope.role === 'constraint' || scope.role === 'question' || scope.role === 'attempt')
    readPlain(walk, block, scope);
  else readStep(walk, block, scope);
}
