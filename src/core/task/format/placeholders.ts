/** Tells a template's blanks from real text. It judges whole values, so `Array<string>` in a sentence is safe. */
import { withoutQuoted } from '../../base/markdown/inline';
import type { Line } from '../../base/markdown/lines';

const FILLER = /^(\.{3}|…+|tbd|todo|[(（]?待填[寫写][)）]?|[(（]待填[寫写].*|\(recovery from:.*\))$/is;
const NOTHING =
  /^[(（]?(none|none yet|none so far|n\/a|nothing|no risks?|no blockers?|無|无|沒有|没有|冇|暫無|[-–—])[)）]?[.。]?$/i;
const KNOWN_BLANK = /(?<![\w\\])<(PROJECT_NAME|(Decision|Step|Risk|Insight) (\d+|N)|file path( \d+)?|what to do)>/;
// `<div>`, `<Button />`, `<a href="x">`, `<https://example.com>`
const TAG_OR_ADDRESS = /^<(\/?[a-z][a-z0-9.-]*|[^>]*\/|[a-z][\w.-]*\s[^>]*=["'{][^>]*|\S+(:\/\/|@)\S+)>$/i;
const PROMPT_WORD = /^<(goal|why|reason|description|decision|step|risk|insight|todo|tbd)>$/i;

function bare(markdown: string): string {
  return markdown.trim().replace(/^(\*\*|`)(.*)\1$/s, '$2');
}

export function isPlaceholder(markdown: string): boolean {
  const value = bare(markdown);
  if (FILLER.test(value)) return true;
  if (!/^<[^<>]+>( "<[^<>]+>")?$/.test(value) || value.startsWith('<!--')) return false;
  return PROMPT_WORD.test(value) || !TAG_OR_ADDRESS.test(value);
}

/** The templates of handoffs and plans mark blanks with square brackets too. */
export function isBlank(markdown: string): boolean {
  return isPlaceholder(markdown) || /^\[(?!masked\]|session\])[^\]]*\]$/.test(markdown);
}

/** A blank of the original template, left in the middle of real text, and not quoted as code. */
export function holdsKnownBlank(markdown: string): boolean {
  return markdown.includes('<') && KNOWN_BLANK.test(withoutQuoted(markdown));
}

export function withoutKnownBlanks(markdown: string): string {
  const blank = new RegExp(`( [-–—] |: ?)?\`?${KNOWN_BLANK.source}\`?`, 'g');
  return markdown.replace(blank, '').trim();
}

export function isBlankTitle({ kind, text }: Line): boolean {
  return kind === 'heading' && text.includes('<PROJECT_NAME>');
}

/** The template's sample facts, which look real but follow a blank title. */
export function isExample(markdown: string): boolean {
  return /^e\.g\./i.test(markdown);
}

/** "None" under Risks is an answer, not a risk. */
export function saysNothing(markdown: string): boolean {
  return NOTHING.test(bare(markdown));
}
