/** A fragment's body is its author's Markdown, in which a formatter would take part of a path for emphasis. */
import { CODE_SPAN, codeSpan } from '../text/markdown/inline';
import { scanLines } from '../text/markdown/lines';

const WORD = new RegExp(`${CODE_SPAN}|\\]\\([^()]*\\)|\\w+://\\S+|[\\w.@~*/\\\\-]+(?::\\d+(?:-\\d+)?)?`, 'g');
const LOOKS_LIKE_EMPHASIS = /\/[_*]|[_*]\/|[_*]\.\w|^__[a-z]+__$/;
const INDENTED_CODE = /^(?: {4}|\t)\s*(?![-*+] |\d+[.)] )\S/;

/** Puts names such as `src/__tests__/a.ts` in backticks. Code, links and all other words stay. */
export function withPathsAsCode(markdown: string): string {
  if (!/[_*]/.test(markdown)) return markdown;
  return scanLines(markdown)
    .lines.map(({ kind, text }) =>
      (kind === 'text' || kind === 'heading') && !INDENTED_CODE.test(text) ? text.replace(WORD, asCode) : text,
    )
    .join('\n');
}

function asCode(word: string): string {
  if (/^[`\]]|:\/\/|\\[_*]/.test(word)) return word;
  const [, lead = '', name = '', tail = ''] = /^(\*\*(?=\w))?(.*?)((?:(?<=\w)\*\*)?\.{0,3})$/.exec(word) ?? [];
  return LOOKS_LIKE_EMPHASIS.test(name) ? lead + codeSpan(name) + tail : word;
}
