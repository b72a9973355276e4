/** A question that ends a reply: whether the work waits for it, and whether the next prompt answers it. */
import { splitWords } from '../../text/words';

const COURTESY =
  /anything else|something else|any (other|more|further) |how can I help|還有(什麼|其他)|还有(什么|其他)/i;
const OFFER =
  /\b((shall|should|can|may) (I|we)|want (me )?to|would you like|(do )?you want|need me to|ready to)\b|要不要|需要我|要我|是否需要|ましょうか|しますか/i;
const NEEDS_A_CHOICE = /\b(or|which|what|where|how|proceed|go ahead|continue)\b|[还還]是|哪/i;
const MOST_ANSWER_WORDS = 16;
/** Words that accept, decline or pick, and ask for nothing of their own. */
const ANSWER_WORDS = new Set([
  ...`yes yeah yep no nope not ok okay sure please thanks do don t it that them this go ahead on with proceed continue
  sounds looks good fine lgtm let s use keep just only both all neither either the first second third last latter former
  option one two three and for now i think prefer`.split(/\s+/),
  ...'好是對对要不用可以行的了吧請请繼續继续嗯第一二三个個都选選就はいえお願しますで',
]);

/** The reply's last line, if it asks the user something. */
export function questionIn(reply = ''): string | undefined {
  const line = reply.trim().split('\n').at(-1) ?? '';
  return /[?？][*_"”」)\s]*$/.test(line) && !COURTESY.test(line) ? line : undefined;
}

/** "Shall I also add a test?" follows finished work. "Shall I use A or B?" does only if the turn has done some. */
export function isOffer(line: string, hasChangedFiles: boolean): boolean {
  const question = line.split(/[.!] |[。！]/).at(-1) ?? '';
  const isExtra = /\b(also|too|as well)\b|也|[顺順]便/i.test(question);
  const picks = hasChangedFiles ? /\b(which|what|where|how|should I\b.*\bor)\b|哪/i : NEEDS_A_CHOICE;
  return OFFER.test(question) && (isExtra || !picks.test(question));
}

/** Each Chinese or Japanese character counts as a word. */
function wordsOf(text: string): string[] {
  return splitWords(text.toLowerCase()).flatMap((word) => (/^[\u3040-\u9fff]/.test(word) ? [...word] : word));
}

/** Only what plainly is one. In doubt a prompt gets its own round, which pairs nothing wrongly. */
export function isAnswer(prompt: string, question: string): boolean {
  const words = wordsOf(prompt.slice(0, 500));
  if (words.length > MOST_ANSWER_WORDS) return false;
  const asked = new Set(wordsOf(question));
  const isKnown = (word: string): boolean => ANSWER_WORDS.has(word) || asked.has(word) || /^([a-z]|\d+)$/.test(word);
  // A choice may be followed by its reason.
  const opening = wordsOf(prompt.split(/[,.;，。\n]/, 1)[0] ?? '');
  const chooses = opening.every(isKnown) && opening.some((word) => asked.has(word) && !ANSWER_WORDS.has(word));
  return words.length === 1 || chooses || words.every(isKnown);
}
