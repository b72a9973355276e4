/** Weighs the evidence into one proposal. */
import { passOver } from '../base/errors';
import { derivedId } from '../base/hash';
import { maskDeep } from '../base/secrets/mask';
import { oneLine } from '../base/text';
import { DAY, MINUTE } from '../base/time';
import type { Context } from '../operation';
import { lastFinishedAt } from '../task/vault';
import { wordsOf } from '../text/words';
import { type Checked, gatherAll, gatherFrom, noteSince } from './gather';
import { type Evidence, LISTS, type ListName, type Proposal, type Quote, type Suggestion } from './proposal';
import { gitEvidence } from './sources/git';
import { readsAsChoice, reportFinder, saySame } from './wording';

const MOST_SUGGESTIONS = 50;
/** A source that is this much older than the newest tells of other work. */
const SAME_WORK = 14 * DAY;
/** Notes that are written in one go count as equally new. */
const SAME_SITTING = 10 * MINUTE;

export async function proposeFrom(context: Context, source: string): Promise<Proposal> {
  return combine(await gatherFrom(context, source));
}

/** Of the project's notes at these paths, those that were written after `since`. */
export async function proposeFromNotes({ project }: Context, paths: string[], since: number): Promise<Proposal> {
  const notes = await Promise.all(paths.map((path) => noteSince(project, path, since).catch(passOver)));
  const telling = notes.filter((note) => note !== undefined).filter(isTelling);
  const start = Math.max(since, lastWorkAt(telling) - SAME_WORK);
  return combine(telling.filter(({ at }) => at >= start));
}

export async function propose(context: Context): Promise<Proposal> {
  const unreadable: string[] = [];
  const [all, git] = await Promise.all([gatherAll(context, unreadable), gitEvidence(context.project)]);
  const telling = all.filter(isTelling);
  // What led up to a finished task is not proposed again.
  const start = Math.max(lastWorkAt(telling) - SAME_WORK, lastFinishedAt(context.project));
  const proposal = combine(
    telling.filter(({ at }) => at >= start),
    git,
  );
  return { ...proposal, unreadable, older: telling.filter(({ at }) => at < start).map(({ name }) => name) };
}

function isTelling(evidence: Evidence): boolean {
  return Boolean(evidence.goal) || LISTS.some((list) => evidence[list]?.length);
}

function lastWorkAt(sources: Evidence[]): number {
  return Math.max(...sources.map(({ at, goal, steps, state }) => (goal || steps?.length || state?.length ? at : 0)));
}

function combine(sources: Checked[], git?: Evidence): Proposal {
  const newest = Math.max(...sources.map(({ at }) => at));
  const age = ({ at }: Evidence): number => (newest - at < SAME_SITTING ? 0 : newest - at);
  const ordered: Checked[] = [...sources.toSorted((a, b) => age(a) - age(b)), ...(git ? [git] : [])];
  const alreadyDone = ordered.flatMap((evidence) => evidence.alreadyDone ?? []);
  const doneIn = new Map(ordered.map((evidence) => [evidence, reportFinder(evidence.done?.slice(-500) ?? [], String)]));
  /** Another source that is no older, and calls the step done. */
  const reporterOf = (step: Quote, from: Evidence): Evidence | undefined =>
    ordered.find((each) => each !== from && age(each) <= age(from) && doneIn.get(each)?.(step.text));
  let leftOut = 0;
  const list = (name: ListName): Suggestion[] => {
    const kept: { quote: Quote; words: Set<string>; from: Evidence }[] = [];
    for (const evidence of ordered) {
      for (const quote of evidence[name] ?? []) {
        if (name === 'decisions' && !quote.why && !readsAsChoice(quote.text)) continue;
        if (kept.length === MOST_SUGGESTIONS) {
          leftOut++;
          continue;
        }
        const words = wordsOf(quote.text);
        const reporter = name === 'steps' && reporterOf(quote, evidence);
        const isRepeat = kept.some(
          (other) => other.quote.text === quote.text || (other.from !== evidence && saySame(other.words, words)),
        );
        if (reporter) alreadyDone.push({ text: quote.text, source: reporter.name });
        else if (!isRepeat) kept.push({ quote, words, from: evidence });
      }
    }
    return kept.map(({ quote }) => ({ id: derivedId(`${name} ${oneLine(quote.text)}`), ...quote }));
  };
  const lists = Object.fromEntries(LISTS.map((name) => [name, list(name)])) as Record<ListName, Suggestion[]>;
  const goal = goalAmong(ordered);
  return maskDeep({
    goal: goal?.text ?? null,
    goalSource: goal?.source ?? null,
    ...lists,
    sources: [...new Set(ordered.filter((evidence) => evidence !== git).map(({ name }) => name))],
    older: [],
    alreadyDone,
    leftOut,
  });
}

/** A stated goal goes before a note's mere title. */
function goalAmong(ordered: Evidence[]): Quote | undefined {
  return (ordered.find(({ goal, isGoalGuessed }) => goal && !isGoalGuessed) ?? ordered.find(({ goal }) => goal))?.goal;
}
