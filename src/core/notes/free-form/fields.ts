/** Reads a line that names its own role: "Next: run the migration", or a row "Goal | …". */
import type { Block } from './blocks';
import { readDecision, readPlain } from './decisions';
import { isDecisionRow } from './entries';
import type { Scope, Walk } from './found';
import { statementOf } from './goal';
import { fieldOf, isAside, labelOf } from './labels';
import { anyOf } from './phrases';
import { isGoalRole, isStepRole, type Role, roleOfField } from './roles';
import { readStep } from './steps';

const MAX_LABEL = 34;
const NOT_WORK = anyOf([/priority|^p\d|^(now|then|active|open)$|优先/]);

/** False if the label is only the entry's topic, which leaves the entry to its section. */
export function readField(walk: Walk, block: Block, scope: Scope): boolean {
  const field = fieldIn(block);
  const role = field && roleOfField(field);
  if (!field || !role || scope.role === 'constraint') return false;
  // It tells of its section, and is nothing to do.
  if (fieldOf(block) === 'status') return true;
  if (isTopic(field.label, role, scope.role)) return false;
  const { label, value } = field;
  const entry: Block = { ...block, type: 'item', text: value, cells: undefined };
  const within = { ...scope, role, title: label };
  if (isGoalRole(role)) return readGoal(walk, block, value, role, scope);
  if (role === 'decision') {
    // "Decisions: this; that" lists several.
    const isSeveral = /decisions/i.test(label) && block.children.length === 0;
    for (const text of isSeveral ? value.split(/[;；] ?(?![^()]*\))/) : [value])
      readDecision(walk, { ...entry, text }, within);
  } else if (role === 'question' || role === 'constraint' || (role === 'attempt' && !/^failed$/i.test(label)))
    readPlain(walk, entry, within);
  else if (role === 'done' || (role === 'later' && scope.role !== 'next')) readStep(walk, entry, within);
  else if (isStepRole(scope.role) && block.type !== 'paragraph') return isAside(block);
  else if ((role === 'next' || role === 'open') && !NOT_WORK.test(label)) readStep(walk, entry, within);
  else return false;
  return true;
}

function fieldIn(block: Block): { label: string; value: string } | undefined {
  const { type, text, tick, cells } = block;
  const [label, value] = cells?.length === 2 && !isDecisionRow(block) ? cells.map(([, cell]) => cell) : [];
  const field = label && value && label.length <= MAX_LABEL ? { label, value } : labelOf(text);
  return field?.value && type !== 'heading' && tick === undefined ? field : undefined;
}

/** "Filter rules: …" among steps names a feature, and "Roadmap: …" among decisions what was decided on. */
function isTopic(label: string, role: Role, section: Role | undefined): boolean {
  if (role === 'constraint') return isStepRole(section) && !/^(?:constraints?|rules?|[约約]束)$/i.test(label);
  return role === 'issues' || (role === 'later' && section === 'decision');
}

function readGoal(walk: Walk, { type, line, ...rest }: Block, value: string, role: Role, scope: Scope): boolean {
  const statement = scope.role === 'done' ? undefined : statementOf(value, line);
  if (isStepRole(scope.role) || scope.role === 'decision') {
    // The goal of what comes next will do, if the note has none.
    if (statement && scope.role === 'next' && role === 'goal') walk.found.push({ ...statement, role: 'summary' });
    return type === 'paragraph';
  }
  if (statement) walk.found.push({ ...statement, ...scope, role });
  // The paragraph may go on to name a step or a decision.
  if (type === 'paragraph') walk.readAll([{ ...rest, type: 'item', line, text: value }], { ...scope, role: undefined });
  return true;
}
