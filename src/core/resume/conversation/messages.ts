/**
 * Says how much each passage of a conversation is worth to someone who takes the work up: by who said it, how long ago,
 * where it stands in its message, and whether it sounds like a rule or a cause. The weights only choose among quotes.
 */
import { oneLine, shorten } from '../../base/text';
import { isQuestion } from '../../notes/free-form/prose';
import { optionPicked } from '../../reconstruct/session/picks';
import { closingQuestion } from '../../reconstruct/session/replies';
import {
  type Exchange,
  exchangesOf,
  isTerse,
  openingOf,
  withoutFarewell,
} from '../../transcripts/conversation/exchanges';
import { type Passage, passagesOf } from '../../transcripts/conversation/passages';
import { readSummary, type SummaryPart } from '../../transcripts/conversation/summary';
import type { PastSession, Turn } from '../../transcripts/model';

/** Where a message stands in the brief. `progress` is what the agent said on its way through the last turn. */
export type Place = 'request' | 'progress' | 'reply' | 'recap' | 'opening' | 'user' | 'agent' | SummaryPart;

export interface Message {
  place: Place;
  /** The agent's words that a short request such as "yes" or "do c" answers. */
  answers?: string;
  /** Once this many bytes of it are quoted, the rest is worth half as much. */
  appetite: number;
  passages: (Passage & { worth: number })[];
}

const SHARES: Record<Place, { worth: number; appetite: number }> = {
  request: { worth: 9, appetite: 400 },
  reply: { worth: 7, appetite: 700 },
  progress: { worth: 4, appetite: 200 },
  recap: { worth: 6, appetite: 300 },
  opening: { worth: 5, appetite: 150 },
  user: { worth: 5, appetite: 200 },
  agent: { worth: 3.5, appetite: 120 },
  intent: { worth: 6, appetite: 150 },
  current: { worth: 6, appetite: 150 },
  next: { worth: 8, appetite: 150 },
};
const KINDS: Record<Passage['kind'], number> = { prose: 1, heading: 1, row: 0.8, code: 0.6, error: 1 };
/** A message is worth half as much once this many requests have followed it. */
const HALF_LIFE = { user: 25, agent: 3, finding: 8 };
/** Quoted if there is any room at all. */
const ESSENTIAL = 1000;
/** A longer request is mostly something pasted: a review, a specification, a log. */
const MOST_TYPED = 1200;
const WHOLE_BYTES = 240;
const REPLIES_READ = 25;
const REQUESTS_READ = 150;

const RULE =
  /\b(?:do not|don'?t|dont|never|always|must|should|instead|rather|not|no|only|keep|wrong|rule|goal|prefer|later|from now on)\b|不要|不[准许許得能用是]|[别別]|禁止|必[须須]|就行|ない[でよ]|禁止|必ず|ルール|べき|ではなく/i;
const FINDING =
  /\b(?:because|cause[sd]?|found|the (?:issue|problem|bug|fix)|instead|rather than|revert\w*|n't (?:work|help|fix)|(?:does|did|is|can) ?not|won't|wouldn't|conflicts?|recommend|decided|agreed|better|fail\w*)\b|原因|因[为為]|[问問][题題]|改[为為用]|ため|問題|原因/i;
/** What the agent is about to do or offers to do. In an earlier turn, it has been overtaken. */
const ANNOUNCEMENT =
  /^(?:(?:now|next|first|then),? )?(?:let(?: me|'s)|i['’](?:ll|m \w+ing|m going)|i (?:will|need)|if you(?:'d)? (?:want|like))\b|^now \w+ (?!is|are)|\bnext(?: steps?)?\b.{0,8}[:：]|\bnext step|下一步|次のステップ/i;
const POINTS_BACK = /\b(?:add|make|save|remember|record) (?:this|that|it)\b|これ[はをも]|把[这這]/i;

/** In time order. The last of the `sessions` is the one at hand, and those before it led up to it. */
export function messagesOf(sessions: PastSession[]): { messages: Message[]; question?: string } {
  const all = sessions.flatMap(exchangesOf);
  const latest = sessions.at(-1);
  const exchanges = withoutFarewell(all);
  const isFinished = exchanges !== all || !latest?.halt;
  // A journal that is read from its end does not show how a long session began.
  const opening = sessions[0]?.startedAt ? openingOf(exchanges) : undefined;
  const question = isFinished ? closingQuestion(exchanges.at(-1)?.said.at(-1)?.text ?? '') : undefined;
  const messages = exchanges.flatMap((exchange, index): Message[] => {
    const age = exchanges.length - 1 - index;
    if (age > REQUESTS_READ && exchange !== opening) return [];
    const place = age === 0 ? 'request' : exchange === opening ? 'opening' : 'user';
    const request = requestMessage(place, exchange, exchanges[index - 1], age);
    if (age === 0) return [request, ...lastTurn(exchange.said, isFinished, question)];
    return age > REPLIES_READ ? [request] : [request, earlierTurn(exchange.said, age)];
  });
  return { messages: [...messages, ...clientsOwn(sessions, exchanges)], question };
}

function weighed(place: Place, passages: Passage[], factor: (passage: Passage, index: number) => number): Message {
  const { worth, appetite } = SHARES[place];
  return {
    place,
    appetite,
    passages: passages.map((each, index) => ({
      ...each,
      worth: worth * KINDS[each.kind] * (each.isStressed ? 1.4 : 1) * factor(each, index),
    })),
  };
}

const fading = (age: number, halfLife: number): number => 1 / (1 + age / halfLife);
const saysMuch = ({ text }: Passage): boolean => Buffer.byteLength(text) > 40;
const spoken = (turn: Turn | undefined): Passage[] => passagesOf(turn?.text ?? '', { isTyped: false });

function requestMessage(place: Place, { request }: Exchange, before: Exchange | undefined, age: number): Message {
  // The question of a ticked answer is the agent's, and no part of what the user said.
  const [, asked, picked] = (request.role === 'answer' && /^(.*)\s→ (.*)$/s.exec(request.text)) || [];
  const text = picked ?? request.text;
  const passages = wholeIfShort(passagesOf(text, { isTyped: true }));
  const question = asked && passagesOf(asked, { isTyped: true }).findLast((each) => isQuestion(each.text))?.text;
  const answers = asked
    ? (question ?? shorten(oneLine(asked), 160))
    : before && age <= REPLIES_READ
      ? referentOf(request, before)
      : undefined;
  const isBareCommand = request.role === 'command' || /^\/\S+$/.test(text);
  const isPasted = text.length > MOST_TYPED;
  const message = weighed(place, passages, ({ text: words, kind }, index) => {
    const isEdge = index === 0 || index === passages.length - 1;
    if (place === 'request' && (isEdge || kind === 'error')) return ESSENTIAL;
    if (place === 'opening' && index === 0) return ESSENTIAL;
    // It is quoted only to show what a reply was about.
    if (isBareCommand) return Number.MIN_VALUE;
    const standing = kind === 'heading' ? 2.5 : RULE.test(words) && !isPasted ? 1.7 : 1;
    if (place === 'request') return standing;
    // An error that was reported earlier is likely to be mended.
    const share = kind === 'error' || (isPasted && index > 0) ? 0.35 : 1;
    const weight = isQuestion(words) && text.length < 80 ? 0.7 : 1;
    return standing * share * weight * (place === 'opening' ? 1 : fading(age, HALF_LIFE.user));
  });
  return { ...message, answers };
}

/** A few typed sentences belong together. */
function wholeIfShort(passages: Passage[]): Passage[] {
  const text = passages.map((each) => each.text).join(' ');
  const isShort = Buffer.byteLength(text) <= WHOLE_BYTES && passages.every(({ kind }) => kind === 'prose');
  return isShort && passages.length > 1 ? [{ kind: 'prose', text }] : passages;
}

/** The option that was picked, else the question that was put, else the agent's first or last word on it. */
function referentOf(request: Turn, before: Exchange): string | undefined {
  const offer = before.said.at(-1);
  if (!offer || request.role !== 'prompt' || request.text.startsWith('/')) return undefined;
  const option = optionPicked(offer.text, request.text);
  if (option) return option;
  if (request.text.length < 120 && POINTS_BACK.test(request.text)) return spoken(offer).find(saysMuch)?.text;
  if (!isTerse(request) || isQuestion(request.text)) return undefined;
  return closingQuestion(offer.text) ?? spoken(offer).findLast(({ text }) => PROPOSAL.test(text))?.text;
}

const PROPOSAL =
  /\b(?:i(?:'d| would)? (?:suggest|recommend|propose|can)|we (?:could|should))\b|建[议議]|おすすめ|提案/i;

function lastTurn(said: Turn[], isFinished: boolean, question: string | undefined): Message[] {
  const onTheWay = isFinished ? said.slice(0, -1) : said;
  const remarks = onTheWay
    .slice(-40)
    .flatMap((turn, index, all) => spoken(turn).map((each) => ({ ...each, age: all.length - 1 - index })));
  const progress = weighed('progress', remarks, ({ text, under = '' }, index) => {
    if (!isFinished && index === remarks.length - 1) return ESSENTIAL;
    const telling = FINDING.test(`${under} ${text}`) ? 1.8 : ANNOUNCEMENT.test(text) ? 0.5 : 1;
    return telling * (isFinished ? 0.6 : 0.8 + 1.5 * fading(remarks[index]?.age ?? 0, 1));
  });
  const answer = spoken(isFinished ? said.at(-1) : undefined).filter(({ text }) => text !== question);
  const lead = Math.max(0, answer.slice(0, 3).findIndex(saysMuch));
  const reply = weighed('reply', answer, ({ text }, index) => {
    if (index <= lead) return ESSENTIAL;
    // A question is about what comes just before it.
    return (FINDING.test(text) ? 1.5 : 1) * (index >= answer.length - (question ? 4 : 2) ? 1.5 : 1);
  });
  return [progress, reply];
}

function earlierTurn(said: Turn[], age: number): Message {
  const findings = said
    .slice(-8, -1)
    .flatMap(spoken)
    .filter(({ text }) => FINDING.test(text));
  const passages = [...findings, ...spoken(said.at(-1))];
  return weighed('agent', passages, ({ text, kind, under = '' }, index) => {
    if (
      ANNOUNCEMENT.test(text) ||
      ANNOUNCEMENT.test(under) ||
      isQuestion(text) ||
      /[:：]$|\blet me\b/i.test(text) ||
      (kind === 'heading' && !FINDING.test(text))
    )
      return 0;
    if (kind === 'code' && age > 1) return 0;
    // Agents put their verdict first.
    const lead = index < findings.length ? 1 : 0.8 + 1.4 * fading(index - findings.length, 1);
    const lasting = FINDING.test(text) ? 1.3 * fading(age, HALF_LIFE.finding) : fading(age, HALF_LIFE.agent);
    // A short list item means little without its list.
    return lasting * lead * (saysMuch({ text, kind }) ? 1 : 0.5);
  });
}

/** The last summary at a compaction, and a recap of the last turn for someone who was away. */
function clientsOwn(sessions: PastSession[], exchanges: Exchange[]): Message[] {
  const turns = sessions.flatMap((session) => session.turns);
  const requestsAfter = (turn: Turn): number => {
    const later = new Set(turns.slice(turns.lastIndexOf(turn)));
    return exchanges.filter(({ request }) => later.has(request)).length;
  };
  const [summary, recap] = ['compaction', 'away'].map((role) => turns.findLast((turn) => turn.role === role));
  const age = summary ? requestsAfter(summary) : 0;
  const parts = Object.entries(summary ? readSummary(summary.text) : {}) as [SummaryPart, string][];
  return [
    ...parts.map(([place, text]) =>
      weighed(place, passagesOf(text, { isTyped: false }), (_passage, index) => {
        if (place !== 'intent' && age > 2) return 0;
        return index === 0 ? ESSENTIAL : fading(age, HALF_LIFE.agent);
      }),
    ),
    weighed('recap', recap && recap === turns.findLast(({ role }) => role !== 'command') ? spoken(recap) : [], () => 1),
  ];
}
