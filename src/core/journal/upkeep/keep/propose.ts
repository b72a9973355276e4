/** Proposes topics from shared files, branches, terms and time. A person or an agent has the last word. */

import { posix } from 'node:path';
import { slug } from '../../../base/text';
import { singular, wordsIn } from '../../report/words';
import type { LoggedBranch } from '../branch-states';
import { firstSentence } from '../names';
import { cluster, rarityAmong, tally } from './cluster';
import { type Evidence, evidenceOf } from './evidence';
import type { PlannedGroup } from './plan';
import { referencesTo, type Stock } from './stock';

export interface ProposedGroup extends PlannedGroup {
  count: number;
  /** The rounds join a kept file that is there already. */
  isAddition: boolean;
  /** The times of its first and last round. */
  from: string;
  to: string;
  evidence: { branches: string[]; files: string[]; terms: string[] };
}

const SHOWN_CLUES = 4;
const MOST_WEIGHED = 10;

/** `reserved` are the repository's branches, whose names a topic must leave to their logs. */
export function propose(stock: Stock, logged: readonly LoggedBranch[], reserved: readonly string[]): ProposedGroup[] {
  const branches = new Map(logged.map(({ file, branch }) => [file, branch]));
  const rounds = stock.sources
    .flatMap((source) => source.rounds.filter(({ isUnfinished }) => !isUnfinished))
    .sort((a, b) => a.time - b.time)
    .map((round) => evidenceOf(round, branches));
  const rarity = rarityAmong(rounds);
  const files = [stock.current, ...stock.sources.map(({ name }) => name)];
  const taken = new Set([
    ...['archive', 'lessons', 'devlog', 'md'],
    ...files.map((name) => name.slice('devlog.'.length, -'.md'.length).toLowerCase()),
    ...reserved.map(slug),
  ]);
  const uses = new Map<string, number>();
  const freeName = (wanted: string): string => {
    let name = wanted;
    while (taken.has(name)) {
      uses.set(wanted, (uses.get(wanted) ?? 1) + 1);
      name = `${wanted}-${uses.get(wanted)}`;
    }
    taken.add(name);
    return name;
  };
  const groups = cluster(rounds, rarity);
  const areAllSingle = groups.every(({ length }) => length === 1);
  return groups.flatMap((group) => {
    const moving = group.filter(({ round }) => round.source.kind !== 'kept');
    const kept = group.map(({ round }) => round.source).find((source) => source.kind === 'kept');
    const standsAlone = ({ branch, files, hasDecided }: Evidence): boolean =>
      Boolean(kept || (stock.acrossAll && branch) || (areAllSingle && (files.length > 0 || hasDecided)));
    if (moving.length < 2 && !moving.some(standsAlone)) return [];
    const evidence = sharedBy(moving, rarity);
    return {
      name: kept?.topic ?? freeName(nameFor(evidence, stock.acrossAll, taken)),
      description: kept ? undefined : descriptionOf(moving),
      rounds: referencesTo(
        stock,
        moving.map(({ round }) => round),
      ),
      count: moving.length,
      isAddition: Boolean(kept),
      from: moving[0]?.round.at ?? '',
      to: moving.at(-1)?.round.at ?? '',
      evidence,
    };
  });
}

/** What a group's rounds have in common, the most telling first. */
function sharedBy(rounds: Evidence[], rarity: (clue: string) => number): ProposedGroup['evidence'] {
  const spellings = new Map(rounds.flatMap(({ terms }) => [...terms]));
  const spelled = (term: string): string => spellings.get(term) ?? term;
  const inPaths = new Set(rounds.flatMap(({ pathWords }) => pathWords));
  const weightOf = (term: string): number => rarity(term) * (inPaths.has(spelled(term)) ? 1.5 : 1);
  const [files, terms] = [rounds.map((each) => each.files), rounds.map((each) => each.terms.keys())];
  return {
    branches: [...new Set(rounds.flatMap(({ branch }) => branch ?? []))],
    files: strongest(files, rarity),
    terms: strongest(terms, weightOf).map(spelled),
  };
}

/** From the first summary that speaks of the topic, not of a chore that was done on the way. */
function descriptionOf(rounds: Evidence[]): string | undefined {
  const names = new Set(rounds.flatMap(({ pathWords }) => pathWords.map(singular)));
  const summaries = rounds.map(({ summary }) => summary).filter(Boolean);
  const sentences = summaries.slice(0, MOST_WEIGHED).map(firstSentence);
  return sentences.find((sentence) => wordsIn(sentence).some((word) => names.has(singular(word)))) ?? sentences[0];
}

function strongest(clues: Iterable<string>[], weightOf: (clue: string) => number): string[] {
  return [...tally(clues)]
    .map(([clue, times]) => ({ clue, weight: times ** 2 * weightOf(clue) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, SHOWN_CLUES)
    .map(({ clue }) => clue);
}

/** Someone chose the name of a branch, so it beats any other. */
function nameFor(
  { branches, files, terms }: ProposedGroup['evidence'],
  acrossAll: boolean,
  taken: Set<string>,
): string {
  const [branch] = acrossAll && branches.length === 1 ? branches : [];
  const ofBranch = branch && slug(posix.basename(branch));
  if (ofBranch) return taken.has(ofBranch) ? `${ofBranch}-log` : ofBranch;
  return slug(terms.slice(0, 2).join(' ') || posix.parse(files[0] ?? 'topic').name);
}
