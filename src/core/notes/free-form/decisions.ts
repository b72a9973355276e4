/** Reads what stands under decisions, rules, questions and failed attempts. */

import { plain } from '../../text/prose';
import { sentencesOf } from '../../text/sentences';
import { type Block, isTitle } from './blocks';
import { forbids, isUndecided, statesChoice } from './cues';
import { decisionIn, entryText, titleOf } from './entries';
import { add, type Scope, type Walk } from './found';
import { isImperative } from './imperative';
import { fieldOf, labelOf } from './labels';
import { markOf } from './marks';
import { anyOf } from './phrases';
import { roleOf } from './roles';

const REVERSED = anyOf([
  /\((superseded|reversed|reverted)\b/,
  /[:：] ?(superseded|reversed|rejected)\b/,
  /已废弃|已推翻/,
]);
const RULE = anyOf([
  /\b(never|always|must|only|do not|don't|should|no|keep|avoid|use|prefer)\b/,
  /不|禁止|必须|只|勿|别/,
]);
const ANSWER = anyOf(
  [
    /(yes|no)[.,;:!)]/,
    /(yes|no)($| [-–—])/,
    /(a|answer(ed)?|resolved|decided)[:：]/,
    /(答[案：:]|已确[认定])/,
    /(是的?|否|不用|不需要)[，。；]/,
  ],
  /[?？][\s(（:：–—-]*…/,
);
const CALLED_OPEN = anyOf([/open|unresolved|outstanding|pending|remaining|need|\bfor\b|\bto\b|[待未需]|开放/]);

export function readDecision(walk: Walk, block: Block, scope: Scope): void {
  const { type, children } = block;
  const hasFields = children.some((child) => ['why', 'decision'].includes(fieldOf(child) ?? ''));
  const isGroup = isTitle(block) && !hasFields && children[0]?.type !== 'paragraph';
  const [lead = '', ...rest] = sentencesOf(titleOf(block));
  // It decides something, and the list below only backs that up.
  if (type === 'label' && rest.length > 0 && (statesChoice(lead) || isImperative(lead) || forbids(lead)))
    add(walk, block, lead, scope);
  else if (isGroup || children.some((child) => child.type === 'heading' && !roleOf(child.text)))
    walk.readAll(children, scope);
  else if (fieldOf(block) === 'why') {
    const last = walk.found.at(-1);
    if (last?.role === 'decision') last.why ??= plain(labelOf(block.text)?.value ?? '');
  } else if (!/^~~/.test(block.text) && block.tick !== ' ' && (fieldOf(block) ?? 'decision') === 'decision') {
    const { text, why } = decisionIn(block);
    const isOnlyTopic = children.length > 0 && !why && text === titleOf(block);
    const isReversed = REVERSED.test(entryText(block));
    if (!isUndecided(text) && !isOnlyTopic && !isReversed) add(walk, block, text, scope, why);
  }
}

export function readPlain(walk: Walk, block: Block, scope: Scope): void {
  const isGroup = block.type === 'label' || (block.type === 'heading' && block.children[0]?.type !== 'paragraph');
  const text = entryText(block);
  const isSettled = markOf(block) === 'done' || (scope.role === 'question' && isAnswered(text, scope, walk.isPlan));
  if (isGroup) walk.readAll(block.children, scope);
  else if (scope.role === 'constraint' ? RULE.test(text) : !isSettled) add(walk, block, text, scope);
}

/** A plan asks itself questions and writes the answers after them, unless it calls them open. */
function isAnswered(text: string, { title = '' }: Scope, isPlan: boolean): boolean {
  const after = /(?:\? |？)[\s(（:：→–—-]*([^?？]*)$/.exec(text)?.[1];
  return ANSWER.test(text) || Boolean(isPlan && after && !CALLED_OPEN.test(title) && !isUndecided(after));
}
