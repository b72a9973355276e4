/** What stands in for a task that nobody has started. */

import { t } from '@vscode/l10n';
import { JOURNAL_FOLDER, type Project } from '../../base/project/project';
import { type BriefPart, bullets, clip } from '../../brief/part';
import { agentLabel } from '../../clients/clients';
import type { Context } from '../../operation';
import { COPIED_ID } from '../../task/item';
import type { Task } from '../../task/tasks';
import { readJournalText } from '../folder';
import { entriesOf, readCarried } from '../format/reader';
import type { Carried } from '../format/round';
import { ORIGINAL_AGENTS } from '../format/writer';
import { handoffNameFor } from '../log/names';
import type { BranchJournal, ListedRound } from '../rounds';
import { FROM_TASK } from '../sessions/closed-round';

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

export function inferredParts(
  { project }: Context,
  task: Task | undefined,
  journal: BranchJournal,
  rounds: ListedRound[],
): Record<'next' | 'history', BriefPart[]> {
  const told = new Set<string>();
  // Each thing is told once, and not at all if the task has it.
  const isNew = (text: string): boolean => {
    if (told.has(text) || isTaskCopy(text) || task?.items.some((item) => text.includes(item.text))) return false;
    told.add(text);
    return true;
  };
  const labelled = (label: string, texts: (string | undefined)[]): string[] =>
    texts.flatMap((text) => (text && isNew(text) ? t`${label}: ${text}` : []));
  const carriedLines = ({ decisions, openQuestions, failedAttempts }: Carried): string[] => [
    ...labelled(t`Open question`, openQuestions),
    ...labelled(t`Decided`, decisions.toReversed()),
    ...labelled(t`Failed`, failedAttempts.toReversed()),
  ];
  const part = (title: string, rank: number, essential: number, lines: string[]): BriefPart =>
    bullets(t`${title} (inferred from the journal)`, rank, essential, lines, (line) => clip(line));

  const { handoff = {} } = standingRound(rounds) ?? {};
  const next = [...labelled(t`Next`, [handoff.next]), ...labelled(t`Done when`, [handoff.doneWhen])];
  if (next.length > 0) next.push(...labelled(t`State`, [handoff.state]));
  const handoffs = carriedBy(project, journal).flatMap(carriedLines);
  const recent = rounds
    .filter(({ summary }) => summary)
    .flatMap((round) => [roundLine(round), ...labelled(t`Decided`, entriesOf(round.handoff.decisions))]);
  const checkpoint = journal.log.lastCheckpoint();
  const summed = checkpoint ? [...(checkpoint.prose ? [checkpoint.prose] : []), ...carriedLines(checkpoint)] : [];
  const kept = journal.log
    .keptIndex()
    .map(({ file, description }) => `${JOURNAL_FOLDER}/${file}${description && `: ${description}`}`);
  return {
    next: [part(t`Where the work stood`, 5, 3, next)],
    history: [
      part(t`Session handoff`, 8, 6, handoffs),
      part(t`Last rounds`, 7, 3, recent),
      part(clip(checkpoint?.heading ?? '', 60), 10, 4, summed),
      part(t`Kept topics`, 12, 3, kept.reverse()),
    ],
  };
}

function roundLine({ number, agent, status, input, summary }: ListedRound): string {
  const about = [agentLabel(agent), status].filter(Boolean).join(', ');
  return `${number ? t`Round ${number}` : t`Open round`} (${about}): "${clip(input, 100)}" — ${summary}`;
}
