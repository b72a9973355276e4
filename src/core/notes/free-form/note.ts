/** Reads a note that follows no format: a HANDOFF.md, a memory bank, a plan, a to-do list, an agent's summary. */
import { type Line, scanLines } from '../../text/markdown/lines';
import { allBlocks, readBlocks } from './blocks';
import { collector } from './collector';
import { type Found, withRole } from './found';
import type { Statement } from './goal';
import { latest } from './log';
import { openSteps } from './open-steps';
import { anyOf } from './phrases';
import { isImperative, plain } from './prose';
import { referenceSections } from './structure';
import { statementInLog, statementInTitle, titleAmong } from './title';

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
