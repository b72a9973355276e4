/** What the agent's messages are worth. */

import { isQuestion } from '../../text/prose';
import { type Passage, passagesOf } from '../../transcripts/conversation/passages';
import type { Turn } from '../../transcripts/model';
import { ESSENTIAL, fading, HALF_LIFE, type Message, weighed } from './worth';

const FINDING =
  /\b(?:because|cause[sd]?|found|the (?:issue|problem|bug|fix)|instead|rather than|revert\w*|n't (?:work|help|fix)|(?:does|did|is|can) ?not|won't|wouldn't|conflicts?|recommend|decided|agreed|better|fail\w*)\b|原因|因[为為]|[问問][题題]|改[为為用]|ため/i;
const ACHIEVEMENT = /^I(?:['’]ve| have) \w+ed\b|\b(?:is|are) (?:done|in place|complete)\b/;
/** What the agent is about to do, or offers to do. Once it has said more, that is overtaken. */
const ANNOUNCEMENT =
  /^(?:(?:now|next|first|then),? )?(?:let's|i['’](?:ll|m \w+ing|m going)|i (?:will|need)|if you(?:'d)? (?:want|like))\b|\blet me\b|^now \w+ (?!is|are)|\bnext\b.{0,12}[:：]|\bnext (?:step|pass)|下一步|次のステップ/i;
/** How much of an earlier reply is read. Its verdict comes first. */
const EARLIER_CHARACTERS = 2500;

const saysMuch = ({ text }: Passage): boolean => Buffer.byteLength(text) > 40;

export function spoken(text = ''): Passage[] {
  return passagesOf(text, { isTyped: false });
}

/** What was said on the way through the last turn, and its reply if it has one. `question` is told apart. */
export function lastTurn(said: Turn[], isFinished: boolean, question: string | undefined): Message[] {
  const remarks = (isFinished ? said.slice(0, -1) : said)
    .slice(-40)
    .flatMap((turn, index, all) => spoken(turn.text).map((each) => ({ ...each, age: all.length - 1 - index })));
  const progress = weighed('progress', remarks, ({ text, under = '', age }, index) => {
    if (!isFinished && index === remarks.length - 1) return ESSENTIAL;
    const isNews = FINDING.test(`${under} ${text}`) || ACHIEVEMENT.test(text);
    const telling = isNews ? 1.8 : ANNOUNCEMENT.test(text) && (age > 0 || isFinished) ? 0.35 : 1;
    return telling * (isFinished ? 0.7 : 0.8 + 1.5 * fading(age, 1));
  });
  const answer = spoken(isFinished ? said.at(-1)?.text : '').filter(({ text }) => text !== question);
  const lead = Math.max(0, answer.slice(0, 3).findIndex(saysMuch));
  const reply = weighed('reply', answer, ({ text }, index) => {
    if (index <= lead) return ESSENTIAL;
    // A question is about what comes just before it.
    const isEnd = index >= answer.length - (question ? 4 : 2);
    return (FINDING.test(text) || ANNOUNCEMENT.test(text) ? 1.5 : 1) * (isEnd ? 2 : 1);
  });
  return [progress, reply];
}

/** What it added after its reply. The last remark tells how things stand. */
export function postscript(said: Turn[], question: string | undefined): Message {
  const remarks = said.flatMap((turn) => spoken(turn.text).map((each) => ({ ...each, isLast: turn === said.at(-1) })));
  const statements = remarks.filter(({ text }) => text !== question);
  return weighed('postscript', statements, ({ isLast }) => (isLast ? ESSENTIAL : 1));
}

/** Its reply, after what it found on the way. `age` counts the requests that followed. */
export function earlierTurn(said: Turn[], age: number): Message {
  const findings = said
    .slice(-8, -1)
    .flatMap(({ text }) => (FINDING.test(text) ? spoken(text.slice(0, EARLIER_CHARACTERS)) : []))
    .filter(({ text }) => FINDING.test(text));
  const reply = said.at(-1)?.text ?? '';
  const isCut = age > 1 && reply.length > EARLIER_CHARACTERS;
  const passages = [
    ...findings,
    ...spoken(isCut ? reply.slice(0, reply.lastIndexOf('\n', EARLIER_CHARACTERS) + 1) : reply),
  ];
  const message = weighed('agent', passages, (passage, index) => {
    const { text, kind, under = '' } = passage;
    const isOvertaken = ANNOUNCEMENT.test(text) || ANNOUNCEMENT.test(under) || isQuestion(text);
    const isFinding = FINDING.test(text);
    if (isOvertaken || /[:：]$/.test(text) || (kind === 'heading' && !isFinding) || (kind === 'code' && age > 1))
      return 0;
    const place = index < findings.length ? 1 : 0.8 + 1.4 * fading(index - findings.length, 1);
    const lasting = isFinding ? 1.3 * fading(age, HALF_LIFE.finding) : fading(age, HALF_LIFE.agent);
    // A short list item means little without its list.
    return lasting * place * (saysMuch(passage) ? 1 : 0.5);
  });
  const verdict = message.passages[findings.length];
  return { ...message, lead: verdict?.worth && verdict.kind === 'prose' ? findings.length : undefined };
}
