/** The sessions that make up the work, as messages whose passages each have a worth. */

import { closingQuestion } from '../../text/prose';
import { type Exchange, exchangesOf, openingOf, withoutFarewell } from '../../transcripts/conversation/exchanges';
import { readSummary, type SummaryPart } from '../../transcripts/conversation/summary';
import type { PastSession } from '../../transcripts/model';
import { earlierTurn, lastTurn, postscript, spoken } from './replies';
import { requestMessage } from './requests';
import { ESSENTIAL, fading, HALF_LIFE, type Message, weighed } from './worth';

const REPLIES_READ = 16;
const REQUESTS_READ = 70;
/** After more requests than this, a summary's current work and next step are overtaken. */
const SUMMARY_LASTS = 2;

/** In time order. The last of the `sessions` is the one at hand, and those before it led up to it. */
export function messagesOf(sessions: PastSession[]): { messages: Message[]; question?: string } {
  const all = sessions.flatMap(exchangesOf);
  const exchanges = withoutFarewell(all);
  const isFinished = exchanges !== all || !sessions.at(-1)?.halt;
  // A journal that is read from its end does not show how a long session began.
  const opening = sessions[0]?.startedAt ? openingOf(exchanges) : undefined;
  const said = exchanges.at(-1)?.said ?? [];
  // A remark on a background task's notice neither replaces the reply nor answers its question.
  const end = isFinished ? said.findLastIndex(({ isPostscript }) => !isPostscript) + 1 || said.length : said.length;
  const closing = isFinished ? said.slice(end - 1) : [];
  const question = closing.map(({ text }) => closingQuestion(text, { isBesideReply: true })).findLast(Boolean);
  const messages = exchanges.flatMap((exchange, index): Message[] => {
    const age = exchanges.length - 1 - index;
    if (age > REQUESTS_READ && exchange !== opening) return [];
    const place = age === 0 ? 'request' : exchange === opening ? 'opening' : 'user';
    const offer = age > REPLIES_READ ? undefined : exchanges[index - 1]?.said.at(-1);
    const request = requestMessage(place, exchange.request, offer, age);
    if (age === 0)
      return [request, ...lastTurn(said.slice(0, end), isFinished, question), postscript(said.slice(end), question)];
    return age > REPLIES_READ ? [request] : [request, earlierTurn(exchange.said, age)];
  });
  return { messages: [...messages, ...clientsOwn(sessions, exchanges)], question };
}

/** The last summary at a compaction, and a recap of the last turn for someone who was away. */
function clientsOwn(sessions: PastSession[], exchanges: Exchange[]): Message[] {
  const turns = sessions.flatMap((session) => session.turns).filter(({ role }) => role !== 'command');
  const at = turns.findLastIndex(({ role }) => role === 'compaction');
  const later = new Set(turns.slice(at));
  const age = exchanges.filter(({ request }) => later.has(request)).length;
  const parts = Object.entries(at < 0 ? {} : readSummary(turns[at]?.text ?? '')) as [SummaryPart, string][];
  const last = turns.at(-1);
  const writer = sessions.findLast((session) => session.turns.some(({ role }) => role === 'compaction'));
  // A later request that was seen through to a push overtakes the summary too.
  const isShipped = age > 0 && !writer?.halt && (writer?.pushes.at(-1)?.line ?? 0) > (turns[at]?.line ?? 0);
  const isOvertaken = age > SUMMARY_LASTS || isShipped;
  return [
    ...parts
      .filter(([place]) => place === 'intent' || !isOvertaken)
      .map(([place, text]) =>
        weighed(place, spoken(text), (_, index) => (index === 0 ? ESSENTIAL : fading(age, HALF_LIFE.agent))),
      ),
    weighed('recap', spoken(last?.role === 'away' ? last.text : ''), () => 1),
  ];
}
