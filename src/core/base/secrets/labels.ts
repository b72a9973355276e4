/** Values that a label points to: in the environment, JSON, YAML, XML, SQL, flags, code and sentences. */
import { type AssignedValue, readValue } from './assigned-value';
import { chosenPasswordAfter } from './passwords';
import { endOf, type Finder, matchAt, type Span } from './spans';
import { isCode, isHex, isMixed, isRandom, isScrambled, isStandIn, isUsualId, readsAsWord } from './values';

const LABEL =
  /pass(?:word|wd|phrase|code)?|pwd?|psk|secret|token|cred(?:ential)?|key|auth(?:orization)?|sess(?:ion)?id(?==)|[_.](?:session|sid)(?==)|sig(?:nature)?(?==)|login(?= ?[:=]|['"],| [\w-]{32})|_api(?= ?[:=])|(?:private|access)(?= ?[:=]|[ .-]\w)|(?<=\w-?)api(?=[ .:=-](?![\da-f]{40}\b)[\da-f]{8})|_pat(?= ?[:=])|crumb(?=:)|identified by|密[碼码鑰钥]|金鑰|口令|令牌|權杖/;
const CLUE = new RegExp(`(?:${LABEL.source})(?!ed\\b|or\\b|ing\\b)s?`, 'gi');
/** Without the letter of an escape before it. */
const NAME_BEFORE = /(?<!\\(?=[nrt]))[\w-]*$/;
const LONG_WORD = /[^\s"'&,;\\]{200,4096}/y;
/** The rest of a name such as `TOKEN_2` or `apiKeyProd`. `keyboard` and `AUTHOR` only begin like a label. */
const NAME_AFTER = /(?<![\w-])|(?:(?:[\d_-]|(?<=[a-z])[A-Z])[\w-]{0,30})?(?![\w-])/y;
/** Such a name holds something about a secret, or a key that opens nothing. */
const HOLDS_NO_SECRET =
  /(?:(?<!secret_?|sess(?:ion)?)id|name|file|path|dir|ur[li]|type|length|count|limit|size|ttl|expiry|header|field|label|prefix|pattern|regex|policy|version|hint|error|message|mode|address|fingerprint|algorithm)s?$|(?:pub|public|publishable|primary|foreign|sort|partition|cache|idempotency|project|row|object|site|host)[_ -]?keys?$|(?:\bpage|next_?page|next|continuation)_?token$/i;
/** These are everyday words too, so only a value that is assigned to them counts. */
const EVERYDAY = /^(?:[Pp]ass|PASS|pw|[Aa]uth|AUTH|[Cc]red|[Ss]ig|[Ll]ogin|[Aa]ccess|[Pp]rivate)$/;

const GLUE = /(?:\\[rnt]|[\s\\"'`*\]:=>(|：＝是為为?]){1,40}/y;
const SECOND_ARGUMENT = /(?<=(?:[( ]\\?["']|\.)[\w-]{1,60})\\?["'] ?, ?(?:'(?="))?(?=\\?["'])/y;
const JOINED_VALUE = /[.-][\w-]{20,4096}(?![\w/\\-]|\.\w)/y;
const PLAIN_WORD = /(?:[A-Z]?[a-z]{1,15}|[A-Z]{2,8})(?![\w./@+-])/y;
const LAST_WORD = /[\w-]{16,200}(?=$|["'`]|\\[rn]| ?[|;&<*\u2e80-\uffff])/my;
/** A line that follows a label by chance may well begin with one of these. */
const HASH_OR_NAME = /[\da-f]{8}|[A-Za-z\d]*[_-]/y;
const NAMES_A_PUBLIC_VALUE =
  /^(?:commit|sha|hash|checksum|digest|id|uuid|session|request|revision|fingerprint|file|branch|in|at|by|from)$/i;
/** Keys that people make up, licence keys, and random ones that happen to read well. */
const UNBROKEN =
  /^[A-Za-z]{3,}\d{3,}[A-Za-z]*$|^[a-z\d]{14,}$|^[A-Z\d]{16,}$|^(?=.*\d)(?=.*[A-Z])[A-Z\d]{3,6}(?:-[A-Z\d]{3,6}){3,}$/;
const MOST_WORDS_BETWEEN = 5;

export const labelledValues: Finder = {
  clue: CLUE,
  read(text, clue) {
    const [label] = clue;
    const before = text.slice(Math.max(0, clue.index - 30), clue.index);
    const joined = joinedValue(text, clue, before);
    if (joined) return [joined];
    const suffix = matchAt(NAME_AFTER, text, endOf(clue));
    if (suffix === undefined) return [];
    const end = endOf(clue) + suffix.length;
    if (matchAt(GLUE, text, end) === undefined) return [];
    const name = (NAME_BEFORE.exec(before)?.[0] ?? '') + label + suffix;
    if (HOLDS_NO_SECRET.test(before.slice(-14) + label + suffix)) return [];

    const value = chosenPasswordAfter(text, { name, label, end }) ?? randomValueAfter(text, name, end);
    // Reading a long word again from every label inside it would be slow. Only one near its end can have a new value.
    CLUE.lastIndex = Math.max(CLUE.lastIndex, end + (matchAt(LONG_WORD, text, end)?.length ?? 0) - 32);
    return value ? [spanOf(value)] : [];
  },
};

/** A key that is joined to its label, as in `acme-secret-<uuid>`. The name of a file or a branch is none. */
function joinedValue(text: string, clue: RegExpExecArray, before: string): Span | undefined {
  const value = matchAt(JOINED_VALUE, text, endOf(clue))?.slice(1);
  if (!value || !/key|token|secret|private|access/i.test(clue[0]) || /[/\\][\w.-]*$/.test(before)) return undefined;
  const isKey =
    isRandom(value) &&
    (isHex(value) || !value.split(/[_-]/).some((part) => /^[a-z]{4,}$/.test(part) && readsAsWord(part)));
  const start = endOf(clue) + 1;
  return isKey && !HOLDS_NO_SECRET.test(before.slice(-14) + clue[0]) ? [start, start + value.length] : undefined;
}

function spanOf({ start, text }: AssignedValue): Span {
  return [start, start + text.length];
}

/** The first value after a name, if it is random. A few words may come between, as in "the key for staging is …". */
function randomValueAfter(text: string, name: string, end: number): AssignedValue | undefined {
  let index = end;
  let previous = '';
  for (let words = 0; words <= MOST_WORDS_BETWEEN; words++) {
    const glue = matchAt(SECOND_ARGUMENT, text, index) ?? matchAt(GLUE, text, index);
    if (glue === undefined) return undefined;
    index += glue.length;
    const word = matchAt(PLAIN_WORD, text, index);
    const isValueTag = word?.toLowerCase() === 'value';
    const isAssigned = /[:=>(,|：＝是為为]/.test(glue) || /^(?:is|value|to)$/i.test(previous);
    const isOnNextLine = /\n|\\n/.test(glue);
    if (isOnNextLine && word && !isValueTag) return undefined;
    if (!word) {
      const isAlone = words === 0 && matchAt(LAST_WORD, text, index) !== undefined;
      if (isOnNextLine && !isAssigned && !(isAlone && matchAt(HASH_OR_NAME, text, index) === undefined))
        return undefined;
      const isArgument = isAlone && /^(?:login|auth)$/.test(name);
      if (EVERYDAY.test(name) && !(isAssigned && words === 0) && !isArgument) return undefined;
      const value = readValue(text, index - (/\\?["'`]$/.exec(glue)?.[0].length ?? 0), undefined);
      const isSure =
        isAssigned && (words === 0 || /^value$/i.test(previous)) && !/^(?:keys?|pass|login|access)$/i.test(name);
      // Leftoff's own hashes have 16 digits, and may follow a key's name or file.
      if (value && !isSure && /^[\da-f]{16}$/.test(value.text) && !/secret|token/i.test(name)) return undefined;
      const allowsHex = isAssigned || words === 0 || /[A-Z]{3}$/.test(name);
      return value && isKey(value, { isSure, allowsHex }) ? value : undefined;
    }
    if (NAMES_A_PUBLIC_VALUE.test(word) || (EVERYDAY.test(name) && !isValueTag)) return undefined;
    previous = word;
    index += word.length;
  }
  return undefined;
}

function isKey(
  { text, quoted }: AssignedValue,
  { isSure, allowsHex }: { isSure: boolean; allowsHex: boolean },
): boolean {
  if (text.length < (isSure ? 8 : 14) || text.startsWith('--') || /\s/.test(text) || isStandIn(text)) return false;
  // A mask in place of a JSON number would not parse.
  if (!quoted && (isCode(text) || /^[[{]|^-?\d{1,19}(?:$|[,.\]}])/.test(text))) return false;
  if (isHex(text) && !isSure)
    return (allowsHex || !isUsualId(text)) && (isRandom(text) || (isMixed(text) && !text.includes('-')));
  return isRandom(text) || (isSure && (UNBROKEN.test(text) || isScrambled(text) || (isHex(text) && isMixed(text))));
}
