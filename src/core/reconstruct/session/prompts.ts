/** What a user's message states as the goal, forbids or decides, in their own words. */

import { shorten } from '../../base/text';
import { readNote } from '../../notes/free-form/note';
import { anyOf } from '../../notes/free-form/phrases';
import { scanLines } from '../../text/markdown/lines';
import { isQuestion, MAX_READ, proseIn } from '../../text/prose';
import { wordsOf } from '../../text/words';

/** A longer message is mostly something pasted: a review, a specification, a log. */
const MAX_TYPED = 1200;
const PASTED_LINE =
  /^(?:\s{2,}(?![-*] )|\t|[>❯$#|[{<✗✓]|[-=]{3}|(?:FAIL|PASS|ERROR|ok\s{2}|Traceback|\w*Error:|npm (?:ERR|error))|\S+:\d+[:)])/;
const OPENING =
  /^(?:(?:ok(?:ay)?|yes|yeah|yep|great|good|cool|nice|thanks|thank you|perfect|alright|hi|hey|so|and|but|now|next|then|maybe|actually|first|please|pls|one more(?: thing)?|new task)\b[\s,.:!-]*|(?:好的?|嗯|那[么麼]?|[现現]在|接下[来來]|然[后後]|先|[请請]|麻[烦煩]你?)[\s，,。：]*)+/i;
const STATED_GOAL =
  /^(?:(?:the|my|our) )?(?:(?:overall|main|end) )?(?:goal|objective|objetivo|objectif|ziel|цель)(?: here| now)?(?: ?:| is| was)(?: to)? (.{8,})|^(?:我[们們]?的)?目[标標](?:[:：]|是) ?(.{3,})/i;

function ownSentences(message: string): string[] {
  const sentences = proseIn(message, PASTED_LINE);
  return sentences.join('').length > MAX_TYPED ? sentences.slice(0, 2) : sentences;
}

/** Only words that call themselves the goal, or the title of a plan that was handed over to be built. */
export function goalStatedIn(message: string): string | undefined {
  const isPlan = /^#{1,2} /m.test(message) && /^implement (?:the|this) (?:following )?plan\b/i.test(message);
  if (isPlan) return readNote(scanLines(message.slice(message.search(/^#{1,2} /m), MAX_READ)).lines).goal?.text;
  // Cursor's Build button sends the plan's title first.
  const title = /^#* ?(.{8,200})\n+Implement the plan as specified$/.exec(message)?.[1];
  const stated = ownSentences(message).flatMap((sentence) =>
    isQuestion(sentence) ? [] : (STATED_GOAL.exec(sentence.replace(OPENING, ''))?.slice(1).join('') ?? []),
  );
  return title ?? (stated[0] && shorten(stated[0], 300));
}

const RULE = anyOf([
  /(?:^|[,;:] |\b(?:but|and|please) )(?:do not|don'?t|dont|never|always|under no circumstances|make sure (?:not to|to never|you (?:don'?t|never)))\s(?!(?:worry|know|think|mind|care|bother|understand|see|remember|have|need|get|like|forget)\b)/,
  /\b(?:we|you) (?:should(?: not|n'?t| never| always)|must(?: not|n'?t| never| always)?|may not)\b/,
  /\bmust (?:not|never|stay|remain)\b/,
  /\bi (?:don'?t|do not|never) want\b/,
  /\bfrom now on\b/,
  /^no (?:new|more|extra) /,
  /不要|不[准许許得]|(?:^|[，,请請万萬])[别別](?![的人])|禁止|切勿|[务務]必|必[须須]|不能(?:改|[动動]|[删刪]|用)/,
]);

export function rulesIn(message: string): string[] {
  return ownSentences(message).filter(
    (sentence) =>
      RULE.test(sentence.replace(OPENING, '')) &&
      !isQuestion(sentence) &&
      !/要不要|(?:do|change) (?:that|this|it)\W*$/i.test(sentence) &&
      sentence.length < 300,
  );
}

const CHOICE = anyOf([
  /\b(?:let'?s|we(?:'ll| will)?|i(?:'ll| will)?) (?:go with|stick (?:to|with)|settle on|decided?)\b/,
  /^(?:go with|stick (?:to|with)|decision:|change (?:of|in) plans?\b)/,
  /(?:^|^no, |let'?s |we'll )(?:use|keep|switch to) .{2,80}(?:instead|rather than| not \w|because)/,
  /^i want \S+ to (?:not|only|never) /,
  /[决決]定|改用|就用|[还還]是用|[选選]用|[采採]用/,
]);

export function choicesIn(message: string): string[] {
  return ownSentences(message)
    .map((sentence) => sentence.replace(OPENING, ''))
    .filter((text) => CHOICE.test(text) && !isQuestion(text) && wordsOf(text).size >= 3 && text.length < 300)
    .filter((text) => !/\b(?:if|whether|later|not decided)\b|[还還][没沒]|是否/i.test(text));
}

export function takesBack(message: string): boolean {
  return /\b(?:change (?:of|in) plans?|scratch that|never ?mind|on second thought|changed my mind)\b|^actually\b|算了|改主意/i.test(
    message.slice(0, 200),
  );
}
