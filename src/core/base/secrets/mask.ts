import { oneLine, shorten } from '../text';
import {
  authHeaders,
  cookiesAndWebhooks,
  credentialCalls,
  driverPasswords,
  flagPasswords,
  keysInPaths,
  typedPasswords,
  urlPasswords,
} from './credentials';
import { labelledValues } from './labels';
import { privateKeys } from './pem';
import { type Finder, replaceSpans, type Span } from './spans';
import { awsPairs, gluedTokens, jsonWebTokens, numberedTokens, prefixedTokens, randomWords } from './tokens';

export const MASK = '[masked]';

const FINDERS: Finder[] = [
  prefixedTokens,
  gluedTokens,
  numberedTokens,
  jsonWebTokens,
  awsPairs,
  privateKeys,
  authHeaders,
  urlPasswords,
  flagPasswords,
  typedPasswords,
  cookiesAndWebhooks,
  keysInPaths,
  driverPasswords,
  credentialCalls,
  labelledValues,
  randomWords,
];
const SHORTEST_SECRET = '密碼:abc'.length;
/** A mask can lay bare a secret that was glued to the one it hides. The limit keeps the time linear. */
const MOST_PASSES = 5;

/** Replaces each secret in `text` with `[masked]`, and keeps the Markdown or JSON round it whole. */
export function maskSecrets(text: string): string {
  if (text.length < SHORTEST_SECRET) return text;
  let masked = text;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const spans = findSecrets(masked);
    if (spans.length === 0) break;
    masked = replaceSpans(masked, spans, MASK);
  }
  return masked;
}

/** A copy of plain JSON-like data with every string value masked. Keys stay as they are. */
export function maskDeep<T>(value: T): T {
  return mapTexts(value, maskSecrets);
}

export function mapTexts<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((each) => mapTexts(each, change)) as T;
  if (value === null || typeof value !== 'object' || value instanceof Date) return value;
  const copy = { ...value };
  for (const key in copy) copy[key] = mapTexts(copy[key], change);
  return copy;
}

/** One line of bounded length, so that a quote neither crowds out the rest nor poses as a heading. Masks first. */
export function clip(text: string, length = 400): string {
  return shorten(oneLine(maskSecrets(text)), length);
}

function findSecrets(text: string): Span[] {
  const spans: Span[] = [];
  for (const { clue, read } of FINDERS) {
    for (let match = clue.exec(text); match; match = clue.exec(text)) {
      const found = read(text, match);
      for (const span of found) spans.push(span);
      // A clue inside the secret would only read the same text again.
      clue.lastIndex = Math.max(clue.lastIndex, found[0]?.[1] ?? 0);
    }
  }
  return spans;
}
