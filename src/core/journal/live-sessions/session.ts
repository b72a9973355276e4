/** One session of one agent: its state and its open round. It is stored as `.open/<agent>-<hash>.json`. */
import type { Head } from '../../base/git/status';
import type { Carried, RoundStatus, Segment } from '../format/round';
import type { FileGroup, WorkspaceState } from '../format/workspace';
import type { ClientProcess } from './process';

export interface SessionKey {
  /** The client's name, such as `claude`. */
  agent: string;
  id: string;
}

export const SESSION_STATES = ['running', 'waiting', 'limited', 'interrupted', 'ended'] as const;
export type SessionState = (typeof SESSION_STATES)[number];

/** A tool call that has begun and not ended. */
export interface ToolCall {
  id: string;
  /** Such as `Bash: npm test`. */
  description: string;
  /** When it began. */
  at?: string;
}

export interface SessionFile {
  path: string;
  at: string;
  /** Its content after the change, which tells whether someone else has changed it since. */
  fingerprint: string;
  subagent?: string;
}

/** What the agent itself says about its round, through `log close`. */
export interface AgentClosing extends Partial<Carried> {
  summary?: string;
  state?: string;
  doneWhen?: string;
  next?: string;
  status?: Exclude<RoundStatus, 'INTERRUPTED'>;
  /** The files that it claims to have changed. */
  files?: string[];
}

/** What the machine knows at the end of a turn. */
export interface TurnFacts {
  reply?: string;
  /** The agent's own status overrules it. */
  status?: RoundStatus;
  /** The round's commits, oldest first, then its uncommitted files. Without it, the files that tools changed. */
  files?: FileGroup[];
  workspace?: WorkspaceState;
  /** Lines for `<state>`, such as test results with their command. */
  state?: string[];
  /** Used where the agent gave none: from the task, say. */
  decisions?: string[];
  openQuestions?: string[];
  failedAttempts?: string[];
  doneWhen?: string;
  next?: string;
}

export interface OpenRound {
  at: string;
  /** Where it began, which decides its log. */
  head: Head;
  input: string;
  isInputCut?: boolean;
  segments: Segment[];
  /** When it was opened, or last got a segment or closing fields. */
  notedAt: string;
  /** How many later prompts were folded into it. */
  folds: number;
  inFlight: ToolCall[];
  /** The files that tools changed in this round. */
  files: string[];
  closing: AgentClosing;
  facts: TurnFacts;
  /** Its turn has ended in good order, and it waits for what will be folded into it. */
  isHeld?: boolean;
  /** When that turn ended. */
  heldAt?: string;
  /** The question that the turn ended with. Setting it keeps the round open for the answer. */
  question?: string;
  /** A background task will report. Setting it keeps the round open for the notice. */
  awaitsNotice?: boolean;
  /** How the workspace had changed when it began. A segment clears it; under `strict`, writing tools wait for that. */
  drift?: string;
}

export interface LastRound {
  /** The log's name in the journal's folder. */
  log: string;
  number: number;
  at: string;
  closedAt: string;
  status: RoundStatus;
  /** The start of its prompt. */
  request: string;
  question?: string;
  inFlight: string[];
  files: string[];
}

export interface Session extends SessionKey {
  startedAt: string;
  /** When a hook last heard from it. */
  seenAt: string;
  state: SessionState;
  /** Why it is limited, interrupted or ended. */
  reason?: string;
  /** Its client has closed it, or was found dead. */
  hasLeft?: boolean;
  /** The id of the work tree that it was last heard from in; the main one if missing. */
  worktree?: string;
  branch?: string;
  process?: ClientProcess;
  transcript?: string;
  round?: OpenRound;
  last?: LastRound;
  /** The files that it changed, the latest last. */
  files: SessionFile[];
  /** One of its rounds changed a file, perhaps only through a command. */
  hasChangedFiles?: boolean;
  /** A program began it, and it has had only one turn. */
  isOneShot?: boolean;
  counters: {
    turns: number;
    /** Turns that changed files since the agent last recorded anything. */
    unrecordedTurns: number;
    /** Since `savedAt`. */
    toolCalls: number;
    savedAt: string;
  };
  /** When its span was opened, while it has one. */
  span?: string;
  injected?: { at: string; event: string; text: string };
  /** The hooks' own notes between events. */
  memo: Record<string, unknown>;
}

export function newSession({ agent, id }: SessionKey, now: Date): Session {
  const at = now.toISOString();
  const counters = { turns: 0, unrecordedTurns: 0, toolCalls: 0, savedAt: at };
  return { agent, id, startedAt: at, seenAt: at, state: 'waiting', files: [], counters, memo: {} };
}

export function isSameSession(a: SessionKey, b: SessionKey): boolean {
  return a.agent === b.agent && a.id === b.id;
}
