/** Reads a note that follows no format: a HANDOFF.md, a memory bank, a plan, a to-do list, an agent's summary. */
import { type Line, scanLines } from '../../../base/markdown/lines';
import { allBlocks, type Block, readBlocks } from './blocks';
import { collector } from './collector';
import type { Found } from './found';
import { type Statement, statementInLog, statementInTitle } from './goal';
import { dateIn, latest, sessionIn } from './log';
import { isImperative, plain } from './prose';
import { type Role, roleOf } from './roles';
import { referenceSections } from './structure';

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

const MOST_HINTS = 8;
const PLAN_NAME = /(?:^|[\s/_.-])(?:plans?|next[ _-]?steps)(?![a-z])|[计計][划劃畫]|下一步/i;
const TODO_NAME = /(?:^|[\s/_.-])(?:to-?dos?|tasks)(?: list)?(?:\.\w+)?$|^to-?do\b|待[办辦]/i;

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

  const said = (...roles: Found['role'][]): Found[] =>
    roles.flatMap((role) => walk.found.filter((each) => each.role === role));
  const marked = (role: Role): Found[] => said(role).filter(({ isMarkedOpen }) => isMarkedOpen);
  const stated = latest(said('focus', 'goal'))[0];
  const next = said('next');
  // Beside a list of next steps, a report mostly repeats them or names what nobody means to do.
  // Nor is the goal a step for being "in progress".
  const open = [...said('open'), ...marked('plan')].filter(
    ({ isReport, text }) => !isReport || (next.length === 0 && !stated?.text.includes(text)),
  );
  const left = latest([...next, ...open.sort((a, b) => a.line - b.line)]);
  const isPlanOpen = !hasBoxes && (left.length === 0 || (isPlan && next.length === 0));
  const planned = isPlanOpen ? [...new Set([...said('plan'), ...left])] : left;
  // In a log, each entry ends on a next step of its own.
  const spoken = [
    ...latest(said('announced')).slice(0, 1),
    ...latest(said('hinted')).slice(0, isPlan ? undefined : MOST_HINTS),
  ];
  const isUnlisted = next.length === 0 && !hasBoxes && said('plan').length === 0;
  const nearest = [...(planned.length > 0 ? planned : spoken), ...(isUnlisted ? said('topical') : [])];
  const steps = [...nearest, ...(planned.length > 0 ? marked('later') : said('later'))];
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

/** A title names the whole note, whatever words it has. A first heading such as "# Next steps" is only a section. */
function titleAmong(roots: Block[], lines: readonly Line[]): Block | undefined {
  const [first] = roots;
  if (first?.type !== 'heading' || /^ *##/.test(lines[first.line - 1]?.text ?? '')) return undefined;
  const isEntry = ({ text }: Block): boolean => Boolean(dateIn(text) ?? sessionIn(text));
  if (isEntry(first) && roots.slice(1).some(isEntry)) return undefined;
  const isOverSections = roots.length === 1 && first.children.some(({ type }) => type === 'heading');
  return isOverSections || !roleOf(first.text) || /hand-?off|交接/i.test(first.text) ? first : undefined;
}
