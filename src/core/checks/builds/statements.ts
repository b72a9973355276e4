/** A script as its top-level statements, the units that a bundler keeps or drops. */
import { closingBrackets, type ScriptToken, scriptTokens } from '../imports/script-tokens';

export interface Statement {
  /** What it declares. A statement without a name runs for its effect. */
  name?: string;
  isExported: boolean;
  isDefaultExport: boolean;
  /** The identifiers in it. */
  uses: Set<string>;
  literals: Literal[];
}

export interface Literal {
  /** The longest part that a compiler leaves as it is. */
  text: string;
  line: number;
  /** False where a type, a development check or a plugin may keep it out of the output. */
  isCertain: boolean;
  /** Its key in a top-level object, from which some bundlers drop the keys that nothing reads. */
  key?: string;
}

const DECLARATION =
  /^(export )?(default )?(?:async |abstract )?(?:const|let|var|function(?: \*)?|class) (?!extends )(\S+)/;
const ERASED = /^(export )?(default )?(import (?![(.])|type |interface |declare |(const )?enum |[{*] )/;
const CONTINUES = /^([,.=(+?:|&]|=>|&&|\|\||\?\?|else|catch|finally|extends)$/;
const CONDITIONAL_ON_BUILD = /^(NODE_ENV|env|__[A-Z_]+__|DEV|PROD|DEBUG|dev|debug|is(Dev|Prod|Debug)\w*|vitest|hot)$/;
const STRIPPED_CALL = /^(assert\w*|invariant|warning|debug|require|import|URL|defineMessages?|t|\$t)$/;
const STRIPPED_PROPERTY = /^(defaultMessage|description|displayName|data-test\w*|class(Name)?|style|css|tw)$/;
const TYPE_BEFORE = /^([|<[]|as|satisfies|extends|is|from)$/;
const UNSTABLE = /\\(?:u\{\w+\}|u\w{4}|x\w\w|[\s\S])|&#?\w+;|\s{2,}|[\p{C}"'`<>&/${}]/u;
const MIN_WEIGHT = 10;
const MAX_LENGTH = 120;

export async function readStatements(path: string, source: string): Promise<Statement[]> {
  return splitStatements(await scriptTokens(path, source)).flatMap((tokens) => {
    const start = tokens
      .slice(0, 6)
      .map(({ value }) => value)
      .join(' ');
    if (ERASED.test(start)) return [];
    const isDefaultExport = start.startsWith('export default ');
    const uses = new Set(tokens.filter(({ type }) => /Identifier/.test(type)).map(({ value }) => value));
    const name = DECLARATION.exec(start)?.[3] ?? (isDefaultExport ? 'default' : undefined);
    const isExported = start.startsWith('export ');
    return { name, isExported, isDefaultExport, uses, literals: literalsIn(tokens, /\.[cm]?jsx?$/.test(path), uses) };
  });
}

function splitStatements(tokens: ScriptToken[]): ScriptToken[][] {
  const closing = closingBrackets(tokens);
  const statements: ScriptToken[][] = [];
  let start = 0;
  for (let index = 0; index < tokens.length; index++) {
    index = closing.get(index) ?? index;
    const [token, next] = [tokens[index], tokens[index + 1]];
    const startsLine = next?.type === 'IdentifierName' && next.column <= (tokens[start]?.column ?? 0);
    const isBroken = startsLine && !CONTINUES.test(token?.value ?? '') && !CONTINUES.test(next.value);
    if (!next || token?.value === ';' || isBroken) {
      statements.push(tokens.slice(start, index + 1));
      start = index + 1;
    }
  }
  return statements;
}

function literalsIn(tokens: ScriptToken[], isUntyped: boolean, uses: Set<string>): Literal[] {
  const valueAt = (index: number): string => tokens[index]?.value ?? '';
  const isConditional =
    [...uses].some((name) => CONDITIONAL_ON_BUILD.test(name)) ||
    tokens.some(({ value }, index) => value === 'if' && /^(false|0)$/.test(valueAt(index + 2)));
  const closing = closingBrackets(tokens);
  const isObject = tokens.slice(0, 8).some(({ value }, index) => value === '=' && valueAt(index + 1) === '{');
  let strippedUntil = -1;
  return tokens.flatMap((token, index) => {
    const before = valueAt(index - 1);
    if (token.value === '(' && STRIPPED_CALL.test(before))
      strippedUntil = Math.max(strippedUntil, closing.get(index) ?? 0);
    const isTemplate = token.type.includes('Template');
    if (!isTemplate && !/^(StringLiteral|JSXText|JSXString)$/.test(token.type)) return [];
    const text = distinctivePart(token.value);
    if (!text) return [];
    const isDoubtful =
      isConditional ||
      index < strippedUntil ||
      (!isUntyped && mayBeType(tokens, index, text)) ||
      isUnusedLocal(tokens, index) ||
      (isTemplate && !/^([(=,:[?+{]|=>|return)$/.test(before)) ||
      STRIPPED_PROPERTY.test(valueAt(index - 2));
    return {
      text,
      line: token.line,
      isCertain: !isDoubtful,
      key: isObject && before === ':' ? valueAt(index - 2) : undefined,
    };
  });
}

/** Without a parser, `kind: 'gift-card'` may be a type or a value. Prose in that place is taken for a value. */
function mayBeType(tokens: ScriptToken[], index: number, text: string): boolean {
  const [third = '', second, before = ''] = [3, 2, 1].map((back) => tokens[index - back]?.value);
  if (TYPE_BEFORE.test(before) || tokens[index + 1]?.value === '|' || third === 'type') return true;
  if (before !== ':' && before !== '?') return false;
  return /^[!-~]+$/.test(text) || second === ')' || /^(let|const|var|readonly|\()$/.test(third);
}

function isUnusedLocal(tokens: ScriptToken[], index: number): boolean {
  const isLocal = index > 4 && /^(const|let|var)$/.test(tokens[index - 3]?.value ?? '');
  return isLocal && tokens.filter(({ value }) => value === tokens[index - 2]?.value).length === 1;
}

function distinctivePart(literal: string): string | undefined {
  // A Chinese character says as much as a few letters.
  const weight = (text: string): number => Buffer.byteLength(text);
  const [longest = ''] = literal
    .split(UNSTABLE)
    .map((part) => part.trim())
    .sort((a, b) => weight(b) - weight(a));
  const isDirective = /^use (strict|client|server)$/.test(longest);
  const isDistinctive = weight(longest) >= MIN_WEIGHT && /\p{L}/u.test(longest) && !isDirective;
  return isDistinctive ? [...longest].slice(0, MAX_LENGTH).join('') : undefined;
}
