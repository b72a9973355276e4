/** What a query asks for, and which entries have it. Any text is a query: nothing in it is syntax. */
import { stem } from '../analysis/english';
import { type Word, wordsIn } from '../analysis/words';
import type { Corpus } from '../index/corpus';
import { IN_HEADING } from '../index/segment';

interface Wish {
  terms: string[];
  /** It takes all of the terms, not one of them. */
  needsAll?: boolean;
  weight: number;
  /** It adds to a hit's score, but makes no hit by itself. */
  isWeak?: boolean;
  /** It does not count in an entry that has this term. */
  unless?: string;
}

export interface Clause extends Wish {
  name: string;
  /** For each id: how often the entry has it, and `IN_HEADING`. */
  counts: Uint8Array;
  /** The entries that have it. */
  ids: Uint32Array;
  /** `weight`, times how rare it is. */
  strength: number;
}

/** A longer query, such as a pasted stack trace, is searched by its start. */
const MAX_WISHES = 120;
const MAX_COMPLETIONS = 30;
const MAX_RESPELLED = 3;
/** Chinese question words. Texts seldom have them, so they would pass for rare and telling. */
const ASKING =
  /[為为]?[什甚][麼么](?:時候|时候)?|[為为如]何|怎[麼么樣样]|[請请][問问]|哪[一個个些裡里種种位]*|多少|[點点]解|[嗎吗呢](?=[?？]|$)/g;

export function rarity(holders: number, total: number): number {
  return Math.log(1 + Math.abs((total - holders + 0.5) / (holders + 0.5)));
}

export function clausesFor(query: string, corpus: Corpus): Clause[] {
  const words = wordsIn(query.slice(0, 5000).replace(ASKING, ' ').trim() || query);
  const asTyped = clausesOf(wishesOf(words, corpus), corpus);
  const known = new Set(asTyped.flatMap(({ terms, unless }) => unless ?? terms));
  const unknown = words.filter(({ term, type }) => type === 'word' && !known.has(term)).slice(0, MAX_RESPELLED);
  const respelled = clausesOf(
    unknown.map((word) => withLettersSwapped(word, corpus)),
    corpus,
  );
  return [...asTyped, ...respelled];
}

/** The commonest slip of the fingers. Any other change of one letter too often makes a different name. */
function withLettersSwapped({ spelling }: Word, corpus: Corpus): Wish {
  const letters = /^[a-z]{5,20}$/.test(spelling) ? [...spelling.slice(1)] : [];
  const swapped = letters.map((letter, at) => spelling.slice(0, at) + letter + spelling[at] + spelling.slice(at + 2));
  return {
    terms: wordsIn(swapped.join(' ')).flatMap((word) => [word.term, ...completionsOf(word, corpus)]),
    weight: 1,
  };
}

function clausesOf(wishes: Wish[], corpus: Corpus): Clause[] {
  const clauses = new Map<string, Clause>();
  for (const wish of wishes) {
    const name = wish.terms.join(wish.needsAll ? '&' : '|');
    const twin = clauses.get(name);
    if (twin) Object.assign(twin, { isWeak: twin.isWeak && wish.isWeak });
    if (wish.terms.length === 0 || (twin && twin.weight >= wish.weight) || clauses.size >= MAX_WISHES) continue;
    const exact = clauses.get(wish.unless ?? '');
    const { counts, ids } = holdersOf(wish, corpus, exact);
    const holders = ids.length + (exact?.ids.length ?? 0);
    clauses.set(name, { ...wish, name, counts, ids, strength: wish.weight * rarity(holders, corpus.liveCount) });
  }
  return [...clauses.values()].filter(({ ids }) => ids.length > 0);
}

function wishesOf(all: Word[], corpus: Corpus): Wish[] {
  const meaningful = all.filter(({ type }) => type !== 'stop');
  const words = (meaningful.length > 0 ? meaningful : all).slice(0, 4 * MAX_WISHES);
  return words.flatMap((word, at): Wish[] => {
    const { term, spelling, type, names, pieces } = word;
    if (type === 'pair') return [{ terms: [term], weight: 1 }];
    if (type === 'character') {
      // A pair comes just before its second character, and just after its first.
      const isAlone = words[at - 1]?.type !== 'pair' && words[at + 1]?.type !== 'pair';
      return [{ terms: [term], weight: isAlone ? 1 : 0.6, isWeak: !isAlone && words.length < 5 }];
    }
    const canGrow = spelling.length >= (word === all.at(-1) ? 2 : 4) && !/^\d+$/.test(spelling) && at < 12;
    const parts = pieces.filter((piece) => piece.type !== 'stop').map((piece) => piece.term);
    return [
      { terms: [term], weight: pieces.length > 0 ? 1.5 : 1 },
      { terms: canGrow ? [...completionsOf(word, corpus), ...shortFormsOf(word)] : [], weight: 0.4, unless: term },
      { terms: [...new Set(pieces.map((piece) => piece.term))], needsAll: true, weight: 0.5 },
      ...names.map((name) => ({ terms: [name], weight: 0.4 })),
      ...parts.map((part) => ({ terms: [part], weight: 0.25, isWeak: true })),
    ];
  });
}

/** The shortest terms whose spelling starts with the word. */
function completionsOf({ spelling, term }: Word, { segments }: Corpus): string[] {
  const found = new Set(segments.flatMap(({ segment }) => segment.startingWith(spelling, 200)));
  const shortest = [...found].sort((a, b) => a.length - b.length || (a < b ? -1 : 1)).slice(0, MAX_COMPLETIONS);
  const terms = shortest.flatMap((each) => (each === spelling || each === term ? [] : [each, stem(each)]));
  return [...new Set(terms)].filter((each) => each !== term);
}

/** A long name without its last letters: `postgres` for `postgresql`, and `mongo` for `mongodb`. */
function shortFormsOf({ spelling, term }: Word): string[] {
  // A word that the stemmer has shortened is ordinary English, whose start is another word.
  if (term !== spelling || !/^[a-z]{7,}$/.test(spelling)) return [];
  return [2, 3].flatMap((cut) => (spelling.length - cut >= 5 ? stem(spelling.slice(0, -cut)) : []));
}

function holdersOf({ terms, needsAll }: Wish, corpus: Corpus, exact?: Clause): Pick<Clause, 'counts' | 'ids'> {
  if (needsAll) {
    const each = terms.map((term) => holdersOf({ terms: [term], weight: 1 }, corpus));
    const counts = new Uint8Array(corpus.size);
    const ids = each[0]?.ids.filter((id) => each.every((holders) => holders.counts[id])) ?? new Uint32Array();
    for (const id of ids) counts[id] = 1;
    return { counts, ids };
  }
  const lists = corpus.segments.flatMap(({ segment, base }) =>
    terms.map((term) => ({ base, postings: segment.postings(term) })),
  );
  const counts = new Uint8Array(corpus.size);
  const ids = new Uint32Array(lists.reduce((sum, { postings }) => sum + postings.length, 0));
  const { sourceOf } = corpus;
  const taken = exact?.counts ?? counts;
  let found = 0;
  for (const { base, postings } of lists) {
    for (let at = 0, { length } = postings; at < length; at++) {
      const posting = postings[at] as number;
      const id = base + (posting >> 8);
      if (sourceOf[id] === 0 || counts[id] !== 0 || taken[id] !== 0) continue;
      counts[id] = posting;
      ids[found++] = id;
    }
  }
  return { counts, ids: ids.subarray(0, found) };
}

export function timesIn({ counts }: Clause, id: number): number {
  return (counts[id] ?? 0) % IN_HEADING;
}

export function isInHeading({ counts }: Clause, id: number): boolean {
  return (counts[id] ?? 0) >= IN_HEADING;
}
