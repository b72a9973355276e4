/** What a journal holds. All text here is plain, not Markdown. */

export const STATUSES = ['DONE', 'IN_PROGRESS', 'BLOCKED', 'INTERRUPTED'] as const;
export type RoundStatus = (typeof STATUSES)[number];

/** A segment without a kind is the agent's own note. */
export const SEGMENT_KINDS = ['answer', 'notice', 'asked', 'tick'] as const;

export interface Segment {
  kind?: (typeof SEGMENT_KINDS)[number];
  /** `11:20` */
  time?: string;
  text: string;
}

export const HANDOFF_FIELDS = ['decisions', 'files', 'workspace', 'state', 'doneWhen', 'next'] as const;
type Handoff = Partial<Record<(typeof HANDOFF_FIELDS)[number], string>>;

export const CARRIED_FIELDS = ['decisions', 'openQuestions', 'failedAttempts'] as const;
/** What a session handoff and a checkpoint carry forward. */
export type Carried = Record<(typeof CARRIED_FIELDS)[number], string[]>;

export interface Round {
  number: number;
  /** As written: `2026-03-02T09:15:00+0800`. */
  at: string;
  agent: string;
  session?: string;
  input: string;
  isInputCut?: boolean;
  segments: Segment[];
  summary: string;
  reply: string;
  handoff: Handoff;
  sessionHandoff?: Carried;
  /** Nothing if the round has none that can be read. */
  status?: RoundStatus;
  /** Why it was interrupted, such as `user_interrupt` or `StopFailure:rate_limit`. */
  reason?: string;
}

export interface Checkpoint extends Carried {
  heading: string;
  /** Older checkpoints are free text. */
  prose: string;
}

/** A row of the kept index or of the lessons index. */
export interface IndexRow {
  file: string;
  description: string;
}

export function isUsageLimit(reason: string | undefined): boolean {
  return /rate.?limit|usage.?limit|quota|billing/i.test(reason ?? '');
}
