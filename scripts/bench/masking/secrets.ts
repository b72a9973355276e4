/** Made-up secrets in the shapes of public scanners' rules. */
import { readFileSync } from 'node:fs';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { attempt } from '../../../src/core/base/attempt';
import { drawMatch, pick, toRegExp } from './patterns';

export interface Sample {
  rule: string;
  text: string;
  secret: string;
}

const DRAWS = 10;
/** Scanners also look for what goes with a secret. */
const NO_SECRET =
  /(?:\bid|domain|(?<!webhook |in a |sensitive-)url|host|username|name|email|\barn|bucket)$|\bpub(?:lic)?\b|hash/i;
/** What is secret in an address is its password, or the end of a webhook's path. */
const IN_ADDRESS = /:\/\/[^\s:/]*:([^\s@]+)@|:\/\/hooks\.[\w./-]+\/(\w+)/d;
/** Some examples hold a variable in the secret's place, and some groups take in a whole document round it. */
const NOT_ONE_VALUE = /^["']?(?:\$|%\w+%|#\{)|^\{|;.*=/;
const FEWEST_DRAWN = 4;
const LABELS = [
  'NAME_API_KEY=§',
  'export NAME_TOKEN="§"',
  'name_secret: §',
  '"nameApiKey": "§",',
  "const nameToken = '§';",
  'the name key is §',
  'curl -H "X-name-Key: §"',
  '--name-token §',
  '<nameKey>§</nameKey>',
  'https://api.name.com/v1/items?api_key=§&page=2',
];

/** gitleaks has no examples. A pattern that asks for the vendor's name gets it in one of ten labels. */
export function drawnFromPatterns(file: string): Sample[] {
  const { rules } = parseToml(readFileSync(file, 'utf8')) as { rules: { id: string; regex?: string; path?: string }[] };
  return rules.flatMap(({ id: rule, regex, path }) => {
    if (!regex || path || NO_SECRET.test(rule) || /^(?:generic|curl|private-key)/.test(rule)) return [];
    const labelled = /\{0,5\}(\(.*\))\(\?:\[\\x60/.exec(regex)?.[1];
    const [vendor = ''] = rule.split('-');
    const name = (word: string): string => (word === 'NAME' ? vendor.toUpperCase() : vendor);
    return LABELS.map((label) => {
      const drawn = drawMatch(labelled ?? regex.replace(/\(\?:\[\\x60.*$/, '')).trim();
      const text = labelled ? label.replace(/name/i, name).replace('§', () => drawn) : drawn;
      return { rule, text, secret: IN_ADDRESS.exec(drawn)?.findLast(Boolean) ?? drawn };
    });
  });
}

interface Rule {
  id: string;
  name: string;
  pattern: string;
  examples?: unknown[];
  categories?: string[];
  visible?: boolean;
}

/** Nosey Parker's and Kingfisher's rules come with examples, in which the last group holds the secret. */
export function drawnFromExamples(file: string): Sample[] {
  const rules: Rule[] = attempt(() => parseYaml(readFileSync(file, 'utf8'), { uniqueKeys: false }).rules) ?? [];
  return rules.flatMap(({ id: rule, name, pattern, examples = [], categories, visible }) => {
    if (visible === false || NO_SECRET.test(name) || (categories && !categories.includes('secret'))) return [];
    const expression = attempt(() => toRegExp(pattern));
    const drawers = examples
      .slice(0, DRAWS)
      .flatMap((example) => (expression && drawer(`${example}`, expression)) ?? []);
    return Array.from({ length: drawers.length && DRAWS }, () => ({ rule, ...pick(drawers)() }));
  });
}

/** Draws each letter and digit anew from the example's own alphabet, unless the rule needs it as it is. */
function drawer(example: string, expression: RegExp): (() => Omit<Sample, 'rule'>) | undefined {
  const placeIn = (text: string) => expression.exec(text)?.indices?.findLast(Boolean);
  const place = placeIn(example);
  if (!place) return undefined;
  const [start, end] = IN_ADDRESS.exec(example)?.indices?.findLast(Boolean) ?? place;
  if (NOT_ONE_VALUE.test(example.slice(start, end))) return undefined;
  const fits = (text: string): boolean => `${placeIn(text)}` === `${place}`;
  const replaced = (text: string, index: number, character: string): string =>
    text.slice(0, index) + character + text.slice(index + 1);
  const free = Array.from({ length: end - start }, (_, offset) => start + offset).filter((index) => {
    const old = example.charAt(index).toLowerCase();
    const others = [...'1b2cBC'].filter((other) => other.toLowerCase() !== old);
    const isEscape = example[index - 1] === '\\';
    return /[a-z\d]/.test(old) && !isEscape && others.some((other) => fits(replaced(example, index, other)));
  });
  // Such as a rule that looks only for the first line of a private key.
  if (free.length < FEWEST_DRAWN) return undefined;
  const seen = free.map((index) => example[index]).join('');
  const letters = /^[\da-f]+$/i.test(seen) ? 'abcdef' : 'abcdefghijklmnopqrstuvwxyz';
  const kinds = [letters, letters.toUpperCase(), '0123456789'];
  const alphabet = kinds.filter((kind) => new RegExp(`[${kind}]`).test(seen)).join('');
  return () => {
    const text = free.reduce(
      (sofar, index) => Array.from({ length: 8 }, () => replaced(sofar, index, pick(alphabet))).find(fits) ?? sofar,
      example,
    );
    return { text, secret: text.slice(start, end) };
  };
}
