/** Reads sessions without the lock. A damaged file is no session. */

import { join } from 'node:path';
import { contentHash } from '../../base/hash';
import { MAIN_WORKTREE } from '../../base/project/folders';
import type { Project } from '../../base/project/project';
import { listLocated } from '../../base/store/locate';
import { compareText } from '../../base/text';
import { DAY } from '../../base/time';
import { OPEN_FOLDER, readJournalJson, stateFolder, worktreeInJournal } from '../folder';
import { isRunning } from './process';
import { SESSION_STATES, type Session, type SessionKey, type SessionState } from './session';

/** Its path in the journal's folder. An id may hold anything, so it is hashed. */
export function sessionFile({ agent, id }: SessionKey): string {
  return `${OPEN_FOLDER}/${agent.replace(/\W/g, '')}-${contentHash(id)}.json`;
}

export function readSession(project: Project, key: SessionKey): Session | undefined {
  return asSession(readJournalJson(project, stateFolder(project), sessionFile(key)));
}

/** This work tree's sessions, the last heard from first. */
export function readSessions(project: Project): Session[] {
  const here = worktreeInJournal(project);
  return readAllSessions(project).filter(({ worktree = MAIN_WORKTREE }) => worktree === here);
}

/** Those of every work tree that shares the journal, also of removed ones. */
export function readAllSessions(project: Project): Session[] {
  const folder = stateFolder(project);
  return listLocated(project, join(folder, OPEN_FOLDER))
    .flatMap(
      (name) => (name.endsWith('.json') && asSession(readJournalJson(project, folder, `${OPEN_FOLDER}/${name}`))) || [],
    )
    .sort((a, b) => compareText(b.seenAt, a.seenAt));
}

export function asSession(value: unknown): Session | undefined {
  const { agent, id, seenAt, state, files, counters, memo, round, last } = (value ?? {}) as Session;
  const texts = [agent, id, seenAt, ...(round ? [round.at, round.input] : []), ...(last ? [last.request] : [])];
  const lists = [
    files,
    ...(round ? [round.segments, round.inFlight, round.files] : []),
    ...(last ? [last.inFlight, last.files] : []),
  ];
  const records = [counters, memo, ...(round ? [round.head, round.closing, round.facts] : [])];
  const isWhole =
    texts.every((text) => typeof text === 'string') && lists.every(Array.isArray) && records.every(Boolean);
  return isWhole && SESSION_STATES.includes(state) ? (value as Session) : undefined;
}

/** Where its process cannot be told, a session counts as alive until it has been silent for a day. */
export function isAlive(session: Session, now: Date): boolean {
  if (session.hasLeft) return false;
  return (session.process && isRunning(session.process)) ?? now.getTime() - Date.parse(session.seenAt) < DAY;
}

/** The stored state, corrected for a client that went away without a word. */
export function presentState(session: Session, now: Date): SessionState {
  const { state, round } = session;
  if ((state !== 'running' && state !== 'waiting') || isAlive(session, now)) return state;
  return round && !round.isHeld ? 'interrupted' : 'ended';
}
