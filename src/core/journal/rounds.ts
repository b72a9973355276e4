/** A branch's rounds, open and closed, for the brief and the editor. */

import type { Head } from '../base/git/status';
import type { Project } from '../base/project/project';
import { findJournal, journalFile } from './folder';
import type { Round } from './format/round';
import { closedRound } from './live-sessions/closed-round';
import { presentState, readSessions } from './live-sessions/read';
import type { Session } from './live-sessions/session';
import { Log } from './log/log';
import { logNameFor } from './log/names';
import { readOriginalOpenRounds } from './log/original-open';

export interface ListedRound extends Round {
  /** Not in the log yet. Leftoff's own open rounds have the number 0, and no place. */
  isOpen: boolean;
  /** Absolute. */
  path?: string;
  line?: number;
}

export class BranchJournal {
  readonly log: Log;

  constructor(
    private readonly place: { project: Project; now: Date },
    readonly folder: string,
    readonly name: string,
  ) {
    this.log = new Log(place.project, journalFile(place.project, folder, name));
  }

  /** Newest first. */
  closedRounds(most: number, skip = 0): ListedRound[] {
    return this.log.rounds(most, skip).map((round) => ({ ...round, isOpen: false, path: this.log.path }));
  }

  /** Newest first. */
  openRounds(): ListedRound[] {
    const { project } = this.place;
    const original = readOriginalOpenRounds(project, this.folder, this.name).map(({ round, files }) => ({
      ...round,
      isOpen: true,
      path: journalFile(project, this.folder, files[0]),
      line: 1,
    }));
    const own = readSessions(project).flatMap((session) => this.openRoundOf(session) ?? []);
    return [...own, ...original].sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  }

  /** As it would be closed now. */
  private openRoundOf(session: Session): ListedRound | undefined {
    const { project, now } = this.place;
    const { round } = session;
    if (!round || logNameFor(project, this.folder, round.head) !== this.name) return undefined;
    const reason = presentState(session, now) === 'interrupted' ? 'dangling:session_start' : undefined;
    const listed = closedRound(project, session, round, { number: 0, language: project.settings.language, reason });
    return { ...listed, status: round.isHeld || reason ? listed.status : 'IN_PROGRESS', isOpen: true };
  }
}

/** Nothing without a journal. */
export function journalOfBranch(place: { project: Project; now: Date }, head: Head): BranchJournal | undefined {
  const folder = findJournal(place.project);
  return folder ? new BranchJournal(place, folder, logNameFor(place.project, folder, head)) : undefined;
}
