/**
 * How much a passage is worth to someone who takes the work up: by who said it, how long ago, and where it stands in
 * its message. The weights only choose among quotes. They were set on published sessions; see docs/performance.md.
 */
import type { Passage } from '../../transcripts/conversation/passages';
import type { SummaryPart } from '../../transcripts/conversation/summary';

/** Where a message stands in the brief. `progress` is what the agent said on its way through the last turn. */
export type Place =
  'request' | 'progress' | 'reply' | 'postscript' | 'recap' | 'opening' | 'user' | 'agent' | SummaryPart;

export interface Message {
  place: Place;
  /** The agent's words that a request such as "yes" or "do c" answers. */
  answers?: string;
  /** The passage that has to be quoted before any other, which would mislead without it. */
  lead?: number;
  /** Once this many bytes of it are quoted, the rest is worth half as much. */
  appetite: number;
  passages: (Passage & { worth: number })[];
}

/** A factor for a passage that is quoted if there is any room at all. */
export const ESSENTIAL = 1000;
/** A message is worth half as much once this many requests have followed it. */
export const HALF_LIFE = { user: 25, agent: 4, finding: 8 };

const SHARES: Record<Place, { worth: number; appetite: number }> = {
  request: { worth: 9, appetite: 400 },
  reply: { worth: 5.5, appetite: 700 },
  progress: { worth: 5, appetite: 200 },
  postscript: { worth: 5, appetite: 200 },
  recap: { worth: 6, appetite: 300 },
  opening: { worth: 5, appetite: 150 },
  user: { worth: 7, appetite: 200 },
  agent: { worth: 3.5, appetite: 160 },
  intent: { worth: 6, appetite: 150 },
  current: { worth: 6, appetite: 150 },
  next: { worth: 8, appetite: 150 },
};
const KINDS: Record<Passage['kind'], number> = { prose: 1, heading: 1, row: 0.8, code: 0.6, error: 1 };
const STRESSED = 1.4;

export function weighed<P extends Passage>(
  place: Place,
  passages: P[],
  factor: (passage: P, index: number) => number,
): Message {
  const { worth, appetite } = SHARES[place];
  const worthOf = (each: P, index: number): number =>
    worth * KINDS[each.kind] * (each.isStressed ? STRESSED : 1) * factor(each, index);
  return { place, appetite, passages: passages.map((each, index) => ({ ...each, worth: worthOf(each, index) })) };
}

export function fading(age: number, halfLife: number): number {
  return 1 / (1 + age / halfLife);
}
