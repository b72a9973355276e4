/** Reads the first line of an item. */
import { codeSpansIn, withoutQuoted } from '../../base/markdown/inline';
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
const INLINE_WHY = /\s[-–—]\s+(?:why:\s*)?|[\s(]why:\s*|\s(?=because\s)|，?(?=因為|因为)/i;

export function readHeadline(kind: ItemKind, markdown: string): Headline {
  const isStruck = /^~~.+~~/s.test(markdown);
  const parts = splitTitle(kind, isStruck ? markdown.replace(/^~~(.+?)~~/s, '$1') : markdown);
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
  if (!title) return { ...headline, text: kind === 'decision' || isExample(detail) ? '' : detail };
  if (kind === 'decision') return { ...headline, text: title, why: detail.replace(/^why:\s*/i, '') || undefined };
  // An environment note is a label with a value, and says nothing without the value.
  if (kind === 'environment' && hasBlank) return { ...headline, text: '' };
  return { ...headline, text: detail ? `${title}: ${detail}` : title };
}

function splitTitle(kind: ItemKind, markdown: string): { title: string; detail: string } {
  if (markdown.startsWith('**')) {
    const end = withoutQuoted(markdown).indexOf('**', 2);
    const [title, rest] = [markdown.slice(2, end), markdown.slice(end + 2)];
    const separator = SEPARATOR.exec(rest)?.[0];
    if (end > 2 && separator !== undefined) return { title, detail: rest.slice(separator.length) };
    if (end > 2 && /[:：]$/.test(title)) return { title: title.slice(0, -1), detail: rest.trim() };
  }
  const split =
    kind === 'decision'
      ? INLINE_WHY.exec(markdown)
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
