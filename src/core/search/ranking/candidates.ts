/** Picks the few entries that are worth ranking, by a rough score in one pass over the postings. */
import { MINUTE } from '../../base/time';
import type { Corpus } from '../index/corpus';
import { FLAGS, IN_HEADING } from '../index/segment';
import type { Filters } from '../model';
import type { Boosts } from './boosts';
import type { Clause } from './clauses';

export interface Candidates {
  ids: number[];
  /** For each clause: in how many turns of each source it is. */
  inSource: Uint32Array[];
}

/**
 * What a term is worth by its byte in `Clause.counts`. Rough scores are whole numbers, as code that V8 has not yet
 * optimised allocates every fraction.
 */
const WORTH = Uint8Array.from({ length: 256 }, (_, byte) => {
  const times = byte % IN_HEADING;
  return 64 * ((2.2 * times) / (1.2 + times) + (byte >= IN_HEADING ? 0.5 : 0));
});

/** Makes up for the neighbours that an entry lacks if it stands by itself. */
const ALONE = 1.5;

export interface Choice {
  most: number;
  filters: Filters;
  boosts: Boosts;
  /** A turn may be found by the words of the one that it answers. */
  takesAnswers: boolean;
}

export function pickCandidates(corpus: Corpus, clauses: Clause[], choice: Choice): Candidates {
  const { size, sourceOf, flags, minutes } = corpus;
  const own = new Int32Array(size);
  for (const clause of clauses) if (!clause.isWeak) addClause(clause, own);
  const isHit = own.slice();
  for (const clause of clauses) if (clause.isWeak) addClause(clause, own);
  const ofSource = new Int32Array(corpus.stored.sources.length + 1);
  const hasTurns = corpus.segments.some(({ segment }) => segment.info.kind === 'session');
  const inSource = hasTurns ? clauses.map((clause) => countTurns(corpus, clause, ofSource)) : [];

  const { most, boosts, takesAnswers, filters } = choice;
  const since = (filters.since ?? 0) / MINUTE;
  const until = (filters.until ?? Infinity) / MINUTE;
  const earliest = filters.until === undefined ? since : Math.max(1, since);
  const best: { id: number; score: number }[] = [];
  let floor = 0;
  for (const { segment, base } of corpus.segments) {
    if (filters.kinds && !filters.kinds.includes(segment.info.kind)) continue;
    const facets = segment.column('facet');
    const passes = segment.root.facets.map(
      ([agent, branch]) => (filters.agent ?? agent) === agent && (filters.branch ?? branch) === branch,
    );
    const end = base + segment.info.count;
    const isTalk = segment.info.kind === 'session';
    const next = (from: number): number =>
      isTalk ? from : firstAbove(own, from, end, ((0.999999 * floor) / ALONE / boosts.most) | 0);
    for (let id = next(base); id < end; id = next(id + 1)) {
      const isTurn = (flags[id] as number) & FLAGS.shortTurn;
      // The ids beside a turn are nearly always its neighbours, which is good enough here.
      if (!isHit[id] && !(takesAnswers && isTurn && isHit[id - 1] && sourceOf[id - 1] === sourceOf[id])) continue;
      const minute = minutes[id] as number;
      if (minute < earliest || minute >= until || !passes[facets[id - base] as number]) continue;
      const words = isTurn
        ? (own[id] as number) +
          0.5 * (own[id - 1] ?? 0) +
          0.3 * (own[id + 1] ?? 0) +
          0.3 * (ofSource[sourceOf[id] as number] as number)
        : ALONE * (own[id] as number);
      // Of equals, the newest.
      const score = words * boosts.of(id) + minute * 1e-11;
      if (score <= floor) continue;
      best.push({ id, score });
      if (best.length >= 2 * most) floor = keepBest(best, most);
    }
  }
  keepBest(best, most);
  return { ids: best.map(({ id }) => id), inSource };
}

/** The loop that nearly every entry goes through, kept small so that it is compiled early. */
function firstAbove(scores: Int32Array, from: number, end: number, least: number): number {
  let id = from;
  while (id < end && (scores[id] as number) <= least) id++;
  return id;
}

function wholeStrength({ strength }: Clause): number {
  return Math.ceil(strength * 1024) | 0;
}

function addClause(clause: Clause, own: Int32Array): void {
  const { ids, counts } = clause;
  const strength = wholeStrength(clause);
  for (let at = 0, { length } = ids; at < length; at++) {
    const id = ids[at] as number;
    (own[id] as number) += strength * (WORTH[counts[id] as number] as number);
  }
}

/** By source. What they are worth is added to `ofSource`. */
function countTurns({ sourceOf, flags }: Corpus, clause: Clause, ofSource: Int32Array): Uint32Array {
  const { ids } = clause;
  const { turn } = FLAGS;
  const turns = new Uint32Array(ofSource.length);
  for (let at = 0, { length } = ids; at < length; at++) {
    const id = ids[at] as number;
    if ((flags[id] as number) & turn) (turns[sourceOf[id] as number] as number)++;
  }
  const strength = wholeStrength(clause);
  for (let source = 0; source < turns.length; source++) {
    (ofSource[source] as number) += strength * (WORTH[Math.min(turns[source] as number, 8)] as number);
  }
  return turns;
}

/** Returns the lowest score that was kept. */
function keepBest(best: { score: number }[], most: number): number {
  best.sort((a, b) => b.score - a.score).splice(most);
  return best.at(-1)?.score ?? 0;
}
