import { endOf, type Finder, matchAt, type Span, TYPED_WORD } from './spans';
import { isStandIn, looksGenerated } from './values';

const AUTHORIZATION_BEFORE = /(?<=authorization[\\"'`*\]]{0,4} ?[:=,] ?[\\"'`* ]{0,4})/iy;

/** The credentials after `Bearer`, `Basic` or `Token`, with or without the header's name. */
export const authHeaders: Finder = {
  clue: /(bearer|basic|token) {1,4}(?=[\w.~+/-]{6})/gi,
  read(text, clue) {
    const start = endOf(clue);
    const value = matchAt(/[\w.~+/-]*[\w~+/-]={0,2}/y, text, start) ?? '';
    const inHeader = matchAt(AUTHORIZATION_BEFORE, text, clue.index) !== undefined;
    const isSecret = inHeader ? !/^[a-z]{1,11}$|^[A-Z_]+$/.test(value) : isCredential(clue[1] ?? '', value);
    return isSecret && !isStandIn(value) ? [[start, start + value.length]] : [];
  },
};

function isCredential(scheme: string, value: string): boolean {
  if (/basic/i.test(scheme)) return /^[\w.@-]{2,}:[ -~]+$/.test(Buffer.from(value, 'base64').toString('latin1'));
  return /bearer/i.test(scheme) && value.length >= 8 && (looksGenerated(value) || /[A-Za-z\d]{24}/.test(value));
}

const USER = /[^\s:/"'`\\<>|[\]]{0,256}:/y;
// A password may hold an unescaped `@` or `/`, but digits before a `/` are a port.
const PASSWORD = /(?!\d+[/?#,)])[^\s@"`\\<>|]{1,256}(?:@[^\s@/?,"'`\\<>|]{0,64}){0,4}(?=@[\w[$%{])/y;

export const urlPasswords: Finder = {
  clue: /:\/\/(?=[^\s:/]{0,256}:[^\s@]{1,256}@)/g,
  read(text, clue) {
    const user = matchAt(USER, text, endOf(clue));
    if (user === undefined) return [];
    const start = endOf(clue) + user.length;
    const password = matchAt(PASSWORD, text, start);
    // GitHub's form, in which the user name is the token.
    if (password === 'x-oauth-basic' && user.length > 1) return secretAt(endOf(clue), user.slice(0, -1));
    return secretAt(start, password);
  },
};

/** `curl -u name:password`. */
export const curlPasswords: Finder = {
  clue: / (?:-u|--user)[ =](?:\\?["'])?[\w.@-]{1,64}:/g,
  read(text, clue) {
    if (!text.slice(Math.max(0, clue.index - 200), clue.index).includes('curl')) return [];
    return secretAt(endOf(clue), matchAt(TYPED_WORD, text, endOf(clue)));
  },
};

function secretAt(start: number, value: string | undefined): Span[] {
  return value === undefined || isStandIn(value) ? [] : [[start, start + value.length]];
}
