/** Secrets that need no label: a vendor's prefix gives them away, or sheer randomness does. */
import { SECRETLINT_PREFIX, secretlintSpans } from './secretlint';
import { endOf, type Finder, matchAt, type Span, startsWord, WORD_START } from './spans';
import { countWords, isRandom, isUsualId } from './values';

/** Whatever follows these is a token, unless it is plainly words. */
const SURE_PREFIX =
  /[sr]k_(?:live|test|prod)_|sk-(?:proj|ant)-|whsec_|gh[pousr]_|github_pat_|gl(?:pat|rt|dt|cbt|ffct|ft|imt|agent|oas|ptt|soat)-|xox[a-zA-Z]-|GOCSPX-|FLWSECK(?:_TEST)?-|ya29\.|tskey-|leftoff-key-|duffel_(?:live|test)_|fio-u-|pat-(?:na|eu|ap)\d-|VF\.(?:DM|WS)\.|figp_|dp\.(?:st|ct|pt|sa|scim|audit)\./;
/** These also begin ordinary names, such as `npm_package_version`, so the rest must be random. */
const COMMON_PREFIX =
  /(?:sk|npm|hf|bkua|NF|sub-c|nvapi|sbp|slk|tfp|pul|ico|p8e|pplx|pypi|rdme|rubygems|xkeysib|sntry[su]|sgp|sq[upa]|do[opr]_v1|pscale_[a-z]{2,5}|sm_[aps]at|s4t2..|sq0(?:atp|csp)|access-(?:sandbox|development|production)|API|PMAK|NR(?:AK|II|JS|AA|RA)|A3)[_-]|v1\.0-|\bs\.(?=[A-Za-z\d]{24}\b)/;
/** Any vendor may put one of these before a key, and anybody before an id. */
const PLAIN_PREFIX = /(?:key|token|secret|pat|api|live|test)[_-]/;
const ANY_PREFIX = [SURE_PREFIX, COMMON_PREFIX, SECRETLINT_PREFIX, PLAIN_PREFIX].map(({ source }) => `(${source})`);
const TOKEN_REST = /[\w-]*(?:[+=]{1,3}[\w-]+){0,20}(?:\.(?=[a-z]*[\dA-Z][\w-]{8})[\w-]+){0,3}/y;

/** Looking back from each joint in a long word takes a third of the time of trying every prefix at every letter. */
export const prefixedTokens: Finder = {
  clue: new RegExp(`[_.-](?=[\\w+/=.-]{12})(?<=${ANY_PREFIX.join('|')})`, 'g'),
  read(text, clue) {
    const [, sure, common, other, plain] = clue;
    const start = endOf(clue) - (sure ?? common ?? other ?? plain ?? '').length;
    // secretlint knows a token only at its exact length, but one that was cut short is still secret.
    const known = plain ? [] : secretlintSpans(text, start).map(([from, to]): Span => [from, endOfToken(text, to)]);
    if (other || !(startsWord(text, start) || /^(?:key|token|secret)/.test(plain ?? ''))) return known;
    const head = matchAt(/[\w+=-]{12,64}/y, text, endOf(clue)) ?? '';
    const isToken = sure
      ? /[\dA-Z]|[a-z]{16}/.test(head)
      : isRandom(head) && !(plain && isNameWithId(text, start, head));
    return isToken ? [[start, endOfToken(text, endOf(clue))], ...known] : known;
  },
};

function endOfToken(text: string, index: number): number {
  return index + (matchAt(TOKEN_REST, text, index)?.length ?? 0);
}

/** Such as `test-<uuid>`, `cache-key-<hash>` and `dist/api-<hash>.js`. */
function isNameWithId(text: string, start: number, head: string): boolean {
  return (
    !/[A-Za-z\d]{20}/.test(head) ||
    matchAt(/(?<=[/\\.]|\/[\w-]{1,40}|[Cc]ache[_-])|[\w-]{1,80}\.[a-z]{2,5}\b/y, text, start) !== undefined
  );
}

/** Prefixes with no joint after them. */
export const gluedTokens: Finder = {
  clue: /(?:AIza|AT[AC]TT)[\w=-]{12}|(?:LTAI|GR1348941|EAAA)[\w-]{20}|SK[\dA-Fa-f]{32}|dapi[\da-f]{32}/g,
  read: (text, clue) => (startsWord(text, clue.index) ? [[clue.index, endOfToken(text, endOf(clue))]] : []),
};

/** An account's number with its key, as bots and OAuth services join them. A line's number before a hash is none. */
export const numberedTokens: Finder = {
  clue: /\d{4}[:|%.]([\w-]{27,200}(?:\.[\da-f]{32})?)(?![\w/-]|\.\w)/g,
  read(text, clue) {
    const [, key = ''] = clue;
    const isKey =
      /^[\da-f]{32}\./.test(key) || (/\d{4}$/.test(text.slice(clue.index - 4, clue.index)) && isRandom(key));
    const isId = isUsualId(key) && clue[0][4] !== '|';
    return isKey && !isId ? [[endOf(clue) - key.length, endOf(clue)]] : [];
  },
};

/** Shorter ones are mostly the ids of records. Longer ones are data, such as an image, which has no dots. */
const [FEWEST_RANDOM, LONGEST_RANDOM_WORD, LONGEST_WITH_DOTS] = [28, 1000, 4000];
const WORD_BEFORE = /(?<=([\w+/~.%-]*))/y;
const WORD_AFTER = /[\w+/~.%-]*={0,2}/y;
const PUBLIC_BEFORE =
  /(?:base64,|h1:|SHA256:|ssh-\w+ |nistp\d+ |(?:\bid|_id|Id|ID|[Hh]ash|[Cc]ursor|[Cc]hecksum|[Ii]ntegrity|[Pp]ub(?:lic)?[_ ]?[Kk]ey)[\\"'` ]{0,3}[:=][\\"'` ]{0,3})$/;
const PUBLIC_OR_PATH =
  /^(?:sha\d+-|pk_(?!\d)|[~.]{0,2}\/[\w.-]*[a-z]{3}\/|\/\/|[a-z-]{3,}\/)|\.[a-z]{2,5}(?:\/|$)|\/[a-z]{4,}\/|\d\.\d+[A-Za-z-]\d+\.\d/;

/** A long random word that is no hash, id or path. */
export const randomWords: Finder = {
  // No long random word lacks one of these, and few others have one.
  clue: /[A-Za-z]\d\d?[A-Za-z]|[a-z][A-Z][a-z]?[A-Z]/g,
  read(text, clue) {
    WORD_BEFORE.lastIndex = clue.index;
    const from = clue.index - (WORD_BEFORE.exec(text)?.[1]?.length ?? 0);
    const end = clue.index + (matchAt(WORD_AFTER, text, clue.index)?.length ?? 0);
    randomWords.clue.lastIndex = end;
    if (end - from < FEWEST_RANDOM || end - from > LONGEST_WITH_DOTS) return [];
    if (end - from > LONGEST_RANDOM_WORD && !/\.\w/.test(text.slice(from, end))) return [];
    // After a backslash comes the letter of an escape, or a folder on Windows.
    const isEscaped = text[from - 1] === '\\';
    if (isEscaped && !/[nrt]/.test(text.charAt(from))) return [];
    // The sign of a patch's line stays.
    const start = from + (isEscaped || matchAt(/^[+-]/my, text, from) ? 1 : 0);
    const word = text.slice(start, end).replace(/\.{1,3}$/, '');
    if (PUBLIC_OR_PATH.test(word) || PUBLIC_BEFORE.test(text.slice(Math.max(0, from - 20), from))) return [];
    return isMostlyRandom(word) && !isBlockOfData(text, start, end) ? [[start, start + word.length]] : [];
  },
};

function isMostlyRandom(word: string): boolean {
  const parts = word.split(/[^A-Za-z\d]+/);
  const isHash = (part: string): boolean => /^(?:[\da-f]+|[\dA-F]+)$/.test(part);
  const odd = parts.filter((part) => !isHash(part) && !/^(?:[A-Z]?[a-z]{1,12}|[A-Z]{1,12})$/.test(part)).join('-');
  // Some vendors join a random name to a key in hexadecimal.
  const hasKey = odd.length >= 12 && parts.some((part) => part.length >= 64 && isHash(part));
  // An identifier full of abbreviations, such as `OAuth2JwtS3ProviderFactory`, still holds whole words.
  const isName = countWords(odd) >= (/\d/.test(odd) ? 2 : 1);
  return (odd.length >= FEWEST_RANDOM || hasKey) && isRandom(odd) && !isName;
}

/** A certificate's lines. A private key's have a finder of their own. */
function isBlockOfData(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 70), start);
  return /(?:CERTIFICATE-{5}|PUBLIC KEY-{5}|\s[+-]?[A-Za-z\d+/]{64})\r?\n[ +-]{0,4}$/.test(before) && end - start <= 65;
}

export const jsonWebTokens: Finder = {
  // A header that was written with spaces or line breaks does not begin with `eyJ`.
  clue: /e(?:yJ|(?<![\w-]e)[wy](?=[\w-]{14,1000}\.e[wy]))[\w-]{8}[\w-]*(\.[\w-]*(?:\.[\w-]+){0,3})?/g,
  // Without a second part it is any base64 JSON, such as a source map.
  read: (_text, clue) => (/^\.(?:e[wy]|[\w-]{16}|\.[\w-]{16})/.test(clue[1] ?? '') ? [[clue.index, endOf(clue)]] : []),
};

const AWS_SECRET = new RegExp(`(?<![+/])${WORD_START}(?<!\\\\)[A-Za-z\\d+/]{40}(?![\\w+/=])`, 'g');
const AWS_PAIR_DISTANCE = 200;

/** An AWS secret has no prefix, so only the key id near it gives it away. */
export const awsPairs: Finder = {
  clue: /A(?:[KSB]IA|CCA|3T[A-Z\d])[A-Z\d]{16}(?![A-Za-z\d])/g,
  read(text, clue) {
    if (!startsWord(text, clue.index)) return [];
    const from = Math.max(0, clue.index - AWS_PAIR_DISTANCE);
    const secrets = [...text.slice(from, endOf(clue) + AWS_PAIR_DISTANCE).matchAll(AWS_SECRET)]
      .filter(([secret]) => /[a-z]/.test(secret) && /[A-Z]/.test(secret))
      .map((secret): Span => [from + secret.index, from + endOf(secret)])
      .filter(([start, end]) => startsWord(text, start) && !/[\w+/=]/.test(text.charAt(end)));
    return [[clue.index, endOf(clue)], ...secrets];
  },
};
