import { wordEnd, wordStart } from '../base/text';
import { eachWord } from './analysis/words';
import type { Hit } from './model';

export interface Snippet extends Pick<Hit, 'snippet' | 'highlights'> {
  /** How many lines of the text come before its first match. */
  linesBefore: number;
  /** The share of all that matches in the text which this one passage has, up to 1. */
  closeness: number;
}

interface Match {
  from: number;
  to: number;
  term: string;
  /** `from`, if a Chinese character were as wide as the letters that say as much. */
  place: number;
}

const LENGTH = 240;
const LEAD = 50;

/** The passage that has the most of the query, on one line. `weights` has the worth of each term. */
export function snippetOf(text: string, weights: ReadonlyMap<string, number>): Snippet {
  const matches: Match[] = [];
  let widening = 0;
  eachWord(text, ({ terms, type }, from, to) => {
    if (type === 'character') widening += 3;
    for (const term of terms) if (weights.has(term)) matches.push({ from, to, term, place: from + widening });
  });
  const { first, closeness } = bestPassage(matches, weights);
  const anchor = first?.from ?? Math.max(0, text.search(/\S/));
  const start = wordStart(text, Math.max(0, Math.min(anchor - LEAD, text.length - LENGTH)), anchor);
  const end = wordEnd(text, start + LENGTH);

  let snippet = text.slice(0, start).trim() ? '…' : '';
  const highlights: Hit['highlights'] = [];
  let done = start;
  const copyUpTo = (to: number): void => {
    const piece = text.slice(done, to).replace(/[\s\p{Cc}]+/gu, ' ');
    snippet += snippet.length > 1 || done > start ? piece : piece.trimStart();
    done = to;
  };
  for (const { from, to } of matches) {
    if (from < start || from >= end || to <= done) continue;
    if (from > done || highlights.length === 0) {
      copyUpTo(from);
      highlights.push([snippet.length, snippet.length]);
    }
    copyUpTo(to);
    (highlights.at(-1) as [number, number])[1] = snippet.length;
  }
  copyUpTo(Math.max(done, end));
  snippet = snippet.trimEnd() + (text.slice(done).trim() ? '…' : '');
  return { snippet, highlights, closeness, linesBefore: text.slice(0, anchor).split('\n').length - 1 };
}

function bestPassage(matches: Match[], weights: ReadonlyMap<string, number>): { first?: Match; closeness: number } {
  const inside = new Map<string, number>();
  let [start, worth, total] = [0, 0, 0];
  let best = { first: matches[0], worth };
  for (const { term, place } of matches) {
    if (!inside.has(term)) total += weights.get(term) ?? 0;
    if (!inside.get(term)) worth += weights.get(term) ?? 0;
    inside.set(term, (inside.get(term) ?? 0) + 1);
    for (let first = matches[start] as Match; place - first.place > LENGTH - LEAD; first = matches[++start] as Match) {
      inside.set(first.term, (inside.get(first.term) ?? 0) - 1);
      if (!inside.get(first.term)) worth -= weights.get(first.term) ?? 0;
    }
    if (worth > best.worth + 1e-9) best = { first: matches[start], worth };
  }
  return { first: best.first, closeness: total > 0 ? best.worth / total : 1 };
}
