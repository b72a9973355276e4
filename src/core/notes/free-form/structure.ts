/** What a block is by its place in the note, whatever its words suggest. */
import { splitLabel } from '../../task/format/list-syntax';
import { plain } from '../../text/prose';
import { sentencesOf } from '../../text/sentences';
import { allBlocks, type Block, hasHeadings, isTitle } from './blocks';
import { asksForWork, statesChoice } from './cues';
import { isNumbered, titleOf } from './entries';
import { isImperative } from './imperative';
import { sessionIn } from './log';
import { anyOf } from './phrases';
import { isStepRole, type Role, roleOf, roleOfSection } from './roles';

const STILL_WEIGHED = anyOf([
  /being (considered|evaluated|discussed)/,
  /under (consideration|discussion)/,
  /to be (made|decided)/,
  /考虑中/,
]);
/** What is done again and again, or by the product, or was done. */
const ROUTINE = anyOf([
  /^\W*to\b/,
  /\b(how|each|every|when|if)\b/,
  /\b(work)?flow\b/,
  /\b(process|pipeline|procedure|discipline|protocol|policy|checklist|guide\w*)\b/,
  /\b(principles|practices|style|conventions?|pitfalls|lessons|set ?up|install\w*)\b/,
  /\b(start\w*|run\w*)\b/,
  /\bus(e|ing|age)\b/,
  /\b(test\w*|verif\w+|commits?|changes?|features?|can|does|did|\w+ed|v?\d+\.\d+)\b/,
]);
const ASIDE = anyOf([
  /\b<advice>\b/,
  /\b(criteria|acceptance|scope|expected|blockers?|references|quick ?start)\b/,
  /\b(how|steps|files) to\b/,
  /坑|风险|注意|备注|验收/,
]);

/** The role that a block gives to what stands under it. Within steps or decisions, most titles only name a topic. */
export function roleOfGroup(block: Block, outer: Role | undefined): Role | undefined {
  const { type, text, children, tick } = block;
  if (!isTitle(block) && (children.length === 0 || tick !== undefined || isImperative(titleOf(block))))
    return undefined;
  const isSection = isTitle(block) && isProse(outer) && (type === 'heading' || text.length < 80);
  const role = (isSection ? roleOfSection : roleOf)(text);
  // "Session 4: Archive" was about a feature of that name.
  if (role === 'ignored' && sessionIn(text) && !/archived|[(（]/i.test(text)) return undefined;
  if (isTitle(block) && (role ?? outer) === 'decision' && STILL_WEIGHED.test(text)) return 'question';
  const isTopic = (role === 'other' || role === 'constraint' || role === 'summary') && !ASIDE.test(text);
  if (outer === 'decision') return isTopic && (role === 'other' || !isTitle(block)) ? undefined : role;
  return isTopic && isStepRole(outer) && (block.isOrdered || holdsOnlyOrders(block)) ? undefined : role;
}

/** A subsection's own role, unless that of the section round it says more. */
export function roleWithin(outer: Role | undefined, role: Role, title: string, isPlan: boolean): Role | undefined {
  // Decisions among the questions are still to be made.
  if (outer === 'question' && role === 'decision' && !/made|已/i.test(title)) return outer;
  // Issues among steps are steps, whereas "High priority" among issues only sorts them.
  if (role === 'issues' && isStepRole(outer)) return outer;
  if (outer === 'issues' && !isPlan && /priority\W*$/i.test(title)) return outer;
  if (!isStepRole(role)) return role;
  // The outer title says how soon the steps are due.
  const isTimed = outer === 'next' || (outer === 'later' && role !== 'next') || (role === 'plan' && !isProse(outer));
  return isTimed ? outer : role;
}

function holdsOnlyOrders({ children }: Block): boolean {
  return children.length > 0 && children.every((child) => child.type === 'item' && asksForWork(titleOf(child)));
}

/** A title such as "Needs Ana" or "Checkout" says nothing, but its bullets ask for work. Numbers suggest a routine. */
export function listsWork({ text, children }: Block): boolean {
  const titles = children.filter(({ type, isOrdered }) => type === 'item' && !isOrdered).map(titleOf);
  // A Chinese verb may as well report what was done.
  const orders = titles.filter((title) => /^[a-z]/i.test(title) && isImperative(title) && asksForWork(title));
  return orders.length >= 2 && orders.length > 0.6 * titles.length && !ROUTINE.test(text);
}

/** In a file that is mostly orders, a section without any is there for reference. */
export function referenceSections(body: Block[]): Block[] {
  const ordersIn = (blocks: Block[]): boolean[] =>
    allBlocks(blocks).flatMap((block) => (block.type === 'item' ? isImperative(titleOf(block)) : []));
  const holdsOrder = (block: Block): boolean => allBlocks([block]).some((each) => asksForWork(titleOf(each)));
  const idle = new Set(body.filter((block) => block.type === 'heading' && !roleOf(block.text) && !holdsOrder(block)));
  const rest = ordersIn(body.filter((block) => !idle.has(block)));
  return rest.length >= 5 && rest.filter(Boolean).length >= 0.8 * rest.length ? [...idle] : [];
}

/** It gives an order, or has no other role and an order right under it. */
export function isNumberedWork(block: Block, role: Role | undefined): boolean {
  const isTopic = !role && !hasHeadings(block);
  const holdsOrder = (): boolean =>
    allBlocks(block.children).some((child) => sentencesOf(titleOf(child)).some(asksForWork));
  return isNumbered(block) && (isImperative(titleOf(block)) || (isTopic && holdsOrder()));
}

/** No heading says what the text under it is. */
export function isProse(role: Role | undefined): boolean {
  return role === undefined || role === 'other' || role === 'issues';
}

/** Beside a list, a paragraph is mostly a remark. But steps and decisions are also written with a bold start. */
export function isEntryBesideList(block: Block, role: Role | undefined): boolean {
  const isBold = block.text.startsWith('**');
  if (role === 'decision') return isBold || statesChoice(titleOf(block));
  return (
    isStepRole(role) && ((isBold && isNumbered(block)) || ((isBold || role === 'next') && asksForWork(titleOf(block))))
  );
}

/** "### 1. Fix the login" is a step with its details. "### Frontend" only groups steps. */
export function isHeadingOfStep(block: Block): boolean {
  const title = titleOf(block);
  const hasList = allBlocks(block.children).some(
    ({ type, text }) => (type === 'item' || type === 'row') && !splitLabel(text),
  );
  const isLeadIn =
    block.type === 'label' && !isNumbered(block) && (block.children[0]?.isOrdered || holdsOnlyOrders(block));
  if (isLeadIn || hasHeadings(block)) return false;
  return (
    isImperative(title) ||
    /^\W*(?:step|task) \d/i.test(block.text) ||
    (block.type === 'heading' && !hasList && (block.children.length > 0 || title !== plain(block.text)))
  );
}
