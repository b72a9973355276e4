/** What a walk through a note has found so far. */
import { isBlank, saysNothing } from '../../task/format/placeholders';
import { isVague } from '../../task/format/vague';
import type { Block } from './blocks';
import type { Statement } from './goal';
import { markOf } from './marks';
import { anyOf } from './phrases';
import type { Remark } from './remarks';
import type { Role } from './roles';

export interface Scope {
  role?: Role;
  /** The heading or label that gave the role. */
  title?: string;
  /** Of the dated section that it lies in. */
  date?: string;
  /** The line on which its entry of a log starts. */
  entry?: number;
  /** The number of its session, in a log without dates. */
  session?: number;
  /** In a list that is a log, it stands under an earlier day than the last. */
  isPast?: boolean;
  /** It reports how things stand, as open issues and a 🔄 in a status table do. */
  isReport?: boolean;
}
export type Found = Statement &
  Omit<Scope, 'role'> & {
    /** `topical` is an order in a list whose title does not say that it is work. */
    role?: Role | Remark['role'] | 'topical';
    why?: string;
    /** By its own box or mark, whatever its heading says. */
    isMarkedOpen?: boolean;
  };

export interface Walk {
  found: Found[];
  /** In a plan, a numbered heading may be a step. */
  isPlan: boolean;
  readAll(blocks: Block[], scope: Scope): void;
}

const NO_WORK = anyOf([
  /^(none|nothing|n\/a)\b/,
  /^no (\w+ ){0,3}(tasks?|steps?|actions?|work|items?|questions?|decisions?|blockers?)\b/,
  /^all (\w+ ){0,2}(done|complete)\b/,
  /^see \S+$\b/,
  /^read this (hand-?off|file|doc\w*)\b/,
  /^(暂?无|没有)($|[。，,（(待未]|[^。；]{0,16}(工作|任务|事项))/,
]);
const UNFILLED = /^`?(?:\{\{[^{}]*\}\}|\S*-XXX\b\S*)`?$/;

/** Unless it only says that there is nothing, or is a template's placeholder. */
export function add(walk: Walk, block: Block, text: string, scope: Pick<Found, keyof Scope>, why?: string): void {
  const isEmpty =
    !/\p{L}/u.test(text) || isBlank(text) || UNFILLED.test(text) || saysNothing(text) || NO_WORK.test(text);
  if (isEmpty || (scope.role !== 'decision' && scope.role !== 'done' && isVague(text))) return;
  walk.found.push({ ...scope, text, line: block.line, why, isMarkedOpen: markOf(block) === 'open' });
}

/** In the order of the roles. */
export function withRole(found: Found[], ...roles: Found['role'][]): Found[] {
  return roles.flatMap((role) => found.filter((each) => each.role === role));
}
