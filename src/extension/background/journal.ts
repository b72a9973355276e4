/** What the Journal view shows. It is read at every hook, so it takes what git said from the state, and starts no process. */

import { basename } from 'node:path';
import { inWorktree } from '../../core/base/project/project';
import { maskDeep } from '../../core/base/secrets/mask';
import { compareText } from '../../core/base/text';
import { agentLabel } from '../../core/clients/clients';
import { type ListedSession, listedSessions } from '../../core/journal/commands/list-sessions';
import { findJournal, isReadFromCopy, journalPath } from '../../core/journal/folder';
import { describeInterruption } from '../../core/journal/live-sessions/closed-round';
import { readModes } from '../../core/journal/modes';
import { type BranchJournal, journalOfBranch, type ListedRound } from '../../core/journal/rounds';
import type { ProjectState } from './state';

export type JournalPlace = Pick<ProjectState, 'project' | 'head' | 'otherWorktrees'>;

export interface ShownSession extends Omit<ListedSession, 'injected'> {
  wasInjected: boolean;
  /** Why it is limited or interrupted, as a sentence. */
  halt?: string;
}

export interface ShownRound extends Pick<ListedRound, 'number' | 'at' | 'status' | 'isOpen' | 'input' | 'summary'> {
  label: string;
  next?: string;
  /** Nothing for a round that is not in a file of the journal. */
  place?: { path: string; line?: number };
}

export interface JournalState {
  /** Of every work tree, without those that ended in good order. The newest first, so that no row moves. */
  sessions: ShownSession[];
  openRounds: ShownRound[];
  closedCount: number;
  /** Changes whenever the closed rounds do. */
  signature: string;
  isPaused: boolean;
  /** Its folder is gone, and this is the store's copy. */
  isCopy: boolean;
}

/** Nothing while no work tree has a journal. */
export function readJournal(place: JournalPlace): JournalState | undefined {
  const { project, otherWorktrees } = place;
  const journal = openJournal(place);
  const others = otherWorktrees.map((root) => inWorktree(project, root)).filter(findJournal);
  if (!journal && others.length === 0) return undefined;
  const sessions = [project, ...others]
    .flatMap((each) => listedSessions(each, new Date()))
    .filter(({ state }) => state !== 'ended')
    .sort((a, b) => compareText(b.startedAt, a.startedAt));
  return {
    sessions: maskDeep(sessions.map(shownSession)),
    openRounds: shownRounds(place, journal?.openRounds()),
    closedCount: journal?.log.digest.rounds ?? 0,
    signature: `${journal?.log.path} ${journal?.log.signature}`,
    isPaused: readModes(project).paused,
    isCopy: isReadFromCopy(project),
  };
}

/** Newest first. */
export function readClosedRounds(place: JournalPlace, most: number, skip: number): ShownRound[] {
  return shownRounds(place, openJournal(place)?.closedRounds(most, skip));
}

function openJournal({ project, head }: JournalPlace): BranchJournal | undefined {
  return journalOfBranch({ project, now: new Date() }, head);
}

function shownSession({ injected, ...session }: ListedSession): ShownSession {
  const isHalted = session.state === 'limited' || session.state === 'interrupted';
  return {
    ...session,
    wasInjected: Boolean(injected),
    halt: isHalted ? describeInterruption(session.reason) : undefined,
  };
}

function shownRounds({ project }: JournalPlace, rounds: ListedRound[] = []): ShownRound[] {
  const isCopy = isReadFromCopy(project);
  return rounds.map(({ number, at, status, isOpen, agent, input, summary, handoff, path, line }) => ({
    ...maskDeep({ number, at, status, isOpen, label: agentLabel(agent), input, summary, next: handoff.next }),
    place: path && !isCopy ? { path: journalPath(project, basename(path)), line } : undefined,
  }));
}
