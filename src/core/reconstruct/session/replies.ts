/** What an agent's replies and its client's summaries say. These are claims, so only plain statements count. */

import { type Note, readNote } from '../../notes/free-form/note';
import { anyOf } from '../../notes/free-form/phrases';
import { scanLines } from '../../text/markdown/lines';
import { MAX_READ, proseIn } from '../../text/prose';
import { shareOf, wordsOf } from '../../text/words';
import type { Turn } from '../../transcripts/model';

const MOST_RECAPS = 8;
const ASSENT = /^(?:yes|yeah|yep|sure|go ahead|do (?:it|that|both)|no)\b|^(?:好|可以|不用)/i;

export function noteIn(reply: string): Note {
  return readNote(scanLines(reply.slice(0, MAX_READ)).lines);
}

/** What the recap that Claude Code writes for someone who was away gives as next. */
export function nextInRecap(recap: string): string | undefined {
  return proseIn(recap)
    .map((sentence) => /(?:^|; )next(?: action| step)?(?::| is:?) (.+)|下一步[:：是](.+)/i.exec(sentence))
    .map((match) => match?.[1] ?? match?.[2])
    .find((text) => text && !/anything else|your next|we're done|nothing/i.test(text));
}

/** What recaps gave as next, where the user went on to something else and never came back to it. Latest first. */
export function looseEndsIn(turns: Turn[]): { text: string; line: number }[] {
  const recaps = turns.filter(({ role }) => role === 'away').slice(-MOST_RECAPS);
  const ends: { text: string; line: number }[] = [];
  for (const { text: recap, line } of recaps.reverse()) {
    const text = nextInRecap(recap);
    const prompts = turns
      .filter((turn) => turn.role === 'prompt' && turn.line > line)
      .map((turn) => turn.text.slice(0, 2000));
    // A short answer is about what was just proposed.
    const isAnswered = wordsOf(prompts[0] ?? '').size < 4 || ASSENT.test(prompts[0] ?? '');
    const touches = (other: string): boolean => shareOf(wordsOf(text ?? ''), wordsOf(other)) >= 0.5;
    const isRepeat = ends.some((end) => shareOf(wordsOf(end.text), wordsOf(text ?? '')) >= 0.5 || touches(end.text));
    if (text && !isAnswered && !isRepeat && !prompts.some(touches)) ends.push({ text, line });
  }
  return ends.slice(0, 3);
}

/** A choice together with what it was chosen over, or with its reason. */
export function choicesMade(text: string): string[] {
  return proseIn(text).filter(
    (sentence) =>
      sentence.length < 400 &&
      /^(?:i|we)(?:['’]ve| have)? (?:chose|decided|went with|opted|settled on|picked)\b.*\b(?:because|instead of|rather than|over|since|so that)\b|^我?[们們]?(?:[选選][择擇]了?|[决決]定).*(?:因[为為]|而不是)/i.test(
        sentence,
      ),
  );
}

/** A commit's body tells what was really done. */
export function choicesCommitted(message: string): string[] {
  const paragraphs = message
    .slice(0, MAX_READ)
    .split(/\n\s*\n/)
    .slice(1);
  return paragraphs
    .flatMap((paragraph) => proseIn(paragraph.replace(/\n(?!\s*[-*] )/g, ' ')))
    .filter(
      (sentence) =>
        /\b(?:instead of|rather than)\b|而不是/i.test(sentence) && /\b(?:because|so|since)\b|因[为為]/i.test(sentence),
    )
    .filter((sentence) => sentence.length < 400);
}

const GIVEN_UP = anyOf([
  /^(?:i|we) tried (?!to (?:re-?)?run\b).{5,}\b(?:but|and it failed)\b/,
  /^(?:the |using )(?!same|first|previous|last)\S+ (?:\S+ ){0,4}(?:approach|attempt|workaround) (?:did(?:n['’]t| not) (?:work|help)|failed|is (?:still )?(?:the )?(?:unstable|unreliable|a dead end))/,
  /^(?!(?:that|this|it) )\w+ing .{5,} did(?:n['’]t| not) (?:work|help|fix)/,
  /(?:[试試][过過了]|[尝嘗][试試]).{2,}(?:但|不行|[无無]效|[没沒]有?用)/,
]);

export function attemptsIn(reply: string): string[] {
  return proseIn(reply).filter((sentence) => sentence.length < 400 && GIVEN_UP.test(sentence));
}
