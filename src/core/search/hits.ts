import { oneLine, shorten } from '../base/text';
import type { Context } from '../operation';
import type { Corpus } from './index/corpus';
import { withCorpus } from './index/open';
import type { Filters, Hit, Kind, Neighbour, SearchEntry } from './model';
import { boostsFor, SUPERSEDED } from './ranking/boosts';
import { pickCandidates } from './ranking/candidates';
import { clausesFor } from './ranking/clauses';
import { type Ranked, rank } from './ranking/rank';
import { snippetOf } from './snippet';

export interface Question {
  query: string;
  limit: number;
  filters: Filters;
}

export interface Found {
  hits: Hit[];
  /** Why some files were not searched. */
  problems: string[];
}

type Chosen = Ranked & { entry: SearchEntry & { kind: Kind } };

const NEIGHBOUR_LENGTH = 200;
/** So many hits are looked at for how close their words stand, even if fewer are asked for. */
const MIN_POOL = 10;
const SPARE = 30;
const MAX_CANDIDATES = 2000;

export function findHits(question: Question, context: Context): Promise<Found> {
  return withCorpus(context.project, context, (corpus) => foundIn(corpus, question, context.now));
}

export function foundIn(corpus: Corpus, { query, limit, filters }: Question, now: Date): Found {
  const clauses = clausesFor(query, corpus);
  const boosts = boostsFor(query, corpus, now);
  const takesAnswers = query.split(/\s+/).length > 3 || /[?？]$/.test(query);
  const pool = Math.max(limit, MIN_POOL);
  let chosen: Chosen[] = [];
  // Copies and forgotten items drop out after ranking, so more candidates may be needed.
  for (let most = pool + SPARE; ; most *= 4) {
    const candidates = pickCandidates(corpus, clauses, { most, filters, boosts, takesAnswers });
    if (candidates.ids.length > 0) chosen = choose(corpus, rank(corpus, clauses, candidates, boosts.of), pool);
    if (chosen.length === pool || candidates.ids.length < most || most > MAX_CANDIDATES) break;
  }
  const weights = new Map(clauses.flatMap(({ terms, strength }) => terms.map((term) => [term, strength] as const)));
  const hits = chosen.map((each) => hitOf(corpus, each, weights)).sort((a, b) => b.score - a.score);
  return { hits: hits.slice(0, limit), problems: corpus.problems };
}

/** An item is shown once, however many copies of it there are, and shares its fate with them. */
function choose(corpus: Corpus, ranked: Ranked[], limit: number): Chosen[] {
  const chosen = new Map<string | number, Chosen>();
  let settled = 0;
  const inOrder = (a: Ranked, b: Ranked): number =>
    b.score - a.score || (corpus.minutes[b.id] as number) - (corpus.minutes[a.id] as number);
  for (const { id, score } of ranked.sort(inOrder)) {
    if (settled >= limit) break;
    const entry = corpus.entry(id);
    const { item, isCopy, text } = entry;
    if (item && isCopy && corpus.forgotten.has(item)) continue;
    if (entry.task && corpus.forgotten.has(entry.task)) continue;
    const isOutdated = Boolean(item && isCopy && corpus.superseded.has(item));
    // A session that was forked has its parent's turns, with their times.
    const turn = entry.session && `${entry.at} ${text}`;
    const key = item ? `${item} ${text.trim().slice(0, 8)}` : (turn ?? id);
    const twin = chosen.get(key);
    if (twin && (isCopy || !twin.entry.isCopy)) continue;
    if (isOutdated) entry.superseded = true;
    else if (!twin) settled++;
    chosen.set(key, { id, entry, score: isOutdated ? score * SUPERSEDED : score });
  }
  return [...chosen.values()].sort(inOrder).slice(0, limit);
}

function hitOf(corpus: Corpus, { id, entry, score }: Chosen, weights: ReadonlyMap<string, number>): Hit {
  const { kind, path, title, at, agent, branch, session, role, item, superseded } = entry;
  const { linesBefore, closeness, ...snippet } = snippetOf(entry.text, weights);
  const neighbour = (side: 'before' | 'after'): Neighbour | undefined => {
    const other = corpus.neighbour(id, side);
    const turn = other < 0 ? undefined : corpus.entry(other);
    return (
      turn?.role && {
        role: turn.role,
        line: turn.line,
        text: shorten(oneLine(turn.text.slice(0, 1000)), NEIGHBOUR_LENGTH),
      }
    );
  };
  const line = entry.line + (entry.keepsLines ? linesBefore : 0);
  const details = {
    at,
    agent,
    branch,
    session,
    role,
    id: item,
    superseded,
    before: neighbour('before'),
    after: neighbour('after'),
  };
  return {
    kind,
    path,
    line,
    title,
    ...snippet,
    score: Number(((score * (1 + closeness)) / 2).toPrecision(4)),
    ...details,
  };
}
