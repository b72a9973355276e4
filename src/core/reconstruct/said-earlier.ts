/** What the user asked for before the last rounds. With no task, nothing else carries it over a compaction or a switch. */
import { t } from '@vscode/l10n';
import { readHead } from '../base/git/status';
import { clip } from '../brief/part';
import { roundsOfBranch } from '../journal/brief/parts';
import { findJournal } from '../journal/folder';
import { isMainLog } from '../journal/log/names';
import type { Context } from '../operation';
import type { Task } from '../task/tasks';
import { lastFinishedAt } from '../task/vault';
import { requestIn, rulesIn } from './session/prompts';

const ROUNDS_READ = 30;
const MOST_RULES = 4;

export async function saidEarlier(context: Context, task: Task | undefined): Promise<string[]> {
  const { project } = context;
  const folder = findJournal(project);
  if (!folder) return [];
  const { journal, rounds: latest } = roundsOfBranch(context, folder, await readHead(project));
  const since = lastFinishedAt(project);
  // A branch is one piece of work. The main log holds many, so there only the sessions at hand count.
  const rounds = journal
    .closedRounds(ROUNDS_READ)
    .filter(({ at }) => Date.parse(at) >= since)
    .filter(({ session }) => !isMainLog(journal.name) || (session && latest.some((each) => each.session === session)));
  const first = rounds.findLast(({ input }) => requestIn(input));
  const isShown = latest.some(({ number }) => number === first?.number);
  const request = first && !isShown && requestIn(first.input);
  const rules = new Set(rounds.flatMap(({ input }) => rulesIn(input)));
  const unrecorded = [...rules].filter((rule) => !task?.items.some(({ text }) => text === rule));
  return [
    ...(request ? [t`Round ${first.number ?? ''}: ${clip(request, 200)}`] : []),
    ...unrecorded.slice(0, MOST_RULES).map((rule) => t`Constraint: ${clip(rule, 200)}`),
  ];
}
