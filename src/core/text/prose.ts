/** Markdown as the sentences that a person reads. */
import { oneLine } from '../base/text';
import { CODE_SPAN, unescapeLine } from './markdown/inline';
import { scanLines } from './markdown/lines';
import { sentencesOf } from './sentences';

/** Of one prompt or reply, in characters. */
export const MAX_READ = 20_000;

const MARKUP = new RegExp(`${CODE_SPAN}|\\\\.|(?<mark>\\*\\*|~~)|!?\\[(?<label>[^[\\]]+)\\]\\([^()]*\\)`, 'g');
const LEADING_SYMBOLS = /^(?:[\p{Extended_Pictographic}☐✓✗→\s]|\ufe0f|\u200d|\d\ufe0f?\u20e3)+/u;

/** Without emphasis, link addresses and leading emoji. Code stays as it is. */
export function plain(markdown: string): string {
  const text = markdown.replace(MARKUP, (match, _ticks, _code, mark, label) => (mark ? '' : (label ?? match)));
  return oneLine(unescapeLine(text))
    .replace(LEADING_SYMBOLS, '')
    .replace(/^([*_])([^*_]+)\1$/, '$2');
}

export function isQuestion(text: string): boolean {
  return /[?？]\W{0,3}$|[吗嗎呢]$/.test(text);
}

/** The sentences of a message's prose, without code and without the lines that match `skipped`: quotes and tables. */
export function proseIn(message: string, skipped = /^\s*[>|]/): string[] {
  return scanLines(message.slice(0, MAX_READ))
    .lines.filter(({ kind, text }) => kind === 'text' && !skipped.test(text))
    .flatMap(({ text }) => sentencesOf(plain(text.slice(0, 2000).replace(/^\s*(?:[-*]|\d+[.)]) /, ''))));
}

/** A question or an offer with which the reply ends. A short one, such as "Go ahead?", tells only beside the reply. */
export function closingQuestion(reply: string, { isBesideReply = false } = {}): string | undefined {
  const last = proseIn(reply.slice(-2000)).slice(-2);
  return last.findLast(
    (sentence) =>
      (isQuestion(sentence) || /^if you want, i can |^let me know (?:if|whether) you want/i.test(sentence)) &&
      (Buffer.byteLength(sentence) > 12 || (isBesideReply && sentence === last.at(-1))) &&
      !/anything else|[还還]有什[么麼]|其他.{0,4}需要/i.test(sentence),
  );
}
