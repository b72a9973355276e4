/** Keeps what the user typed out of everything that is made from rounds. */

import { groupBy } from '../../base/group';
import type { Carried, Checkpoint, Round, Segment } from '../format/round';
import { TEST_RUN } from '../live-sessions/closed-round';

const LEFT_OUT = '[prompt]';
const MOST_LINES = 200;
const MOST_SUMMED_ROUNDS = 100;
/** A shorter match is a common phrase or a file's name, not a quotation. */
const QUOTABLE = /\S\s+\S+\s+\S|[^\s/\\]{24}|[^\0-\u2e7f]{6}/;
const SHORTEST_EXCERPT = 24;
const LONGEST_PHRASE = 100;

export function isTyped({ kind }: Segment): boolean {
  return kind === 'answer' || kind === 'tick' || kind === 'asked';
}

function promptsOf({ input, segments }: Round): string[] {
  return [input, ...segments.filter(isTyped).map(({ text }) => text)];
}

function addQuotableLines(round: Round, lines: string[]): void {
  const most = lines.length + MOST_LINES;
  for (const prompt of promptsOf(round)) {
    for (const typed of prompt.split('\n', MOST_LINES)) {
      const line = typed.trim().replace(/[.!?。！？]$/, '');
      if (lines.length < most && QUOTABLE.test(line.slice(0, 200))) lines.push(line);
    }
  }
}

type Remover = (text: string) => string;

/** Whether the words are part of the agent's own sentence, as in "I added a function to parse ISO dates". */
function isInOwnSentence(before: string, words: string, after: string): boolean {
  if (words.length > LONGEST_PHRASE || /\b(said|asked|wrote|requested)( me)?( to| for| that)? $/i.test(before))
    return false;
  if (/[\p{L}\p{N},] ?$/u.test(before)) return !/^\p{Lu}\p{Ll}/u.test(words);
  return /^ ?\p{L}/u.test(after) && !/[:："“「]\s*$/.test(before);
}

function withoutQuotation(said: string, line: string): string {
  return said.replaceAll(line, (_, at: number) =>
    isInOwnSentence(said.slice(Math.max(0, at - 30), at), line, said.slice(at + line.length)) ? line : LEFT_OUT,
  );
}

/** Gives a function that takes the rounds' prompts out of a text that quotes a line of one. */
export function echoRemover(...rounds: Round[]): Remover {
  const lines: string[] = [];
  for (const round of rounds) addQuotableLines(round, lines);
  // A command that was run is a fact, although the user may have typed it too.
  const remove = (said: string): string => (TEST_RUN.test(said) ? said : lines.reduce(withoutQuotation, said));
  return (text) => (lines.some((line) => text.includes(line)) ? text.split('\n').map(remove).join('\n') : text);
}

/** A summary that is nothing but the prompt, or its beginning, becomes empty. */
export function withoutPrompts<R extends Round>(round: R, remove = echoRemover(round)): R {
  const spaced = (text: string): string => text.replace(/\s{2,}|\n/g, ' ');
  const prompts = promptsOf(round).map(spaced);
  const said = (text: string): string => {
    const excerpt = spaced(text).replace(/(…|\.{1,3})$/, '');
    const isEcho = prompts.some(
      (prompt) => prompt === text || (excerpt.length >= SHORTEST_EXCERPT && prompt.includes(excerpt)),
    );
    const rest = isEcho ? '' : remove(text);
    return rest.startsWith(LEFT_OUT) && rest.length <= LEFT_OUT.length + 1 ? '' : rest;
  };
  const { handoff, sessionHandoff: carried } = round;
  return {
    ...round,
    input: '',
    segments: round.segments.map((segment) => ({ ...segment, text: isTyped(segment) ? '' : said(segment.text) })),
    summary: said(round.summary),
    reply: said(round.reply),
    handoff: Object.fromEntries(Object.entries(handoff).map(([name, text]) => [name, text && remove(text)])),
    sessionHandoff: carried && carriedWithout(carried, remove),
  };
}

/** A checkpoint repeats what its rounds said. They are found by their numbers, as they may be in another file by now. */
export function checkpointRemovers(rounds: readonly Round[]): (heading: string) => Remover {
  const byNumber = groupBy(rounds, ({ number }) => number);
  return (heading) => {
    const [first = 0, last = first] = heading.match(/\d{1,9}/g)?.map(Number) ?? [];
    const length = Math.min(last - first + 1, MOST_SUMMED_ROUNDS);
    const summed = Array.from({ length }, (_, back) => byNumber.get(last - back)?.slice(-MOST_SUMMED_ROUNDS) ?? []);
    return echoRemover(...summed.flat());
  };
}

export function checkpointWithoutPrompts<C extends Checkpoint>(checkpoint: C, remove: Remover): C {
  return { ...checkpoint, ...carriedWithout(checkpoint, remove), prose: remove(checkpoint.prose) };
}

function carriedWithout({ decisions, openQuestions, failedAttempts }: Carried, remove: Remover): Carried {
  return {
    decisions: decisions.map(remove),
    openQuestions: openQuestions.map(remove),
    failedAttempts: failedAttempts.map(remove),
  };
}
