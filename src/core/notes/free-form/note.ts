/** Reads a note that follows no format: a HANDOFF.md, a memory bank, a plan, a to-do list, an agent's summary. */
import { type Line, scanLines } from '../../text/markdown/lines';
import { plain } from '../../text/prose';
import { allBlocks, readBlocks } from './blocks';
import { collector } from './collector';
import { type Found, type Walk, withRole } from './found';
import type { Statement } from './goal';
import { isImperative } from './imperative';
import { latest } from './log';
import { anyOf } from './phrases';
import { referenceSections } from './structure';
import { statementInLog, statementInTitle, titleAmong } from './title';

const MOST_HINTS = 8;

export const NOTE_KINDS = ['step', 'decision', 'constraint', 'question', 'attempt'] as const;

interface NoteItem extends Statement {
  kind: (typeof NOTE_KINDS)[number];
  why?: string;
  done: boolean;
}

export interface Note {
  goal?: Statement;
  /** The goal is only the note's title or its summary. */
  isGoalGuessed: boolean;
  items: NoteItem[];
}

const PLAN_NAME = anyOf([/(^|[\s/_.-])(plans?|next[ _-]?steps)(?![a-z])|计[划画]|下一步/]);
const TODO_NAME = anyOf([/(^|[\s/_.-])(to-?dos?|tasks)( list)?(\.\w+)?$|^to-?do\b|待办/]);

export function readNote(scanned: readonly Line[], path = ''): Note {
  const lines = unfenced(scanned);
  const roots = readBlocks(lines);
  const title = titleAmong(roots, lines);
  const body = title ? [...title.children, ...roots.slice(1)] : roots;
  const hasBoxes = allBlocks(roots).some(({ tick }) => tick === ' ' || /x/i.test(tick ?? ''));
  const isList = TODO_NAME.test(path) || TODO_NAME.test(plain(title?.text ?? ''));
  const isPlan = PLAN_NAME.test(path) || PLAN_NAME.test(plain(title?.text ?? ''));
  // A plan without boxes is closed by a report below it.
  const isReviewed = body.some(
    ({ type, text }) => type === 'heading' && /^(?:review|results?|outcome)(?:$| \()/i.test(text),
  );
  const walk = collector(isPlan);
  const isOnlyOrders = body.every(({ isOrdered }) => isOrdered) && body.some(({ text }) => isImperative(plain(text)));
  const unheaded = isList ? 'open' : isOnlyOrders ? 'next' : isPlan ? 'issues' : undefined;
  const reference = new Set(isList && !hasBoxes ? referenceSections(body) : []);
  const work = body.filter((block) => !reference.has(block));
  walk.readAll(work, { role: hasBoxes || isReviewed ? undefined : unheaded });
  walk.readAll([...reference], {});

  const said = (...roles: Found['role'][]): Found[] => withRole(walk.found, ...roles);
  const stated = latest(said('focus', 'goal'))[0];
  const steps = openSteps(walk, hasBoxes, stated?.text);
  const goal = stated ?? (title && statementInTitle(title)) ?? statementInLog(body) ?? said('summary')[0];
  const as = (kind: NoteItem['kind'], found: Found[]): NoteItem[] =>
    found.map(({ text, line, why, role }) => ({ kind, text, line, why, done: role === 'done' }));
  return {
    goal: goal && { text: goal.text, line: goal.line },
    isGoalGuessed: !stated,
    items: [
      ...as('step', [...said('done'), ...steps]),
      ...(['decision', 'constraint', 'attempt'] as const).flatMap((kind) => as(kind, said(kind))),
      ...as('question', latest(said('question'))),
    ],
  };
}

/** A model that is asked for a Markdown file often puts all of it in a code block. */
function unfenced(lines: readonly Line[]): readonly Line[] {
  const first = lines.find(({ text }) => text.trim());
  if (!/^`{3,}(?:markdown|md)\s*$/.test(first?.text ?? '')) return lines;
  return scanLines(lines.map((line) => (line === first ? '' : line.text)).join('\n')).lines;
}

/** Of all that a note offers as steps, chooses those that it states most plainly. */
function openSteps({ found, isPlan }: Walk, hasBoxes: boolean, goal = ''): Found[] {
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
