/** The options that an agent put to the user, and the one that an answer names. Their "B" says nothing without it. */
import { shorten } from '../../base/text';
import { plain } from '../../text/prose';

const MAX_ANSWER = 200;
const OFFERS = /\b(?:which|choose|pick|prefer|options?)\b|哪|[选選]|方案/i;
export const LABELLED = /^[#*\s-]{0,8}(?:(?:option|方案) ?)?([A-E1-5])\**[.):：、]\**\s*(.+)/i;
const NAMES_LABEL =
  /(?:\b[Oo]ption |方案 ?|[选選] ?)([A-Ea-e1-5])\b|(?<![\w./`-])(?<!\bplan |\bin )([B-E]|A(?! (?!and |plus )[a-z]))(?![\w+#/`-]|\.\w)|^(?:[a-z',]+ ){0,4}#?([1-5]|(?<=\b(?:do|with|take|pick) )[a-e])(?: please)?[.!]?$/g;
const ONLY_ASKS = /^(?:what|why|how|is|does|would)\b|\b(?:not|don'?t|no|neither|both|or|explain)\b|什[么麼]|不/i;

/** The lines of an offer that the answer may pick from. */
export function linesOffered(offer: string, answer: string): string[] {
  if (answer.length > MAX_ANSWER) return [];
  const lines = offer.slice(-4000).split(/\r?\n/);
  return OFFERS.test(lines.slice(-12).join('\n')) && !ONLY_ASKS.test(answer) ? lines : [];
}

/** Only an option that the answer names by its letter or number, as it was offered. */
export function optionNamed(offer: string, answer: string): string | undefined {
  const lines = linesOffered(offer, answer);
  const picks = /^[A-E](?: and [A-E])+$/.test(answer) ? answer.split(' and ') : [answer];
  const options = picks.flatMap((pick) => byLabel(lines, pick)?.[0] ?? []);
  return options.map((option) => shorten(plain(option), Math.floor(200 / picks.length))).join('; ') || undefined;
}

/** The option, and after it the others of its list. */
export function byLabel(lines: string[], answer: string): string[] | undefined {
  if (lines.length === 0) return undefined;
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
