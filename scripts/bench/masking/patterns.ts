/** Reads a scanner's regular expression, which is written for Go or Rust, and makes up texts that match it. */
import { random } from '../project';

const TOKEN =
  /\[\^?(?:\[:\w+:\]|\\.|[^\]])+\]|\(\?#[^)]*\)|\(\?[a-z-]+[:)]|\(\?P?<\w+>|\(\?[:=!]|\\x\w\w|\\.|\{\d+(?:, ?\d*)?\}\??|[*+?]\??|#.*|[\s\S]/g;
const NAMED_CLASSES: Record<string, string> = {
  alnum: 'A-Za-z\\d',
  alpha: 'A-Za-z',
  digit: '\\d',
  xdigit: 'A-Fa-f\\d',
};
const PRINTABLE = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
/** What a repeat with no upper bound adds at most. */
const MOST_ADDED = 24;

export function pick<T>(items: ArrayLike<T>): T {
  return items[random(items.length)] as T;
}

function tokensOf(pattern: string): string[] {
  const isVerbose = /\(\?[a-z]*x[a-z]*\)/.test(pattern);
  return (pattern.match(TOKEN) ?? []).flatMap((token) => {
    if (token.startsWith('#')) return isVerbose ? [] : ['#', ...tokensOf(token.slice(1))];
    if (/^\(\?(?:#|[a-z-]+\))/.test(token) || (isVerbose && !token.trim())) return [];
    if (token.startsWith('(?')) return token.replace(/\?[a-z-]+:/, '?:').replace(/\?P?<\w+>/, '');
    return token.replace(/\[:(\w+):\]/g, (_, name) => NAMED_CLASSES[name] ?? '').replace(/^\\z$/, '$');
  });
}

/** Node 20 has no flags for a part of a pattern, so each holds for the whole. */
export function toRegExp(pattern: string): RegExp {
  const flags = [...'ims'].filter((flag) => new RegExp(`\\(\\?[a-z]*${flag}[a-z]*[:)]`).test(pattern));
  return new RegExp(tokensOf(pattern).join(''), `d${flags.join('')}`);
}

export function drawMatch(pattern: string): string {
  const tokens = tokensOf(pattern);
  const readGroup = (): (() => string) => {
    const choices: (() => string)[][] = [[]];
    for (let token = tokens.shift(); token && token !== ')'; token = tokens.shift()) {
      if (token === '|') choices.push([]);
      else choices.at(-1)?.push(repeated(token.startsWith('(') ? readGroup() : character(token), tokens));
    }
    return () => pick(choices).reduce((text, draw) => text + draw(), '');
  };
  return readGroup()();
}

function character(token: string): () => string {
  const pattern = new RegExp(`^${token}$`);
  const allowed = PRINTABLE.filter((each) => pattern.test(each));
  return () => pick(allowed) ?? '';
}

function repeated(draw: () => string, tokens: string[]): () => string {
  const next = (tokens[0] ?? '').replace(/^[*+?]/, (sign) => ({ '*': '{0,}', '+': '{1,}' })[sign] ?? '{0,1}');
  const [, least, comma, most] = /^\{(\d+)(,?) ?(\d*)\}/.exec(next) ?? [];
  if (!least) return draw;
  tokens.shift();
  const spread = most ? Number(most) - Number(least) : comma ? MOST_ADDED : 0;
  return () => Array.from({ length: Number(least) + random(spread + 1) }, draw).join('');
}
