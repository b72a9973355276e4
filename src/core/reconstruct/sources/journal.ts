import { t } from '@vscode/l10n';
import { readHead } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import { oneLine, shorten } from '../../base/text';
import { carriedBy, isTaskCopy, roundsOfBranch, standingRound } from '../../journal/branch-rounds';
import { findJournal, journalPath } from '../../journal/folder';
import { entriesOf } from '../../journal/format/reader';
import type { Carried } from '../../journal/format/round';
import type { ListedRound } from '../../journal/rounds';
import type { Context } from '../../operation';
import { readInterruptions } from '../../task/interruption-log';
import type { Evidence, Quote } from '../proposal';
import { goalStatedIn, rulesIn } from '../session/prompts';

export async function journalEvidence(context: Context): Promise<Evidence | undefined> {
  const { project } = context;
  const folder = findJournal(project);
  if (!folder) return undefined;
  const { journal, rounds } = roundsOfBranch(context, folder, await readHead(project));
  const quotes = (source: string, texts: (string | undefined)[]): Quote[] =>
    texts.flatMap((text) => (text?.trim() && !isTaskCopy(text) ? { text: text.replace(/^[-*] /, ''), source } : []));
  const fromRounds = (some: ListedRound[], read: (round: ListedRound) => (string | undefined)[]): Quote[] =>
    some.flatMap((round) =>
      quotes(round.number ? `journal, round ${round.number}` : 'journal, open round', read(round)),
    );
  const handoffs = carriedBy(project, journal);
  const carried = (field: keyof Carried): Quote[] =>
    quotes(
      'journal, session handoff',
      handoffs.flatMap((each) => each[field]),
    );
  const standing = [standingRound(rounds) ?? []].flat();
  return {
    name: journalPath(project),
    at: Date.parse(rounds[0]?.at ?? '') || 0,
    goal: fromRounds(rounds, ({ input }) => [goalStatedIn(input)])[0],
    constraints: fromRounds(rounds, ({ input }) => rulesIn(input)),
    steps: fromRounds(standing, ({ handoff }) => handoff.next?.split('\n') ?? []),
    state: [
      ...fromRounds(rounds.slice(0, 1), ({ input }) => [input && t`Last request: ${shorten(oneLine(input), 300)}`]),
      ...fromRounds(standing, ({ handoff }) => [handoff.state]),
    ],
    decisions: [...fromRounds(rounds, ({ handoff }) => entriesOf(handoff.decisions)), ...carried('decisions')],
    questions: carried('openQuestions'),
    attempts: carried('failedAttempts'),
  };
}

export function interruptionEvidence(project: Project): Evidence | undefined {
  const last = readInterruptions(project).at(-1);
  if (!last?.reason) return undefined;
  const { path, line, when, time, reason } = last;
  const text = t`Interrupted at ${when}: ${reason}`;
  return { name: path, at: time, state: [{ text, source: `${path}:${line}`, path, line }] };
}
