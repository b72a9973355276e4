/** The way to change a journal: `withJournal` gives its sessions and logs as they are under the lock. */

import { join } from 'node:path';
import type { Head } from '../base/git/status';
import { MAIN_WORKTREE, worktreeIds } from '../base/project/folders';
import type { Project } from '../base/project/project';
import { maskDeep } from '../base/secrets/mask';
import { type Transaction, transact } from '../base/store/transaction';
import { shorten } from '../base/text';
import { DAY } from '../base/time';
import { fieldsOf } from '../clients/events/payload';
import { isPrepared, journalFolder, journalPath, worktreeInJournal } from './folder';
import { isUsageLimit, type Round, type Segment } from './format/round';
import { closedRound } from './live-sessions/closed-round';
import { addFacts, addSegment, foldPrompt, newRound } from './live-sessions/open-round';
import { isAnswer } from './live-sessions/questions';
import { asSession, isAlive, presentState, readAllSessions, readSessions, sessionFile } from './live-sessions/read';
import {
  isSameSession,
  type LastRound,
  newSession,
  type OpenRound,
  type Session,
  type SessionKey,
  type TurnFacts,
} from './live-sessions/session';
import { signatureOf } from './log/log';
import { LogWriter } from './log/log-writer';
import { logNameFor } from './log/names';
import { mirrorJournal } from './mirror';
import { type Modes, readModes, staysOpen } from './modes';
import { prepareJournal } from './prepare';

const KEPT_SESSIONS = 20;
const KEPT_DAYS = 30;

/** The plan may run more than once. Sessions are changed in place, and saved, masked, when it returns. */
export async function withJournal<T>(
  { project, now }: { project: Project; now: Date },
  plan: (journal: Journal) => T | Promise<T>,
): Promise<T> {
  for (;;) {
    await prepareJournal(project);
    const outcome = await transact(project, async (transaction) => {
      // A `git clean` since the line above must not start a second journal.
      if (!isPrepared(project)) return undefined;
      const journal = new Journal(project, now, transaction);
      const result = await plan(journal);
      await journal.save();
      return { result };
    });
    if (outcome) return outcome.result;
  }
}

export class Journal {
  readonly modes: Modes;
  private readonly sessions = new Map<string, Session>();
  private readonly logs = new Map<string, LogWriter>();
  private readonly growing = new Map<string, string | undefined>();
  private isWorthMirroring = false;

  constructor(
    readonly project: Project,
    readonly now: Date,
    readonly transaction: Transaction,
  ) {
    this.modes = readModes(project);
  }

  /** The session, new if it is not known, marked as heard from now. */
  session(key: SessionKey): Session {
    const session = this.load(key);
    if (session.state === 'ended') session.state = 'waiting';
    return Object.assign(session, {
      seenAt: this.now.toISOString(),
      hasLeft: undefined,
      worktree: worktreeInJournal(this.project),
    });
  }

  /** The work tree's other sessions that are alive, to read. */
  liveOthers(key: SessionKey): Session[] {
    return readSessions(this.project).filter((other) => !isSameSession(other, key) && isAlive(other, this.now));
  }

  /**
   * Opens a round for a prompt, or folds the prompt into the open one: a notice, an answer to its question, a tick of
   * a span. Any other open round is closed first, as interrupted unless its turn had ended. A notice with no round
   * to join opens one without a request.
   */
  beginTurn(
    session: Session,
    { prompt, head, isNotice }: { prompt: string; head: Head; isNotice?: boolean },
  ): OpenRound {
    const { round, span } = session;
    const continues = round?.isHeld && round.head.branch === head.branch;
    const answers = round?.question && isAnswer(prompt, round.question);
    const expected: Segment['kind'] = answers ? 'answer' : span ? 'tick' : undefined;
    const kind = isNotice ? 'notice' : continues ? expected : undefined;
    if (round && kind) foldPrompt(round, kind, prompt, this.now);
    else this.closeRound(session, 'dangling:next_prompt');
    session.round ??= newRound(isNotice ? '' : prompt, head, this.now);
    if (isNotice && !round) addSegment(session.round, { kind, text: prompt }, this.now);
    Object.assign(session, { state: 'running', reason: undefined, branch: head.branch });
    if (!isNotice) session.counters.turns++;
    this.isWorthMirroring = true;
    return session.round;
  }

  /** Ends a turn in good order. Returns nothing if the round stays open for an answer, a notice or its span. */
  endTurn(session: Session, facts: TurnFacts): LastRound | undefined {
    const { round } = session;
    Object.assign(session, { state: 'waiting', reason: undefined });
    if (!round) return undefined;
    addFacts(round, facts);
    Object.assign(round, { isHeld: true, heldAt: this.now.toISOString(), inFlight: [] });
    this.isWorthMirroring = true;
    return staysOpen(session, this.modes) ? undefined : this.closeRound(session);
  }

  /** `reason` is `user_interrupt` or `StopFailure:<error>`; a usage limit is `StopFailure:rate_limit`. */
  interrupt(session: Session, reason: string, facts: TurnFacts = {}): LastRound | undefined {
    if (session.round) addFacts(session.round, facts);
    Object.assign(session, { state: isUsageLimit(reason) ? 'limited' : 'interrupted', reason });
    return this.closeRound(session, reason);
  }

  endSession(session: Session, why: string, facts: TurnFacts = {}): void {
    const isCutShort = session.round && !session.round.isHeld;
    if (isCutShort) this.interrupt(session, `SessionEnd:${why}`, facts);
    else this.closeRound(session);
    // A limit or an interruption is still worth showing once the client has gone.
    if (session.state === 'running' || session.state === 'waiting')
      Object.assign(session, { state: 'ended', reason: why });
    Object.assign(session, { span: undefined, hasLeft: true });
  }

  /**
   * Closes the rounds of sessions whose client is gone, and forgets old sessions. Call it when a session starts.
   * `facts` are by the session's file.
   */
  sweep(facts?: ReadonlyMap<string, TurnFacts>): void {
    const here = worktreeInJournal(this.project);
    const others = worktreeIds(this.project).filter((id) => id !== here && id !== this.project.worktree);
    // A removed work tree has nobody left to close its rounds.
    const gone = readAllSessions(this.project).filter(
      (session) =>
        !others.includes(session.worktree ?? MAIN_WORKTREE) &&
        !this.sessions.has(sessionFile(session)) &&
        !isAlive(session, this.now),
    );
    for (const [index, stored] of [...gone.entries()].reverse()) {
      const state = presentState(stored, this.now);
      if (stored.round || state !== stored.state) {
        const session = this.load(stored);
        if (session.round && !session.round.isHeld) session.reason = 'dangling:session_start';
        if (session.round) addFacts(session.round, facts?.get(sessionFile(stored)) ?? {});
        this.closeRound(session, session.reason);
        Object.assign(session, { state, span: undefined, hasLeft: true });
      } else if (index >= KEPT_SESSIONS || this.now.getTime() - Date.parse(stored.seenAt) > KEPT_DAYS * DAY) {
        this.transaction.remove(journalPath(this.project, sessionFile(stored)));
      }
    }
  }

  /** Numbers the open round and appends it. The reason counts only if its turn had not ended. */
  closeRound(session: Session, reason?: string): LastRound | undefined {
    const { round: open } = session;
    if (!open) return undefined;
    const log = this.log(open.head);
    const ending = { number: log.nextNumber(), language: log.language, reason: open.isHeld ? undefined : reason };
    const round = closedRound(this.project, session, open, ending);
    log.addRound(round, { endsWork: open.closing.status === 'DONE' || Boolean(round.handoff.files) });
    session.round = undefined;
    session.hasChangedFiles ||= Boolean(round.handoff.files) || undefined;
    session.last = {
      log: log.name,
      number: round.number,
      at: open.at,
      closedAt: this.now.toISOString(),
      status: round.status,
      request: shorten(open.input, 400) || (session.last?.request ?? ''),
      question: open.question,
      inFlight: open.inFlight.map(({ description }) => description),
      files: open.files.slice(-20),
    };
    return session.last;
  }

  /** Rounds that were closed on another machine get this log's next numbers. */
  addRounds(head: Head, rounds: Round[]): void {
    const log = this.log(head);
    for (const round of rounds)
      log.addRound({ ...round, number: log.nextNumber() }, { endsWork: Boolean(round.handoff.files) });
  }

  /** For a change outside any session that the copy of a `.devlog` should have too. Of a file that only `grows`, the end is copied. */
  mirror({ grows }: { grows?: string } = {}): void {
    this.isWorthMirroring = true;
    if (grows) this.growing.set(grows, signatureOf(join(journalFolder(this.project), grows)));
  }

  async save(): Promise<void> {
    const logs = [...this.logs.values()];
    for (const log of logs) await log.addCheckpointIfDue(this.modes.checkpointRounds);
    for (const [file, session] of this.sessions) {
      const text = JSON.stringify({ ...maskDeep(session), id: session.id });
      // Tool calls are too frequent to wait for the disk, and lose little to a power cut.
      this.transaction.copy(journalPath(this.project, file), text, {
        isBackup: !this.isWorthMirroring && logs.length === 0,
      });
    }
    if (!this.isWorthMirroring && logs.length === 0) return;
    this.transaction.followUps.push(() => {
      for (const { log } of logs) log.remember();
      for (const { name, log } of logs) this.growing.set(name, log.signature);
      mirrorJournal(this.project, this.growing);
    });
  }

  /** As `session`, for a change that the session itself has no part in. */
  load(key: SessionKey): Session {
    const file = sessionFile(key);
    const session = this.sessions.get(file) ??
      asSession(fieldsOf(this.transaction.read(journalPath(this.project, file)))) ?? {
        ...newSession(key, this.now),
        worktree: worktreeInJournal(this.project),
      };
    this.sessions.set(file, session);
    return session;
  }

  private log(head: Head): LogWriter {
    const name = logNameFor(this.project, journalFolder(this.project), head);
    const log = this.logs.get(name) ?? new LogWriter(this, name, head);
    this.logs.set(name, log);
    return log;
  }
}
