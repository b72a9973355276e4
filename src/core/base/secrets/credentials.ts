/** Credentials in the places that protocols and programs have for them: headers, addresses and flags. */
import { endOf, type Finder, matchAt, type Span, TYPED_WORD, WORD_START } from './spans';
import { isMixed, isRandom, isStandIn } from './values';

const AUTHORIZATION_BEFORE = /(?<=authorization[\\"'`*\]]{0,4} ?[:=,] ?[\\"'`* ]{0,4})/iy;

/** The credentials after `Bearer`, `Basic` or `Token`, with or without the header's name. */
export const authHeaders: Finder = {
  clue: /([Bb]earer|BEARER|[Bb]asic|[Tt]oken) {1,4}(?=[\w.~+/-]{6})/g,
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
  return /bearer/i.test(scheme) && value.length >= 8 && (isRandom(value) || /[A-Za-z\d]{24}/.test(value));
}

const USER = /[^\s:/"'`\\<>|[\]]{0,256}:/y;
// A password may hold an unescaped `@` or `/`, but digits before a `/` are a port.
const PASSWORD = /(?!\d+[/?#,)])[^\s@"`\\<>|]{1,256}(?:@[^\s@/?,"'`\\<>|]{0,64}){0,4}(?=@[\w[$%{])/y;

export const urlPasswords: Finder = {
  clue: /:\/\/(?=[^\s:/]{0,256}:[^\s@]{1,256}@|([\w.~%+=-]{12,256})@)/g,
  read(text, clue) {
    if (clue[1]) return isRandom(clue[1]) ? secretAt(endOf(clue), clue[1]) : [];
    const user = matchAt(USER, text, endOf(clue));
    if (user === undefined) return [];
    const start = endOf(clue) + user.length;
    const password = matchAt(PASSWORD, text, start);
    // How documentation spells the form itself.
    if (/^(?:pass(?:word)?|pwd?|secret|token)$/i.test(password ?? '') && /^(?:user(?:name)?|name):/i.test(user))
      return [];
    const name = user.slice(0, -1);
    // GitHub's form, in which the user name is the token.
    if (password === 'x-oauth-basic' && name) return secretAt(endOf(clue), name);
    return secretAt(start, password);
  },
};

/** Whoever has a cookie's value or a webhook's address is let in, so all that is random in them is secret. */
export const cookiesAndWebhooks: Finder = {
  clue: /ookie[\\"'`*]{0,3}(?::| (?=\\?["']))[ \\"'`*]{0,4}((?:[\w.-]{1,64}=[^\s;"'`\\|]{0,4096}(?:; ?)?){1,50})|hooks?(?:b2|\.[a-z.]{1,30})?\/([\w/@%+=-]{16,512})/g,
  read(text, clue) {
    const [, cookies, path = ''] = clue;
    const isAddress =
      /^hooks?\./.test(clue[0]) || /:\/\/\S*$/.test(text.slice(Math.max(0, clue.index - 80), clue.index));
    if (!cookies && !isAddress) return [];
    const from = endOf(clue) - (cookies ?? path).length;
    return [
      ...(cookies ?? path).matchAll(cookies ? /(?<==)[^;]{12,}/g : /[^/]{20,}|(?<=catch\/(?:\d+\/)?)(\w*[a-z]\w*)/g),
    ]
      .filter(([value, afterCatch]) => (afterCatch || isRandom(value)) && !isStandIn(value))
      .map((value): Span => [from + value.index, from + endOf(value)]);
  },
};

/** After an API's version comes the name of a resource, so what is random there is a key. */
export const keysInPaths: Finder = {
  clue: /\/v\d\/(?<=:\/\/[\w.:-]{1,100}(?:\/api|\/ws)?\/v\d\/)([\w-]{20,200})(?![\w-]|\.\w)/g,
  read: (_text, clue) => (isRandom(clue[1] ?? '') ? secretAt(clue.index + '/v1/'.length, clue[1]) : []),
};

/** Database drivers whose addresses have no `://`. */
export const driverPasswords: Finder = {
  clue: /@(?:(?=tcp\(|unix\()(?<=\w:([^\s:"'`\\|]{1,100})@)|(?<=jdbc:oracle:\w{3,4}:\w{1,64}\/([^\s"'`\\|]{1,100})@))/g,
  read(_text, clue) {
    const password = clue[1] ?? clue[2] ?? '';
    return secretAt(clue.index - password.length, password);
  },
};

/** The password that follows the user's name in a call such as `NetworkCredential("ann", "…")`. */
export const credentialCalls: Finder = {
  clue: /\((?<=(?:(Credentials?|BasicAuth|DirectoryEntry|getConnection)|[Ll]og[Ii]n|[Ss]ign[Ii]n|authenticate|auth ?= ?)\()(?:[^\n(),]{1,100},)?\s{0,40}(\\?["'])[^"'\n]{1,100}\2,\s{0,40}\2([^\s"'\\]{6,100})(?=\2(?!,\s{0,40}\2))/g,
  read(_text, clue) {
    const [, isSure, , password = ''] = clue;
    return isSure || isMixed(password) ? secretAt(endOf(clue) - password.length, password) : [];
  },
};

/** `curl -u name:password`. Some services take the key as the name, with no password. */
function curlPassword(text: string, start: number): Span[] {
  const name = matchAt(/[\w.@-]{0,128}(?=:)/y, text, start);
  if (name === undefined || !text.slice(Math.max(0, start - 200), start).includes('curl')) return [];
  const password = matchAt(TYPED_WORD, text, start + name.length + 1);
  return !password && isRandom(name) ? secretAt(start, name) : secretAt(start + name.length + 1, password);
}

// Elsewhere `-p` is a port or a path, so each flag counts only among its own program's arguments.
const ARGUMENTS = String.raw`(?: (?!mkdir|ssh)[^\s|;&]{1,200})?(?: -[^\s|;&]{1,200}(?: (?!mkdir|ssh|-)[^\s|;&]{1,200})?){0,12}`;
const BEFORE_PASSWORD = new RegExp(
  String.raw`(?<=${WORD_START}(?:(?:mysql|mariadb)[a-z-]{0,8}${ARGUMENTS} -p|(?:sshpass|mongo(?:sh|dump|restore|export|import)?|(?:docker|podman|helm registry|az) login)${ARGUMENTS} -p ?|redis-cli${ARGUMENTS} -a |(?:sqlcmd|bcp|zip)${ARGUMENTS} -P ?|ldap[a-z]{3,7}${ARGUMENTS} -w ?|(?:psexec|PsExec|PSEXEC)[^\n|;&]{0,200} -p )(?:\\?["'])?)`,
  'y',
);

export const flagPasswords: Finder = {
  clue: / -(?:[paPw] ?(?!-)|(u |-user[ =]))(?:\\?["'])?(?=\S)/g,
  read(text, clue) {
    const start = endOf(clue);
    if (clue[1]) return curlPassword(text, start);
    const value = matchAt(BEFORE_PASSWORD, text, start) === undefined ? undefined : matchAt(TYPED_WORD, text, start);
    // `mongo -p 27017:27017` and `mysql -p3306:3306` publish a port.
    return /^\d+:\d+$/.test(value ?? '') ? [] : secretAt(start, value);
  },
};

/** Programs that take a password with no flag before it. The clue is their own name. */
export const typedPasswords: Finder = {
  clue: /(?:SecureString (?:-String )?(?=\\?["'])|htpasswd -[A-Za-z]{0,3}b[A-Za-z]{0,3} (?:[^\s|;&]{1,200} ){2}|echo (?=[^\s|]{1,100} ?\| ?(?:sudo -S|docker login)))(?:\\?["'])?/g,
  read: (text, clue) => secretAt(endOf(clue), matchAt(TYPED_WORD, text, endOf(clue))),
};

function secretAt(start: number, value: string | undefined): Span[] {
  return value === undefined || isStandIn(value) ? [] : [[start, start + value.length]];
}
