import type * as Preset from '@secretlint/secretlint-rule-preset-recommend';
import { matchAt, type Span } from './spans';

/**
 * How the secrets of each rule begin, up to a joint. A rule runs only on a word that holds its prefix, because compiling them all
 * would slow every start. Shown the word alone, it also finds a token that follows Chinese text or a JSON escape.
 */
export const RULE_PREFIXES: Record<string, RegExp> = {
  '1password': /ops_/,
  anthropic: /sk-/,
  docker: /dckr_pat_/,
  figma: /figd_/,
  github: /gh[pousr]_|github_pat_/,
  gitlab: /glpat-/,
  grafana: /glc_|glsa_/,
  groq: /gsk_/,
  'hashicorp-vault': /hv[sbr]\./,
  huggingface: /hf_/,
  linear: /lin_api_/,
  notion: /ntn_/,
  npm: /npm_/,
  openai: /sk-/,
  sendgrid: /SG\./,
  shopify: /shp(?:pa|ca|at|ss)_/,
  slack: /xox[abopr]-|xapp-/,
  vercel: /vc[piark]_/,
};

const PREFIXES = Object.entries(RULE_PREFIXES);
export const SECRETLINT_PREFIX = new RegExp(PREFIXES.map(([, prefix]) => prefix.source).join('|'));

/** The token that begins at `start`, if it is in a format that secretlint knows. */
export function secretlintSpans(text: string, start: number): Span[] {
  const word = matchAt(/(?=[\w+/=.-]{0,40}?[A-Za-z\d]{6})[\w+/=.-]{20,2000}/y, text, start) ?? '';
  return PREFIXES.filter(([, prefix]) => word.search(prefix) === 0)
    .flatMap(([name]) => runRule(name, word))
    .map(([from, to]) => [start + from, start + to]);
}

/** Stands in for secretlint's core, which is asynchronous, slow to load and obeys comments in the text. */
function runRule(name: string, content: string): Span[] {
  // Most processes never get here, and an import would set the preset up in each of them.
  const { rules }: typeof Preset = require('@secretlint/secretlint-rule-preset-recommend');
  const spans: Span[] = [];
  const context = { createTranslator: () => () => '', report: ({ range }: { range: Span }) => spans.push(range) };
  const rule = rules.find(({ meta }) => meta.id === `@secretlint/secretlint-rule-${name}`);
  void rule?.create(context as never, {}).file?.({ content } as never);
  return spans;
}
