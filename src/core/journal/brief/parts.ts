/** The parts of the brief that come from the journal. */

import { t } from '@vscode/l10n';
import { messageOf } from '../../base/errors';
import { type Head, readHead } from '../../base/git/status';
import { listFolder } from '../../base/store/read';
import { savedName } from '../../base/store/spelling';
import { listSome } from '../../base/text';
import { type BriefPart, bullets, clip } from '../../brief/part';
import type { Context } from '../../operation';
import type { Task } from '../../task/tasks';
import { findJournal } from '../folder';
import { branchIn } from '../format/workspace';
import { isMainLog, logNameFor, MAIN_LOG } from '../log/names';
import { leftJournals } from '../mirror';
import { BranchJournal, type ListedRound } from '../rounds';
import { inferredParts } from './inferred';
import { requestLines } from './request';

/** In groups, as the brief's other parts stand between them. */
export type JournalParts = Record<'request' | 'next' | 'history' | 'offers', BriefPart[]>;

const ROUNDS_READ = 5;

export async function journalParts(context: Context, task: Task | undefined): Promise<JournalParts> {
  const { project } = context;
  const folder = findJournal(project);
  const offers = bullets(
    t`Journals in the vault`,
    11,
    2,
    leftJournals(project),
    ({ root }) => t`${clip(root)} is gone, and its journal is kept: \`leftoff log restore\``,
  );
  const parts: JournalParts = { request: [], next: [], history: [], offers: [offers] };
  if (!folder) return parts;
  try {
    const { journal, rounds } = roundsOfBranch(context, folder, await readHead(project));
    parts.request.push(bullets(t`Last request`, 3.5, 6, requestLines(context, rounds), String));
    const { next = [], history = [] } = task?.goal ? {} : inferredParts(context, task, journal, rounds);
    return { ...parts, next, history: [...history, lessonsPart(folder)] };
  } catch (error) {
    // The rest of the brief is still worth reading.
    return { ...parts, history: [bullets(t`The journal could not be read`, 7, 1, [clip(messageOf(error))], String)] };
  }
}

/** Only the files' names are read, so it costs the same however many lessons there are. */
function lessonsPart(folder: string): BriefPart {
  const topics = listFolder(folder).flatMap((name) => /^devlog\.lessons\.(.+)\.md$/i.exec(name)?.[1] ?? []);
  const lines = topics.length > 0 ? [t`On ${clip(listSome(topics, 15))}: \`leftoff log lessons <topic>\``] : [];
  return bullets(t`Lessons`, 11, 1, lines, String);
}

/** A new branch goes on from the main log's rounds that are unfinished, or that ended on it. */
export function roundsOfBranch(
  context: Context,
  folder: string,
  head: Head,
): { journal: BranchJournal; rounds: ListedRound[] } {
  const read = (name: string): ReturnType<typeof roundsOfBranch> => {
    const journal = new BranchJournal(context, folder, name);
    return { journal, rounds: [...journal.openRounds(), ...journal.closedRounds(ROUNDS_READ)] };
  };
  const own = read(logNameFor(context.project, folder, head));
  if (own.rounds.length > 0 || isMainLog(own.journal.name)) return own;
  const main = read(savedName(folder, MAIN_LOG));
  const end = main.rounds.findIndex(
    ({ status, handoff }) => status === 'DONE' && !(head.branch && branchIn(handoff.workspace) === head.branch),
  );
  return end === 0 ? own : { ...main, rounds: main.rounds.slice(0, end < 0 ? undefined : end) };
}
