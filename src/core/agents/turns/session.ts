import { join } from 'node:path';
import { cameInArchive } from '../../base/git/unpacked';
import { memoized } from '../../base/memoized';
import { ORIGINAL_JOURNAL } from '../../base/project/project';
import { isTracked } from '../../base/store/containment';
import { CLIENTS, isClientName } from '../../clients/clients';
import type { Dialect } from '../../clients/events/event';
import { readTail } from '../../clients/events/transcript';
import { isJournalInPlace, journalFolder, OPEN_FOLDER } from '../../journal/folder';
import { withJournal } from '../../journal/journal';
import { isRunning } from '../../journal/live-sessions/process';
import { presentState, readSessions, sessionFile } from '../../journal/live-sessions/read';
import { isSameSession, type Session, type TurnFacts } from '../../journal/live-sessions/session';
import { findClientProcess } from './client-process';
import { type Hook, memoOf, type Plan } from './turn';

/** Why the session's running turn is over although no hook has said so, as its transcript tells. */
export function breakInTranscript(session: Session | undefined, dialect: Dialect | undefined): string | undefined {
  if (!session?.round || session.round.isHeld) return undefined;
  const { interruption } = dialect?.transcript ?? {};
  return interruption?.(readTail(session.transcript, memoOf(session).turnOffset));
}

/** Closes the rounds that will never end by themselves. That of a session at work stays open. */
export async function settleBrokenTurns({ context, event, known }: Hook): Promise<void> {
  const { project, now } = context;
  const isResumed =
    event.kind === 'start' ? event.source === 'resume' : event.kind === 'prompt' && memoOf(known).asked !== 'held';
  // A session that came with a clone or an archive may name any file as its transcript. Git is asked only in doubt.
  const folder = join(project.root, ORIGINAL_JOURNAL, OPEN_FOLDER);
  const cameWithClone = memoized(isTracked);
  const isFromHere = (session: Session): boolean =>
    Boolean((known && isSameSession(session, known)) || (session.process && isRunning(session.process))) ||
    !(
      (isJournalInPlace(project) && cameWithClone(folder)) ||
      cameInArchive(project.root, join(journalFolder(project), sessionFile(session)))
    );
  const dialects = new Map<string, Dialect>();
  const reasonOf = (session: Session): string | undefined => {
    const isOwnEarlierTurn = isResumed && known && isSameSession(session, known) && session.round?.isHeld !== true;
    const told = isFromHere(session) ? breakInTranscript(session, dialects.get(session.agent)) : undefined;
    return told ?? (isOwnEarlierTurn ? 'dangling:session_start' : undefined);
  };
  const open = (): Session[] => readSessions(project).filter(({ round }) => round);
  const running = open();
  for (const { agent } of running) if (isClientName(agent)) dialects.set(agent, (await CLIENTS[agent].hooks()).dialect);
  const broken = running.filter((session) => reasonOf(session) || presentState(session, now) !== session.state);
  if (broken.length === 0) return;
  const { salvageFacts } = await import('./salvage');
  const facts = await Promise.all(
    broken.map((session) => (session.round?.isHeld ? {} : salvageFacts(context, session))),
  );
  await withJournal(context, (journal) => {
    const salvaged = new Map<string, TurnFacts>();
    for (const session of open()) {
      const found = facts[broken.findIndex((each) => isSameSession(each, session) && each.seenAt === session.seenAt)];
      const reason = reasonOf(session);
      if (reason) journal.interrupt(journal.load(session), reason, found);
      else if (found) salvaged.set(sessionFile(session), found);
    }
    journal.sweep(salvaged);
  });
}

export function onStart({ event }: Hook<'start'>): Plan {
  const client = findClientProcess();
  return (session, journal) => {
    session.process = client;
    if (event.source !== 'compact') journal.sweep();
  };
}

export function onBeforeCompact({ context }: Hook<'before-compact'>): Plan {
  return () => ({ afterwards: async () => (await import('./save')).saveWork(context, 'pre-compact') });
}
