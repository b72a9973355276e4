/** Tells a template's blanks from real text. It judges whole values, so `Array<string>` in a sentence is safe. */
import { withoutQuoted } from '../../text/markdown/inline';
import type { Line } from '../../text/markdown/lines';

const FILLER = /^(\.{3}|…+|tbd|todo|[(（]?待填[寫写][)）]?|[(（]待填[寫写].*[)）]|\(recovery from:.*\))$/is;
const NOTHING =
  /^[(（]?(none|none yet|none so far|n\/a|nothing|no risks?|no blockers?|無|无|沒有|没有|冇|暫無|[-–—])[)）]?[.。]?$/i;
const KNOWN_BLANK = /(?<![\w\\])<(PROJECT_NAME|(Decision|Step|Risk|Insight) (\d+|N)|file path( \d+)?|what to do)>/;
// `<div>`, `<Button />`, `<a href="x">`, `<https://example.com>`
const TAG_OR_ADDRESS = /^<(\/?[a-z][a-z0-9.-]*|[^>]*\/|[a-z][\w.-]*\s[^>]*=["'{][^>]*|\S+(:\/\/|@)\S+)>$/i;
/** People put remarks in angle brackets too, so a blank is one that has no words but the template's. */
const TEMPLATE_WORDS = new Set(
  `project name goal decision why reason alternative step risk insight description mitigation todo tbd placeholder fill in
  your here what to do file path soul md important always read first branch commit sha message yes no brief applied pending
  list running on port not pass fail skip session id date time timestamp yyyy mm dd hh ss hhmmss xxxx xxxxxx n x y z created
  modified deleted if split from compression hermes resume or c auto updated`.split(/\s+/),
);
const CHINESE_PROMPT = /^<(用?一句話|解釋為什麼|其他方案|寫下|待?填寫)/;

function bare(markdown: string): string {
  return markdown.trim().replace(/^(\*\*|`)(.*)\1$/s, '$2');
}

function isBracketed(value: string): boolean {
  return /^<[^<>]+>( "<[^<>]+>")?$/.test(value) && !value.startsWith('<!--');
}

export function hasOnlyTemplateWords(markdown: string): boolean {
  return (markdown.toLowerCase().match(/\p{L}+/gu) ?? []).every((word) => TEMPLATE_WORDS.has(word));
}

export function isPlaceholder(markdown: string): boolean {
  const value = bare(markdown);
  if (FILLER.test(value)) return true;
  // One short word is a tag, such as `<a>`, or a type, such as `<X>`.
  return isBracketed(value) && value.length > 4 && (CHINESE_PROMPT.test(value) || hasOnlyTemplateWords(value));
}

/** The templates of handoffs and plans put any words in their blanks, and mark them with square brackets too. */
export function isBlank(markdown: string): boolean {
  const isPrompt = (part: string): boolean => isBracketed(part) && !TAG_OR_ADDRESS.test(part);
  return (
    isPlaceholder(markdown) ||
    markdown
      .split(/(?<=>)(?:: |\n)/)
      .map(bare)
      .every(isPrompt) ||
    /^\[(?!masked\]|session\])[^\]]*\]$/.test(markdown)
  );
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
