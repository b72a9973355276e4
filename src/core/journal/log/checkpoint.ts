import type { Head } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import { copyOf, type ItemKind, liveItems } from '../../task/item';
import { findTasks } from '../../task/tasks';
import { entriesOf } from '../format/reader';
import type { Carried, Round } from '../format/round';
import { storable } from '../live-sessions/open-round';

const MAX_ENTRIES = 20;

/** What a checkpoint says: the task's live items under their ids, and what the rounds, oldest first, add to them. */
export function sumUp(project: Project, head: Head, rounds: readonly Round[]): Carried {
  const items = findTasks(project, head).active?.items ?? [];
  const merge = (kind: ItemKind, fromRounds: string[]): string[] => {
    // The task has the last word on whatever it holds, so a reversed decision does not come back through a round.
    const unknown = fromRounds.filter(
      (text) => text && !items.some((item) => item.kind === kind && text.includes(item.text)),
    );
    return [...new Set([...unknown, ...liveItems(items, kind).map(copyOf)])]
      .slice(-MAX_ENTRIES)
      .map((text) => storable(text, 600));
  };
  const lastHandoff = rounds.findLast(({ sessionHandoff }) => sessionHandoff)?.sessionHandoff;
  return {
    decisions: merge(
      'decision',
      rounds.flatMap(({ handoff, sessionHandoff }) => [
        ...entriesOf(handoff.decisions),
        ...(sessionHandoff?.decisions ?? []),
      ]),
    ),
    openQuestions: merge('question', lastHandoff?.openQuestions ?? []),
    failedAttempts: merge(
      'attempt',
      rounds.flatMap(({ sessionHandoff }) => sessionHandoff?.failedAttempts ?? []),
    ),
  };
}
