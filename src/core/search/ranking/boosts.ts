/** What speaks for or against an entry, apart from its words. */
import { DAY, MINUTE } from '../../base/time';
import { CUES, cuesAsked } from '../analysis/cues';
import { periodIn } from '../analysis/periods';
import type { Corpus } from '../index/corpus';
import { FLAGS } from '../index/segment';

export const SUPERSEDED = 0.3;
const COPY = 0.7;
const IN_PERIOD = 2;
const GIVES_TIME = 1.5;
const GIVES_REASON = 1.15;
const ONLY_ASKS = 0.9;

export interface Boosts {
  of(id: number): number;
  /** No factor is larger. */
  most: number;
}

/** lunr sees only the terms that match, so it cannot discount for length itself. */
export function lengthBoost({ lengths, averageLength }: Corpus, id: number): number {
  const ratio = Math.max(1, lengths[id] as number) / averageLength;
  return ratio > 1 ? 1 / (0.6 + 0.4 * Math.sqrt(ratio)) : 1;
}

export function boostsFor(query: string, corpus: Corpus, now: Date): Boosts {
  const { flags, minutes } = corpus;
  const asked = cuesAsked(query);
  const period = periodIn(query, now);
  // People also tell of a day on the days after it.
  const [from, to] = period ? [period.from / MINUTE, (period.to + 3 * DAY) / MINUTE] : [0, 0];
  const of = (id: number): number => {
    const bits = flags[id] as number;
    const minute = minutes[id] as number;
    let boost = lengthBoost(corpus, id);
    if (bits & asked & CUES.time) boost *= GIVES_TIME;
    if (bits & asked & CUES.reason) boost *= GIVES_REASON;
    if (bits & CUES.question && bits & FLAGS.turn) boost *= ONLY_ASKS;
    if (bits & FLAGS.superseded) boost *= SUPERSEDED;
    if (bits & FLAGS.copy) boost *= COPY;
    return minute >= from && minute < to ? boost * IN_PERIOD : boost;
  };
  return { of, most: (asked ? GIVES_TIME * GIVES_REASON : 1) * (period ? IN_PERIOD : 1) };
}
