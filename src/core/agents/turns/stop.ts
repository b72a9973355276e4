/** The end of a turn, in good order or not. */

import { readStart, readTail } from '../../clients/events/transcript';
import { closingProblems } from '../../journal/closing-rules';
import type { Journal } from '../../journal/journal';
import { addFacts, storable } from '../../journal/live-sessions/open-round';
import { isOffer, questionIn } from '../../journal/live-sessions/questions';
import type { Session, TurnFacts } from '../../journal/live-sessions/session';
import { isQuietTick } from '../../journal/modes';
import { compactIfLarge } from '../../journal/upkeep/auto-compact';
import type { Context } from '../../operation';
import { isAway, presentPoint, recordTrail } from '../../task/leave-point';
import { readOpenTasks, type Task } from '../../task/tasks';
import { render } from './fence';
import { cannotEnd } from './messages';
import { type RoundOutcome, readOutcome } from './round-outcome';
import { breakInTranscript } from './session';
import { describeTestRun, settleTestRuns } from './test-runs';
import { type Hook, memoOf, type Plan, roundMemoOf } from './turn';
import { otherTreesOf } from './visits';

/** The user waits for the client to exit, and Codex allows a hook three seconds in all. */
const KEEPING_MS = 1000;

function withTests(hook: Hook, session: Session, journal: Journal, facts?: TurnFacts): TurnFacts {
  settleTestRuns(hook, session, journal);
  const { tests = [] } = roundMemoOf(session);
  const hasChangedFiles = facts?.files?.some(({ files }) => files.length > 0);
  const isLeftFailing = hasChangedFiles && tests.at(-1)?.outcome === 'failed';
  return { ...facts, status: isLeftFailing ? 'IN_PROGRESS' : facts?.status, state: tests.map(describeTestRun) };
}

export function onReply({ event }: Hook<'reply'>): Plan {
  return (session) => {
    if (session.round && memoOf(session).asked !== 'held') addFacts(session.round, { reply: event.text });
  };
}

export async function onStop(hook: Hook<'stop'>): Promise<Plan> {
  const { context, dialect, event, known } = hook;
  if (!known?.round || event.subagent) return () => undefined;
  const [found, point] = await Promise.all([readOutcome(context, known, known.round), presentPoint(context)]);
  const text = event.text ?? dialect.transcript?.lastReply?.(readTail(event.transcript, memoOf(known).turnOffset));
  return (session, journal) => {
    const { round, counters } = session;
    if (!round) return undefined;
    const memo = memoOf(session);
    const { modes } = journal;
    // What an agent says after it was sent back is not its answer.
    const isFirst = !event.isRepeat && memo.asked !== 'held';
    addFacts(round, {
      ...withTests(hook, session, journal, found.facts),
      reply: isFirst || !round.facts.reply ? text : undefined,
    });
    if (isFirst) round.question = storable(questionIn(text ?? round.facts.reply) ?? '', 400) || undefined;
    if (round.question) {
      const isFinished = found.hasCommitted || isOffer(round.question, found.hasChanged);
      round.facts.status = isFinished ? (round.facts.status ?? 'DONE') : undefined;
    }
    round.awaitsNotice = event.awaitsNotice;
    const mayHold = modes.strict && dialect.canHoldStop && isFirst && !isQuietTick(session, modes);
    const problems = mayHold ? closingProblems(context.project, round) : [];
    if (problems.length > 0) {
      memo.asked = 'held';
      return { block: render({ text: cannotEnd(problems.map(({ message }) => message)) }) };
    }
    if (found.hasRecorded || memo.asked) {
      counters.unrecordedTurns = 0;
      memo.isReminderOwed = undefined;
    } else if (found.hasChanged && !round.isHeld) {
      counters.unrecordedTurns++;
      memo.isReminderOwed ||= found.hasCommitted;
    }
    memo.left = point;
    session.isOneShot = (!session.last && dialect.transcript?.scripted?.test(readStart(event.transcript))) || undefined;
    const others = otherTreesOf(context.project, session);
    const closed = journal.endTurn(session, {});
    return {
      async afterwards() {
        const task = await leave(context, found);
        for (const { project, isFirst } of task ? others : []) {
          const { active } = await readOpenTasks(project);
          // The turn's edits there are no drift either. A mere visit takes up no task, and resumes none.
          if (active?.id === task?.id && !active?.cameAlong) await leave({ ...context, project }, isFirst ? found : {});
        }
        await compactIfLarge(context, closed?.log, 'turn');
      },
    };
  };
}

/**
 * A stop is a leave point. After an absence that waits until a turn has worked here, which is how an agent resumes;
 * a task that was paused on purpose waits until something is recorded. One that came along settles here likewise.
 */
async function leave(context: Context, { hasChanged, hasRecorded }: Partial<RoundOutcome>): Promise<Task | undefined> {
  const [{ active }, point] = await Promise.all([readOpenTasks(context.project), presentPoint(context)]);
  if (!point.files && context.project.git) return active;
  const resumes = hasRecorded || (hasChanged && active?.status !== 'paused');
  if (active?.record && resumes && (active.cameAlong || isAway(context, active))) {
    await (await import('../../brief/resume')).markResumed(context, active, point);
  }
  recordTrail(context, active, point, point.places);
  return active;
}

export async function onBreak(hook: Hook<'interrupt' | 'end'>): Promise<Plan> {
  const { context, event, known } = hook;
  if (event.subagent) return () => undefined;
  const running = known?.round?.isHeld ? undefined : known?.round;
  const found = known && running && (await readOutcome(context, known, running));
  const point = found && (await presentPoint(context));
  return (session, journal) => {
    const facts = found && withTests(hook, session, journal, found.facts);
    const reason =
      breakInTranscript(session, hook.dialect) ??
      (event.kind === 'interrupt' ? event.reason : running && event.failure);
    if (reason) journal.interrupt(session, reason, facts);
    if (event.kind === 'end') journal.endSession(session, event.reason, facts);
    Object.assign(memoOf(session), { subagents: undefined }, point && { left: point });
    const trigger = event.kind === 'end' ? 'session-end' : 'interruption';
    return {
      async afterwards() {
        await (await import('./save')).saveWork(context, trigger);
        if (event.kind !== 'end') return;
        await compactIfLarge(context, session.last?.log, 'session');
        // So that the next session does not wait for this one to be read.
        await (await import('../../brief/brief')).draftBrief({ ...context, actor: { name: context.actor.name } });
        await (await import('../../transcripts/keep')).keepSessions(context.project, KEEPING_MS);
      },
    };
  };
}
