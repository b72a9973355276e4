/** Reads the first line of an item. */
import { CODE_SPAN, codeSpan, codeSpansIn, withoutQuoted } from '../../text/markdown/inline';
import type { ItemKind } from '../item';
import { holdsKnownBlank, isExample, isPlaceholder, withoutKnownBlanks } from './placeholders';

/** Its parts are still Markdown. */
interface Headline {
  /** Empty if the line holds nothing but blanks. */
  text: string;
  why?: string;
  files: string[];
  isStruck: boolean;
  hasBlank: boolean;
}

const SEPARATOR = /^\s*(?:[:：]|[-–—]+\s|[–—]|$)\s*/;
const LEADING_PATHS = /^((?:`[^`]+`[,、\s]*)+)(?:[:：]\s*|[-–—]\s+|$)/;
const INLINE_WHY = /\s[-–—]\s+(?:why:\s*)?|[\s(]why:\s*|\s(?=because\s)|，?(?=因為|因为)/gi;
/** What stands in quotation marks or brackets gives no reason, unless it says so. */
const ENCLOSED = /"[^"]*"|“[^“”]*”|「[^「」]*」|\((?!why:)[^()]*\)|（[^（）]*）/gi;
const NUMBER = /^(?:v|\p{Sc})?(\d+(?:\.\d+)?)/iu;
const DAY_MONTH_OR_LETTER =
  /^(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?|[a-z]\d?)\W*$/i;

export function readHeadline(kind: ItemKind, markdown: string, hasWhyBelow = false): Headline {
  const isStruck = /^~~.+~~/s.test(markdown);
  const parts = splitTitle(kind, isStruck ? markdown.replace(/^~~(.+?)~~/s, '$1') : markdown, hasWhyBelow);
  let hasBlank = false;
  const filled = (value: string): string => {
    const isBlank = isPlaceholder(value);
    if (!isBlank && !holdsKnownBlank(value)) return value;
    hasBlank = true;
    return isBlank ? '' : withoutKnownBlanks(value);
  };
  const title = filled(parts.title);
  const paths = kind === 'step' ? LEADING_PATHS.exec(parts.detail) : null;
  const files = codeSpansIn(paths?.[1] ?? '').filter(filled);
  const detail = filled(parts.detail.slice(paths?.[0].length ?? 0));
  const headline = { files, isStruck, hasBlank };
  if (!title) {
    const isSample = holdsKnownBlank(parts.title) && isExample(detail);
    return { ...headline, text: isSample ? '' : detail || files.map(codeSpan).join(', ') };
  }
  if (kind === 'decision') {
    const why = detail.replace(/^why:\s*/i, '') || undefined;
    // The Why below it is the reason, so these words belong to the decision.
    return why && hasWhyBelow ? { ...headline, text: `${title}: ${why}` } : { ...headline, text: title, why };
  }
  // An environment note is a label with a value, and says nothing without the value.
  if (kind === 'environment' && isPlaceholder(parts.detail)) return { ...headline, text: '' };
  return { ...headline, text: detail ? `${title}: ${detail}` : title };
}

function splitTitle(kind: ItemKind, markdown: string, hasWhyBelow: boolean): { title: string; detail: string } {
  if (markdown.startsWith('**')) {
    const end = withoutQuoted(markdown).indexOf('**', 2);
    const [title, rest] = [markdown.slice(2, end), markdown.slice(end + 2)];
    const separator = SEPARATOR.exec(rest)?.[0];
    if (end > 2 && separator !== undefined) return { title, detail: rest.slice(separator.length) };
    if (end > 2 && /[:：]$/.test(title)) return { title: title.slice(0, -1), detail: rest.trim() };
  }
  const split =
    kind === 'decision' && !hasWhyBelow
      ? findInlineWhy(markdown)
      : kind === 'reference'
        ? /(?<=^`<[^`]*path[^`]*>`): /.exec(markdown)
        : null;
  if (!split?.index) return { title: markdown, detail: '' };
  const detail = markdown.slice(split.index + split[0].length);
  return {
    title: markdown.slice(0, split.index).trimEnd(),
    detail: split[0].startsWith('(') ? detail.replace(/\)\.?$/, '') : detail,
  };
}

function findInlineWhy(markdown: string): RegExpExecArray | undefined {
  const hidden = (part: string): string => '_'.repeat(part.length);
  const words = markdown.replace(new RegExp(CODE_SPAN, 'gs'), hidden).replace(ENCLOSED, hidden);
  return [...words.matchAll(INLINE_WHY)].find(({ 0: mark, index }) => {
    const [before, after] = [words.slice(Math.max(0, index - 60), index), words.slice(index + mark.length, index + 60)];
    return !/[-–—]\s+$/.test(mark) || !isRange(before.trim().split(/\s+/), after.trim().split(/\s+/));
  });
}

/** `18 - 22`, `Node 18 - Node 22` and `Mon - Fri`, but not `Postgres 16 - 3 teams know it`. */
function isRange(before: string[], after: string[]): boolean {
  const [start = '', end = '', ...rest] = [before.at(-1), ...after.slice(after[0] === before.at(-2) ? 1 : 0)];
  const [from, to] = [start, end].map((word) => Number(NUMBER.exec(word)?.[1]));
  if (Number.isNaN(from) || Number.isNaN(to)) return [start, end].every((word) => DAY_MONTH_OR_LETTER.test(word));
  return rest.length === 0 || Number(to) >= Number(from) || /:\d\d|[ap]m/i.test(start);
}
