/** What the handlers of a hook's events share. */
import type { Fingerprints } from '../../base/project/fingerprint';
import type { Dialect, Happening, HookEvent, Outcome } from '../../clients/events/event';
import type { Journal } from '../../journal/journal';
import type { Session } from '../../journal/live-sessions/session';
import type { Context } from '../../operation';
import type { LeavePoint, RunResult } from '../../task/records';

export interface Hook<Kind = Happening['kind']> {
  context: Context;
  dialect: Dialect;
  event: HookEvent<Kind>;
  /** The session as it was stored before this event. */
  known?: Session;
  /** The event is a subagent's that has a work tree of its own. */
  isInOwnTree?: boolean;
}

/**
 * What a handler wants done, once it has asked git what it needs. It runs under the lock, perhaps more than once, and
 * git is too slow to be asked there.
 */
export type Plan = (session: Session, journal: Journal) => Effects | undefined;

interface Effects {
  block?: string;
  /** Runs after the journal is written. */
  afterwards?(): Promise<void>;
}

/** Something to tell an agent. */
export interface Notice {
  /** Leftoff's own words. Never stored text. */
  text: string;
  /** Stored text, which is fenced. */
  data?: string;
  /** Who is told, if not the session's main agent. */
  subagent?: string;
  /** It is about the tool call at hand, so it does not wait for the call's end where the client can take it. */
  isAboutTool?: boolean;
}

export interface TestRun {
  command: string;
  outcome: Outcome;
  /** The call whose exit code the transcript has yet to tell. */
  awaits?: string;
  /** What each exit code would make of the run, as its output is gone by then. */
  byExit?: Record<'succeeded' | 'failed', Outcome>;
}

/** What is kept from a round's opening to its close. */
interface RoundMemo {
  began?: LeavePoint;
  /** The work tree that it began in, and the others that it has entered, each with the commit that it found. */
  root?: string;
  visits?: { root: string; commit?: string }[];
  tests?: TestRun[];
  /** The workspace at the last test run, until its outcome is known. */
  tested?: { branch?: string; result: Omit<RunResult, 'passed'> };
  /** The ids that Leftoff printed to this session. */
  ids?: string[];
  /** From when to when its commands ran that may have changed files. */
  commandTimes?: [number, number][];
  /** The silence that a segment was asked for. */
  silentSince?: string;
}

export interface Memo {
  /** What the session gets at its next event that can carry it. */
  owed?: 'brief' | 'line';
  notices?: Notice[];
  round?: RoundMemo;
  /** The last prompt, to know it if it comes again. */
  prompt?: { hash: string; at: number; turn?: string };
  /** The workspace at the end of its last turn. */
  left?: LeavePoint;
  /** How this turn was asked for why and what next, if it was. */
  asked?: 'reminded' | 'held';
  isReminderOwed?: boolean;
  /** What HEAD was after each of its last `git commit`s. */
  commits?: string[];
  /** The transcript's size when the turn began, and when it was last searched for a compaction. */
  turnOffset?: number;
  searched?: { path?: string; size: number };
  messageCount?: number;
  /** The running subagents, each with the uncommitted files that it found. */
  subagents?: { id: string; found: Fingerprints; edited: string[]; ranCommand?: boolean }[];
  /** The files that it was told it shares. */
  shared?: string[];
  /** The pitfalls that it was told of. */
  pitfalls?: string[];
}

const MAX_NOTICES = 10;

export function memoOf(session: Session | undefined): Memo {
  return session?.memo ?? {};
}

export function roundMemoOf(session: Session | undefined): RoundMemo {
  const memo = memoOf(session);
  memo.round ??= {};
  return memo.round;
}

export function tell(session: Session, notice: Notice): void {
  const memo = memoOf(session);
  memo.notices = [...(memo.notices ?? []), notice].slice(-MAX_NOTICES);
}
