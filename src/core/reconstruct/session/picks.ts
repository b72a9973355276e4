/** The option that a user took from those that the agent had put to them. Their "B" says nothing without it. */
import { shorten } from '../../base/text';
import { isImperative, plain } from '../../notes/free-form/prose';
import { sentencesOf } from '../../text/sentences';

const MAX_ANSWER = 200;
const OFFERS = /\b(?:which|choose|pick|prefer|options?)\b|哪|[选選]|方案/i;
const LABELLED = /^[#*\s-]{0,8}(?:(?:option|方案) ?)?([A-E1-5])\**[.):：、]\**\s*(.+)/i;
const BULLET = /^\s*[-*] (.+)/;
const NAMES_LABEL =
  /(?:\b[Oo]ption |方案 ?|[选選] ?)([A-Ea-e1-5])\b|(?<![\w./`-])(?<!\bplan |\bin )([B-E]|A(?! [a-z]))(?![\w+#/`-]|\.\w)|^(?:[a-z',]+ ){0,4}#?([1-5]|(?<=\b(?:do|with|take|pick) )[a-e])(?: please)?[.!]?$/g;
const ONLY_ASKS = /^(?:what|why|how|is|does|would)\b|\b(?:not|don'?t|no|neither|both|or|explain)\b|什[么麼]|不/i;
const ASSENT = /^(?:(?:yes|yeah|ok(?:ay)?|sure|let'?s|go with|use|do)\b[\s,.]*)+/i;

/** The lines of an offer that the answer may pick from. */
function linesOffered(offer: string, answer: string): string[] {
  if (answer.length > MAX_ANSWER || ONLY_ASKS.test(answer)) return [];
  const lines = offer.slice(-4000).split(/\r?\n/);
  return lines.slice(-12).some((line) => OFFERS.test(line)) ? lines : [];
}

/** Only an option that the answer names by its letter or number, as it was offered. */
export function optionNamed(offer: string, answer: string): string | undefined {
  const [option] = byLabel(linesOffered(offer, answer), answer) ?? [];
  return option && shorten(plain(option), 200);
}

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

/** The option, and after it the others of its list. */
function byLabel(lines: string[], answer: string): string[] | undefined {
  const labels = new Set([...answer.matchAll(NAMES_LABEL)].map((match) => match.slice(1).join('').toUpperCase()));
  const [label = ''] = labels;
  const options = new Map<string, string>();
  for (const line of lines) {
    const [, own, text] = LABELLED.exec(line) ?? [];
    if (!own || !text || /\d/.test(own) !== /\d/.test(label)) continue;
    if (/[a1]/i.test(own)) options.clear();
    options.set(own.toUpperCase(), text);
  }
  const option = labels.size === 1 ? options.get(label) : undefined;
  return option ? [...new Set([option, ...options.values()])] : undefined;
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
