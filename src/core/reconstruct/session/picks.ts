/** The option that a user took from those that the agent had put to them, worded as a decision. */
import { shorten } from '../../base/text';
import { isImperative } from '../../notes/free-form/imperative';
import { plain } from '../../text/prose';
import { sentencesOf } from '../../text/sentences';
import { byLabel, LABELLED, linesOffered } from '../../transcripts/conversation/options';

const BULLET = /^\s*[-*] (.+)/;
const ASSENT = /^(?:(?:yes|yeah|ok(?:ay)?|sure|let'?s|go with|use|do)\b[\s,.]*)+/i;

export function optionPicked(offer: string, answer: string): string | undefined {
  const lines = linesOffered(offer, answer);
  const [option, ...rivals] = (byLabel(lines, answer) ?? byWords(lines, answer) ?? []).map((each) =>
    shorten(sentencesOf(plain(each))[0] ?? '', 300),
  );
  if (!option || isImperative(option) || /^(?:keep|leave|store|stay|skip) /i.test(option)) return option;
  // A mere name or command reads as a choice only beside what it was chosen over.
  const quoted = (text: string): string => `"${shorten(text.replace(/[.:。：]$/, ''), 100)}"`;
  return rivals.length > 0 ? `Chose ${quoted(option)} over ${rivals.map(quoted).join(' and ')}` : undefined;
}

/** The answer repeats a part of one option, and of no other. */
function byWords(lines: string[], answer: string): string[] | undefined {
  const words = answer
    .toLowerCase()
    .replace(ASSENT, '')
    .replace(/[\s.!`]{1,5}$/, '');
  const options = lines.slice(-12).map((line) => BULLET.exec(line)?.[1] ?? LABELLED.exec(line)?.[2]);
  const named = options.filter((option) => option?.toLowerCase().includes(words));
  if (words.length < 4 || named.length !== 1 || options.filter(Boolean).length < 2) return undefined;
  const at = options.indexOf(named[0]);
  const list = options.slice(options.lastIndexOf(undefined, at) + 1, [...options, undefined].indexOf(undefined, at));
  return [...new Set([...named, ...list])].filter((option) => option !== undefined);
}
