/** What agents wrote into the journal themselves, as devlog-tracker has them do. It stands in for a task. */
import { t } from '@vscode/l10n';
import { messageOf } from '../../base/errors';
import { readHead } from '../../base/git/status';
import { clip } from '../../base/secrets/mask';
import { listFolder } from '../../base/store/read';
import { listSome } from '../../base/text';
import { type BranchRounds, carriedBy, isTaskCopy, roundsOfBranch, standingRound } from '../../journal/branch-rounds';
import { findJournal, journalPath } from '../../journal/folder';
import { entriesOf } from '../../journal/format/reader';
import type { Carried } from '../../journal/format/round';
import { WAITING } from '../../journal/live-sessions/closed-round';
import { leftJournals } from '../../journal/mirror';
import type { ListedRound } from '../../journal/rounds';
import type { Context } from '../../operation';
import type { Task } from '../../task/tasks';
import type { Rounds } from '../conversation/conversation';
import { type BriefEntry, type BriefPart, part } from '../sections/part';

/** In groups, as the brief's other parts stand between them. */
export interface JournalParts {
  rounds?: Rounds;
  next: BriefPart[];
  settled: BriefPart[];
}

export async function journalParts(context: Context, task: Task | undefined): Promise<JournalParts> {
  const { project } = context;
  const folder = findJournal(project);
  const offers = part(
    { id: 'left-journals', title: t`Journals in the store`, priority: 'background', essential: 2 },
    leftJournals(project),
    ({ root }) => ({
      text: t`${clip(root)} is gone, and its journal is kept`,
      action: { command: 'leftoff log restore', fix: { operation: 'restoreLog', input: {} } },
    }),
  );
  if (!folder) return { next: [], settled: [offers] };
  try {
    const head = await readHead(project);
    const branch = roundsOfBranch(context, folder, head, task?.goal ? 2 : 5);
    const { next = [], settled = [] } = task?.goal ? {} : writtenParts(context, task, branch);
    return {
      rounds: { latest: branch.rounds, read: (most) => roundsOfBranch(context, folder, head, most).rounds },
      next: [blockedPart(branch.rounds), ...next],
      settled: [...settled, lessonsPart(folder), offers],
    };
  } catch (error) {
    // The rest of the brief is still worth reading.
    const head = { id: 'journal-problem', title: t`The journal could not be read`, priority: 'warnings' } as const;
    return { next: [part(head, [messageOf(error)], clip)], settled: [offers] };
  }
}

function blockedPart([last]: ListedRound[]): BriefPart {
  const state = last?.status === 'BLOCKED' && last.handoff.state;
  return part(
    { id: 'blocked', title: t`Blocked`, priority: 'now' },
    state && !state.includes(WAITING) ? [state] : [],
    clip,
  );
}

/** Only the files' names are read, so it costs the same however many lessons there are. */
function lessonsPart(folder: string): BriefPart {
  const topics = listFolder(folder).flatMap((name) => /^devlog\.lessons\.(.+)\.md$/i.exec(name)?.[1] ?? []);
  return part(
    { id: 'lessons', title: t`Lessons`, priority: 'background' },
    topics.length > 0 ? [topics] : [],
    (all) => ({
      text: clip(listSome(all, 15)),
      action: { command: 'leftoff log lessons <topic>' },
    }),
  );
}

function writtenParts(
  { project }: Context,
  task: Task | undefined,
  { journal, rounds }: BranchRounds,
): Omit<JournalParts, 'rounds'> {
  const told = new Set<string>();
  // Each thing is told once, and not at all if the task has it.
  const isNew = (text: string): boolean => {
    if (told.has(text) || isTaskCopy(text) || task?.items.some((item) => text.includes(item.text))) return false;
    told.add(text);
    return true;
  };
  const labelled = (label: string | undefined, texts: (string | undefined)[]): BriefEntry[] =>
    texts.flatMap((text) => (text && isNew(text) ? { label, text } : []));
  const carried = ({ decisions, openQuestions, failedAttempts }: Carried): BriefEntry[] => [
    ...labelled(t`Open question`, openQuestions),
    ...labelled(t`Decided`, decisions.toReversed()),
    ...labelled(t`Failed`, failedAttempts.toReversed()),
  ];
  const clipped = (entry: BriefEntry): BriefEntry => ({ ...entry, text: clip(entry.text) });

  const latest = rounds.slice(0, 5);
  const { handoff = {} } = standingRound(latest) ?? {};
  const next = [...labelled(t`Next`, [handoff.next]), ...labelled(t`Done when`, [handoff.doneWhen])];
  if (next.length > 0 && latest[0]?.status !== 'BLOCKED') next.push(...labelled(t`State`, [handoff.state]));
  const checkpoint = journal.log.lastCheckpoint();
  const settled = [
    ...carriedBy(project, journal).flatMap(carried),
    ...latest.flatMap((round) => labelled(t`Decided`, entriesOf(round.handoff.decisions))),
    ...(checkpoint ? [...labelled(undefined, [checkpoint.prose]), ...carried(checkpoint)] : []),
  ];
  return {
    next: [
      part({ id: 'journal-next', title: t`Where the journal says the work stood`, priority: 'next' }, next, clipped),
    ],
    settled: [
      part({ id: 'journal-settled', title: t`From the journal`, priority: 'settled', essential: 6 }, settled, clipped),
      part(
        { id: 'kept-topics', title: t`Kept topics`, priority: 'background', essential: 3 },
        journal.log.keptIndex().toReversed(),
        ({ file, description }) => clip(`${journalPath(project, file)}${description && `: ${description}`}`),
      ),
    ],
  };
}
