/** What the user's messages are worth, and what a short one refers to. */
import { oneLine, shorten } from '../../base/text';
import { isQuestion } from '../../text/prose';
import { isTerse, namesNoWork, RECENT_REQUESTS } from '../../transcripts/conversation/exchanges';
import { optionNamed } from '../../transcripts/conversation/options';
import { type Passage, passagesOf } from '../../transcripts/conversation/passages';
import type { Turn } from '../../transcripts/model';
import { ESSENTIAL, fading, HALF_LIFE, type Message, type Place, weighed } from './worth';

/** A longer request is mostly something pasted: a review, a specification, a log. */
const MOST_TYPED = 1200;
const WHOLE_BYTES = 240;
const REFERENT_BYTES = { least: 40, most: 280 };

const FIRM_RULE =
  /\b(?:do not|don'?t|dont|never|always|must|instead|wrong|rule|goal|from now on)\b|不要|不[准许許得能用是]|[别別]|禁止|必[须須]|ないで|必ず|ルール|ではなく/i;
const PREFERENCE = /\b(?:should|rather|not|no|only|keep|prefer|later)\b|就行|べき/i;
const POINTS_BACK = /\b(?:add|do|fix|save|remember|record) (?:this|that|these|those|it)\b|これ[はをも]|把[这這]/i;

/** `age` counts the requests that followed it, and `offer` is the agent's message before it. */
export function requestMessage(place: Place, request: Turn, offer: Turn | undefined, age: number): Message {
  // The question of a ticked answer is the agent's, and no part of what the user said.
  const [, asked, text = request.text] = (request.role === 'answer' && /^(.*)\s→ (.*)$/s.exec(request.text)) || [];
  const passages = wholeIfShort(passagesOf(text, { isTyped: true }));
  const isBareCommand = request.role === 'command' || /^\/\S+$/.test(text);
  const isOldAssent = age > RECENT_REQUESTS && namesNoWork(request);
  const isPasted = text.length > MOST_TYPED;
  // "Implement the following plan:" needs the plan's title.
  const lead = passages[0]?.text.endsWith(':') ? 1 : 0;
  const message = weighed(place, passages, ({ text: words, kind }, index) => {
    if (place !== 'user' && index <= lead) return 2 * ESSENTIAL;
    if (place === 'request' && (index === passages.length - 1 || kind === 'error')) return ESSENTIAL;
    // It is quoted only to show what a reply was about.
    if (isBareCommand || isOldAssent) return Number.MIN_VALUE;
    const rule = FIRM_RULE.test(words) ? 2.2 : PREFERENCE.test(words) && !isPasted ? 1.5 : 1;
    if (place === 'request') return kind === 'heading' ? 2.5 : rule;
    // An error that was reported earlier is likely to be mended.
    const share = kind === 'error' || (isPasted && index > 0) ? 0.35 : isQuestion(words) && text.length < 80 ? 0.7 : 1;
    return (kind === 'heading' ? 2 : rule) * share * (place === 'opening' ? 1 : fading(age, HALF_LIFE.user));
  });
  return { ...message, answers: asked ? questionIn(asked) : offer && referentOf(request, offer) };
}

/** A few typed sentences belong together. */
function wholeIfShort(passages: Passage[]): Passage[] {
  const text = passages.map((each) => (each.followsGap ? `… ${each.text}` : each.text)).join(' ');
  const isShort = Buffer.byteLength(text) <= WHOLE_BYTES && passages.every(({ kind }) => kind === 'prose');
  return isShort && passages.length > 1
    ? [{ kind: 'prose', text, precedesGap: passages.at(-1)?.precedesGap }]
    : passages;
}

function questionIn(asked: string): string {
  return (
    passagesOf(asked, { isTyped: true }).findLast(({ text }) => isQuestion(text))?.text ?? shorten(oneLine(asked), 160)
  );
}

/** The option that it names, else the very words that it followed. Anything between would be a guess. */
function referentOf(request: Turn, offer: Turn): string | undefined {
  const { role, text } = request;
  if (role !== 'prompt' || text.startsWith('/')) return undefined;
  const option = optionNamed(offer.text, text);
  const leansBack = (text.length < 60 && POINTS_BACK.test(text)) || (isTerse(request) && !isQuestion(text));
  if (option || !leansBack) return option;
  const passages = passagesOf(offer.text.slice(-3000), { isTyped: false });
  let first = passages.pop();
  let end = first?.text;
  while (end && passages.length > 0 && Buffer.byteLength(end) < REFERENT_BYTES.least) {
    const longer: string = `${passages.at(-1)?.text}${first?.followsGap ? ' …' : ''} ${end}`;
    if (Buffer.byteLength(longer) > REFERENT_BYTES.most) break;
    end = longer;
    first = passages.pop();
  }
  return end && passages.length > 0 ? `… ${end}` : end;
}
