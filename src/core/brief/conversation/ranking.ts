/**
 * Puts a conversation's passages in the order in which a brief should quote them. The next one is always that which
 * tells the most that is new for its bytes, so a brief of any size takes the start of the list, and says nothing twice.
 */

import { memoized } from '../../base/memoized';
import { type Term, termsOf } from '../../text/words';
import type { Quote, Ranking } from './excerpt';
import { ESSENTIAL, type Message } from './worth';

/** What a label or a gap costs beside a passage. */
const OVERHEAD = 14;
/** Below 1, a whole sentence beats a fragment that is as dense. */
const LENGTH_COST = 0.7;
/** A passage with a smaller share of new words only repeats. */
const LEAST_NEWS = 0.3;
const LEAST_VALUE = 0.06;
const USUAL_DENSITY = 0.2;
const MOST_BYTES = 9500;

interface Candidate extends Quote {
  worth: number;
  terms: Term[];
  amount: number;
  bytes: number;
  value: number;
}

/** `known` is what the brief tells in other sections. */
export function rank(messages: Message[], known: string): Ranking {
  const candidates = messages.flatMap(({ passages, answers = '' }, message) =>
    passages.flatMap(({ text, worth, isRest, followsGap }, index): Candidate | [] => {
      if (worth <= 0) return [];
      const whole = index === 0 ? `${text} ${answers}` : text;
      const { terms, amount } = termsOf(whole);
      const goesOn = passages[index + 1]?.isRest || undefined;
      const bytes = Buffer.byteLength(whole);
      const joints = { isRest: isRest || undefined, followsGap: followsGap || undefined, goesOn };
      return { message, index, text, ...joints, worth, terms, amount, bytes, value: 0 };
    }),
  );
  const told = new Set(termsOf(known).terms.map(({ key }) => key));
  const spread = spreadOf(candidates);
  const quoted = messages.map(() => 0);
  const appraise = ({ message, worth, terms, amount, bytes }: Candidate): number => {
    if (worth >= ESSENTIAL) return worth;
    const news = terms.reduce((sum, { key, weight }) => (told.has(key) ? sum : sum + weight), 0);
    if (news < amount * LEAST_NEWS) return 0;
    let value = terms.reduce((sum, { key, weight }) => sum + weight * (told.has(key) ? 0.25 : 1) * spread(key), 0);
    const { place, appetite = 1 } = messages[message] ?? {};
    // People ask in everyday words, which tell no less than an agent's identifiers.
    if (place === 'user') value = (value + bytes * USUAL_DENSITY * (news / (amount || 1))) / 2;
    const fill = (quoted[message] ?? 0) / appetite;
    const satiety = 1 + fill + (place === 'agent' ? fill ** 2 / 2 : 0);
    return (worth * value) / (bytes + OVERHEAD) ** LENGTH_COST / satiety;
  };
  for (const candidate of candidates) candidate.value = appraise(candidate);
  // The best is last. Values only fall, so one that is still the best when it is worked out again is the next.
  const queue = candidates.toSorted((a, b) => a.value - b.value);
  const quotes: Quote[] = [];
  const leads = new Map(
    candidates
      .filter(({ message, index }) => index === (messages[message]?.lead ?? 0))
      .map((each) => [each.message, each]),
  );
  let bytes = 0;
  const take = (candidate: Candidate | undefined): void => {
    if (!candidate?.worth) return;
    const { message, index, text, isRest, followsGap, goesOn } = candidate;
    quotes.push({ message, index, text, isRest, followsGap, goesOn });
    for (const { key } of candidate.terms) told.add(key);
    quoted[message] = (quoted[message] ?? 0) + candidate.bytes;
    bytes += candidate.bytes;
    candidate.worth = 0;
  };
  for (let best = queue.pop(); best && bytes < MOST_BYTES; best = queue.pop()) {
    const value = appraise(best);
    if (value < LEAST_VALUE) continue;
    if (value < (queue.at(-1)?.value ?? 0)) {
      queue.splice(placeFor(queue, value), 0, Object.assign(best, { value }));
      continue;
    }
    const { place, lead } = messages[best.message] ?? {};
    // An agent's words would pass for the answer to another request.
    if (place === 'agent' && !quoted[best.message - 1]) take(leads.get(best.message - 1));
    if (lead !== undefined) take(leads.get(best.message));
    take(best);
  }
  return {
    messages: messages.map(({ place, answers, passages }) => ({
      place,
      answers,
      length: passages.length + (passages.at(-1)?.precedesGap ? 1 : 0),
    })),
    quotes,
  };
}

/** A word that several messages have is what the work is about. */
function spreadOf(candidates: Candidate[]): (term: string) => number {
  const messagesWith = memoized(() => new Set<number>());
  for (const { message, terms } of candidates) for (const { key } of terms) messagesWith(key).add(message);
  return (term) => 1 + 0.3 * Math.min(3, messagesWith(term).size - 1);
}

function placeFor(queue: Candidate[], value: number): number {
  let [from, to] = [0, queue.length];
  while (from < to) {
    const middle = (from + to) >> 1;
    if ((queue[middle]?.value ?? 0) < value) from = middle + 1;
    else to = middle;
  }
  return from;
}
