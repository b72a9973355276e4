/** What a value says about itself, whatever its label: its length, its alphabet and how random it is. */

const REFERENCE =
  /^(?:\$(?:[{(]|env:|[A-Z_][A-Z\d_]*(?![a-z\d])|[a-zA-Z_]+(?:$|->|[.[])|\d$)|%\w+%|%\(?\w*\)?s$|#?\{|<|process\.env|os\.environ)/;
const BLANK = /^(?:[^\dA-Za-z\x80-\uffff]*|x+|X+|….*|\[[A-Za-z_ ]+\]?|(?:[Yy]our|YOUR)[A-Za-z_ -]*)$/;
const PATH =
  /^(?:\.{1,2}\/|~\/|\/(?:[a-z]+|Users)\/|[A-Za-z]:(?:$|[\\/])|[a-z]+:\/\/)|^[\w./-]*\/[\w.-]*\.[a-z]{1,5}(?::\d+){0,2}$/;

/** Whether a value only stands for a secret: a variable, a blank to fill in, or the file that holds it. */
export function isStandIn(value: string): boolean {
  const head = value.slice(0, 200);
  return head.includes('[masked') || REFERENCE.test(head) || BLANK.test(head) || PATH.test(head);
}

const MOST_JUDGED = 200;
const MOST_IN_NAME = 120;
/** For `a` to `z`, the letters that follow it in 95% of the pairs in programmers' words. */
const FOLLOWERS =
  `bcdfgiklmnprstuvwxy aeilorsuy acehiklorstu adeilorsuy abcdefgilmnpqrstvwxy aefilortu aeghilnorsu aeiortu
  abcdefglmnoprstvxz eos eis adeilostuy abeilmopsu acdefgiklnostuv abcdfgiklmnoprstuvw aehiloprstu u acdegiklmnoprstuvy
  acehiklopstuy acehiloprstuy abcdegilmnprst aeio aehinor eipt nps e`.split(/\s+/);
const HEX = /^(?:0x)?[\da-f]{8}[\da-f-]*$/i;

/** Commit ids, checksums and UUIDs look the same, so such a value needs a label that leaves no doubt. */
export function isHex(value: string): boolean {
  return HEX.test(value.slice(0, MOST_JUDGED));
}

/** A UUID, or as long as a commit's id or a common checksum. Programs print these in one letter case. */
export function isUsualId(value: string): boolean {
  const isOneCase = !/[a-f]/.test(value) || !/[A-F]/.test(value);
  return isOneCase && /^(?:\w{8}(?:-\w{4}){3}-\w{12}|(?:0x)?(?:\w{32}|\w{40}|\w{64}|\w{128}))$/.test(value);
}

/** Whether a value reads as drawn by a machine, and not as words, a number or a name such as `utf8Decoder`. */
export function isRandom(value: string): boolean {
  const head = value.slice(0, MOST_JUDGED);
  if (head.length < 8) return false;
  if (/(?<![A-Za-z\d])(?:0x)?[\dA-Fa-f]{16}|^[\da-f]{8}(?:-[\da-f]{4}){3}-/i.test(head))
    return !/^(.)\1*$|(?:0+-){3}/.test(head);
  const parts = head.split(/[^A-Za-z\d]+/);
  // One random part is enough, whatever words a vendor puts before it. Short ones may be abbreviations.
  return parts.some((part) => part.length >= 12 && isOdd([part])) || (/[A-Za-z\d+]{6}/.test(head) && isOdd(parts));
}

/** What a generator draws from the whole keyboard. No run of letters in it is long enough for `isRandom` to judge. */
export function isScrambled(value: string): boolean {
  const head = value.slice(0, MOST_JUDGED);
  const runs = head.match(/[a-z]+|[A-Z]+|\d+|./g) ?? [];
  const isPattern = /^\^|\w-\w\]|\$\{|\\[dsw]/.test(head);
  return (
    head.length >= 16 && runs.length > head.length / 2 && /\d/.test(head) && /[!@#$%^&*;?~]/.test(head) && !isPattern
  );
}

/** In words, about one pair of neighbours in ten is odd. In random text, more than half are. */
function isOdd(parts: string[]): boolean {
  let pairs = 0;
  let odd = 0;
  for (const part of parts) {
    for (let index = 1; index < part.length; index++, pairs++) odd += oddness(part, index);
  }
  return odd >= 2 + pairs * 0.26;
}

/** How many capitalized runs of five letters or more read as words. Long random text has one by chance. */
export function countWords(value: string): number {
  return value.length > MOST_IN_NAME ? 0 : (value.match(/[A-Z][a-z]{4,}/g) ?? []).filter(readsAsWord).length;
}

export function readsAsWord(word: string): boolean {
  return [...word].every((_, index) => index === 0 || oddness(word, index) === 0);
}

function oddness(part: string, index: number): number {
  const [before, after] = [part.charAt(index - 1), part.charAt(index)];
  if (before <= '9' || after <= '9') return before <= '9' && after <= '9' ? 0.2 : 1;
  if (before < 'a' || after >= 'a') return follows(before, after) ? 0 : 1;
  // A capital that begins a word, as in `getUser`.
  const next = part.charAt(index + 1);
  return next >= 'a' && follows(after, next) ? 0.4 : 1;
}

function follows(before: string, after: string): boolean {
  return FOLLOWERS[(before.charCodeAt(0) | 32) - 97]?.includes(after.toLowerCase()) ?? false;
}

const SETTING =
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|(?:en|dis)abled?|always|never|auto|default|empty|unset|required|optional|inherit|hidden|hashed|encrypted|redacted|todo|tbd)(?:$|[,;])/i;
const TYPE =
  /^(?:string|str|number|int|bool|boolean|bytes|buffer|any|unknown|void|object|text|await|new|this|function|async|typeof)(?:$|[,;])/i;
const STANDARD =
  /^(?:[bs]crypt|argon2|pbkdf2|sha-?\d|md5|hmac|aes|rsa|ed25519|[hre]s(?:256|384|512)|base(?:32|64)|utf-?\d|oauth|jwt|varchar|uint\d|int\d|2fa)[a-z\d]{0,3}(?:[-_/(][\w-]*)?$/i;
/** Also a version, a time or a colour. */
const QUANTITY =
  /^(?:[~^<>≥v]|min-|max-)?\d+(?:[.,:/+–-]\d+)*(?:[+%x×]|[-_/][a-z-]+|[a-z]{1,2}|min|secs?|days?|chars?|bits?)$|^[~^v]?\d+(?:[.:/–-]\d+)+$|^#[\da-f]{3,8}$/i;

/** Whether a value tells something about a secret: that it is on, its type, its algorithm or its size. */
export function isDescription(value: string): boolean {
  return value.length < 40 && [SETTING, TYPE, STANDARD, QUANTITY].some((pattern) => pattern.test(value));
}

/** Such as `hunter22` or `p@ssword`: no word, name or number is spelled so. */
export function isMixed(value: string): boolean {
  return /[A-Za-z][\d!@#$%^&*]|[\d!@#$%^&*][A-Za-z]/.test(value) && !/\s/.test(value);
}

const EXPRESSION =
  /^[!&*@+-]{0,2}(?:[A-Za-z_$][\w$]*(?:(?:[?!]?\.|->|::)[A-Za-z_$#][\w$]*)*(?:\?\.)?[([]|[([/]|[A-Za-z_$][\w$]*(?:(?:[?!]?\.|->|::)[A-Za-z_$#][\w$]*)+(?:$|[^\w$.]))/;

/** A call, an index or a property. Generated keys hold dots and slashes too. */
export function isCode(value: string): boolean {
  const head = value.slice(0, MOST_JUDGED);
  return EXPRESSION.test(head) && !isRandom(/^[\w.+/-]*/.exec(head)?.[0] ?? '');
}
