/** What an agent adds to its open round: `log segment`, `log close` and `log span`. */
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import type { Context, Outcome } from '../../operation';
import { requireJournal } from '../folder';
import { withJournal } from '../journal';
import { addSegment, storable } from '../live-sessions/open-round';
import { presentState, readSessions } from '../live-sessions/read';
import type { AgentClosing, OpenRound, Session, SessionKey } from '../live-sessions/session';

type Noted = Promise<Outcome<SessionKey>>;

/** The session named, else the caller's. Some agents do not say who they are, which is enough while only one is at work. */
function findSession({ project, actor, now }: Context, id = actor.session): Session {
  requireJournal(project);
  const sessions = readSessions(project);
  const inState = (state: string): Session[] => sessions.filter((session) => presentState(session, now) === state);
  const atWork = inState('running').length > 0 ? inState('running') : inState('waiting');
  const [only, ...more] = id ? sessions.filter((session) => session.id === id) : atWork;
  if (only && more.length === 0) return only;
  const cause = only
    ? t`Several sessions are at work here. Name one with --session: ${[only, ...more].map((each) => each.id).join(', ')}.`
    : t`The journal knows no ${id ? t`session "${id}"` : t`live session`} in ${project.root}. "leftoff doctor" tells why.`;
  throw new LeftoffError('bad-input', cause);
}

async function changeRound(
  context: Context,
  id: string | undefined,
  change: (round: OpenRound) => void,
): Promise<SessionKey> {
  const found = findSession(context, id);
  await withJournal(context, (journal) => {
    const session = journal.session(found);
    if (!session.round) throw new LeftoffError('bad-input', t`The session ${found.id} has no open round.`);
    change(session.round);
    session.round.notedAt = context.now.toISOString();
    session.counters.unrecordedTurns = 0;
    journal.mirror();
  });
  return { agent: found.agent, id: found.id };
}

export async function addLogSegment({ text, session }: { text: string; session?: string }, context: Context): Noted {
  return {
    data: await changeRound(context, session, (round) => addSegment(round, { text }, context.now)),
    text: t`Added to the open round.`,
  };
}

type ClosingInput = Partial<
  Record<'summary' | 'status' | 'state' | 'doneWhen' | 'next' | 'decision' | 'question' | 'attempt' | 'session', string>
> & { file: string[] };

export async function closeLogRound(
  { session, status, file, decision, question, attempt, ...texts }: ClosingInput,
  context: Context,
): Noted {
  const given = Object.entries(texts).flatMap(([name, text]) => (text ? [[name, storable(text)]] : []));
  const closing: AgentClosing = {
    ...Object.fromEntries(given),
    ...(status && { status: readStatus(status) }),
    ...(file.length > 0 && { files: file }),
  };
  const entries = [
    ['decisions', decision],
    ['openQuestions', question],
    ['failedAttempts', attempt],
  ] as const;
  if (Object.keys(closing).length === 0 && entries.every(([, text]) => !text)) {
    throw new LeftoffError(
      'bad-input',
      t`There is nothing to record. Give --summary, --status or --next, for example.`,
    );
  }
  const data = await changeRound(context, session, (round) => {
    for (const name of ['summary', 'state', 'doneWhen', 'next'] as const) {
      const earlier = round.closing[name];
      if (earlier && closing[name]?.includes(earlier) === false)
        addSegment(round, { text: `Replaced ${name}: ${earlier}` }, context.now);
    }
    Object.assign(round.closing, closing);
    for (const [name, text] of entries)
      if (text) round.closing[name] = [...new Set([...(round.closing[name] ?? []), storable(text)])];
  });
  return { data, text: t`Recorded. The round closes with it when this turn ends.` };
}

function readStatus(text: string): AgentClosing['status'] {
  const status = text.toUpperCase().replace(/[- ]/g, '_');
  if (status === 'DONE' || status === 'IN_PROGRESS' || status === 'BLOCKED') return status;
  throw new LeftoffError('bad-input', t`"${text}" is not a status. Give done, in-progress or blocked.`);
}

export async function setSpan(
  { action = 'open', session: id }: { action?: string; session?: string },
  context: Context,
): Promise<Outcome<SessionKey & { isOpen: boolean }>> {
  if (!/^(open|close|on|off)$/i.test(action))
    throw new LeftoffError('bad-input', t`A span cannot "${action}". Give open or close.`);
  const isOpen = /^(open|on)$/i.test(action);
  const found = findSession(context, id);
  const ticks = await withJournal(context, (journal) => {
    const session = journal.session(found);
    session.span = isOpen ? (session.span ?? context.now.toISOString()) : undefined;
    if (!isOpen && session.round?.isHeld) journal.endTurn(session, {});
    return journal.modes.spanTicks;
  });
  const text = isOpen
    ? t`The span is open: up to ${ticks} turns share a round. To end it: leftoff log span close`
    : t`The span is closed.`;
  return { data: { agent: found.agent, id: found.id, isOpen }, text };
}
