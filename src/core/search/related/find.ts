/** Sessions are ranked as wholes, from the postings alone. Hits with their snippets would take longer than the brief. */
import type { Project } from '../../base/project/project';
import { wordsIn } from '../analysis/words';
import type { Corpus } from '../index/corpus';
import { withCorpus } from '../index/open';
import { lengthBoost } from '../ranking/boosts';
import { rarity } from '../ranking/clauses';
import type { RelatedSession } from './cache';

/** More than a brief shows, as it leaves out the sessions that it quotes. */
const MOST = 7;
const MOST_TERMS = 40;

interface Match {
  best: number;
  bestScore: number;
  /** The rarity of all the topic's terms that it has, in any turn. */
  coverage: number;
  terms: number;
  lastTerm: number;
}

/** By their best turn, and by how much of the topic they cover. One shared word does not make a session related. */
export function findRelated(project: Project, topic: string, signal: AbortSignal): Promise<RelatedSession[]> {
  const telling = wordsIn(topic).flatMap(({ type, terms }) => (type === 'word' || type === 'pair' ? terms : []));
  const terms = [...new Set(telling)].slice(0, MOST_TERMS);
  return withCorpus(project, { signal, onlySessions: true }, (corpus) =>
    matchesOf(corpus, terms)
      .filter((match) => match.terms >= Math.min(2, terms.length / 3))
      .sort((a, b) => scoreOf(b) - scoreOf(a) || (corpus.minutes[b.best] ?? 0) - (corpus.minutes[a.best] ?? 0))
      .slice(0, MOST)
      .map(({ best }) => {
        const { agent, session = '', title, at } = corpus.entry(best);
        return { agent, id: session, title, at };
      }),
  );
}

function scoreOf({ bestScore, coverage }: Match): number {
  return bestScore + coverage / 2;
}

function matchesOf(corpus: Corpus, terms: string[]): Match[] {
  const segments = corpus.segments.filter(({ segment }) => segment.info.kind === 'session');
  const total = segments.reduce((sum, { segment }) => sum + segment.info.count, 0);
  const scores = new Float64Array(corpus.size);
  const bySource = new Map<number, Match>();
  for (const [number, term] of terms.entries()) {
    const lists = segments.map(({ segment, base }) => ({ base, postings: segment.postings(term) }));
    const worth = rarity(
      lists.reduce((sum, { postings }) => sum + postings.length, 0),
      total,
    );
    for (const { base, postings } of lists) {
      for (let at = 0; at < postings.length; at++) {
        const id = base + ((postings[at] as number) >> 8);
        const source = corpus.sourceOf[id];
        if (!source) continue;
        const match = bySource.get(source) ?? { best: id, bestScore: 0, coverage: 0, terms: 0, lastTerm: -1 };
        if (match.lastTerm !== number) {
          bySource.set(source, match);
          Object.assign(match, { lastTerm: number, terms: match.terms + 1, coverage: match.coverage + worth });
        }
        const score = (scores[id] as number) + worth * lengthBoost(corpus, id);
        scores[id] = score;
        if (score < match.bestScore) continue;
        match.best = id;
        match.bestScore = score;
      }
    }
  }
  return [...bySource.values()];
}
