/** Where a branch's work stands, as its journal tells. */
import type { Head } from '../base/git/status';
import type { Project } from '../base/project/project';
import { savedName } from '../base/store/spelling';
import type { Context } from '../operation';
import { COPIED_ID } from '../task/item';
import { readJournalText } from './folder';
import { readCarried } from './format/reader';
import type { Carried } from './format/round';
import { branchIn } from './format/workspace';
import { ORIGINAL_AGENTS } from './format/writer';
import { FROM_TASK } from './live-sessions/closed-round';
import { handoffNameFor, isMainLog, logNameFor, MAIN_LOG } from './log/names';
import { BranchJournal, type ListedRound } from './rounds';

export interface BranchRounds {
  journal: BranchJournal;
  /** The open ones and the last closed ones, newest first. */
  rounds: ListedRound[];
}

/** A new branch goes on from the main log's rounds that are unfinished, or that ended on it. */
export function roundsOfBranch(context: Context, folder: string, head: Head, most = 5): BranchRounds {
  const read = (name: string): BranchRounds => {
    const journal = new BranchJournal(context, folder, name);
    return { journal, rounds: [...journal.openRounds(), ...journal.closedRounds(most)] };
  };
  const own = read(logNameFor(context.project, folder, head));
  if (own.rounds.length > 0 || isMainLog(own.journal.name)) return own;
  const main = read(savedName(folder, MAIN_LOG));
  const end = main.rounds.findIndex(
    ({ status, handoff }) => status === 'DONE' && !(head.branch && branchIn(handoff.workspace) === head.branch),
  );
  return end === 0 ? own : { ...main, rounds: main.rounds.slice(0, end < 0 ? undefined : end) };
}

/** A task has the last word on its own items, so one that was reversed or forgotten does not come back from here. */
export function isTaskCopy(text: string): boolean {
  return COPIED_ID.test(text) || text.endsWith(FROM_TASK);
}

/** A passing question after the work says nothing about where the work stands. */
export function standingRound(rounds: ListedRound[]): ListedRound | undefined {
  return rounds.find(({ handoff: { next, files } }) => next || files);
}

/** Each agent's session handoff. */
export function carriedBy(project: Project, { folder, name }: BranchJournal): Carried[] {
  return ORIGINAL_AGENTS.map((agent) =>
    readCarried(readJournalText(project, folder, handoffNameFor(folder, name, agent))),
  );
}
