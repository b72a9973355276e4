/** What the evidence suggests. All of it is quoted, and none of it is a fact until someone accepts it. */
import { t } from '@vscode/l10n';
import type { ItemKind } from '../task/item';

export interface Quote {
  text: string;
  /** `HANDOFF.md:12`, a session and its line, a round of the journal, or git. */
  source: string;
  why?: string;
  /** Where the source is a file of the project. */
  path?: string;
  line?: number;
}

export const LISTS = ['constraints', 'steps', 'state', 'questions', 'decisions', 'attempts'] as const;
export type ListName = (typeof LISTS)[number];

export interface StateQuote extends Quote {
  /** What it becomes in a task. Without one it is only shown, as Leftoff asks git afresh at each resume. */
  kind?: ItemKind;
  /** Of a test run only this is kept, as its result is not today's. */
  command?: string;
}

/** What one source has to say. */
export interface Evidence extends Partial<Record<ListName, StateQuote[]>> {
  name: string;
  /** When it was last written, in milliseconds. */
  at: number;
  goal?: Quote;
  /** Any goal that someone has stated goes first. */
  isGoalGuessed?: boolean;
  /** Steps that it calls done. */
  done?: string[];
}

export interface Suggestion extends StateQuote {
  id: string;
  /** What became of it when it was proposed before. */
  fate?: 'accepted' | 'rejected';
}

export interface Proposal extends Record<ListName, Suggestion[]> {
  goal: string | null;
  goalSource: string | null;
  isGoalRejected?: boolean;
  /** The notes, sessions and journal that it draws on. Git is not among them. */
  sources: string[];
  /** Sources that were passed over, as they are much older than the rest. */
  older: string[];
  /** For each note that could not be read, why. */
  unreadable?: string[];
  /** Steps that were left out, each with what shows that it is done. */
  alreadyDone: Quote[];
  /** How many suggestions were over the limit. */
  leftOut: number;
}

/** Stands for the goal among the ids of what to keep. */
export const GOAL_ID = 'goal';
/** Among those ids, it keeps nothing, so that all can be rejected. */
export const NO_ID = 'none';

export function isEmpty(proposal: Proposal): boolean {
  return !proposal.goal && LISTS.every((list) => proposal[list].length === 0);
}

export function listTitle(list: ListName): string {
  return {
    constraints: t`Constraints`,
    steps: t`Next steps`,
    state: t`State`,
    questions: t`Open questions`,
    decisions: t`Decisions`,
    attempts: t`Failed attempts`,
  }[list];
}

export const KINDS: Partial<Record<ListName, ItemKind>> = {
  constraints: 'constraint',
  steps: 'step',
  questions: 'question',
  decisions: 'decision',
  attempts: 'attempt',
};
