/** Passwords as people type them: after a program's short flag, or in a sentence. */
import { endOf, type Finder, matchAt, TYPED_WORD } from './spans';
import { isStandIn } from './values';

// Elsewhere `-p` is a port or a path, so each flag counts only after its own program.
const BEFORE_PASSWORD =
  /(?<=\b(?:(?:mysql\w*|mariadb)\b[^\n|;&]{0,200} -p|(?:sshpass|mongo\w*|(?:docker|podman|helm registry|az) login)\b(?:(?! ssh )[^\n|;&]){0,200} -p ?|redis-cli\b[^\n|;&]{0,200} -a )(?:\\?["'])?)/y;

export const flagPasswords: Finder = {
  clue: / -[pa] ?(?:\\?["'])?(?=[^\s-])/g,
  read(text, clue) {
    const start = endOf(clue);
    const value = matchAt(BEFORE_PASSWORD, text, start) === undefined ? undefined : matchAt(TYPED_WORD, text, start);
    // `mongo:7 -p 27017:27017` and `mysql:8 -p3306:3306` publish a port.
    return value && !isStandIn(value) && !/^\d+:\d+$/.test(value) ? [[start, start + value.length]] : [];
  },
};

/** "The password is hunter22", but not "the password is required" or "is sha256-hashed". */
export const spokenPasswords: Finder = {
  clue: /\b(?:password|passphrase) is (?:now )?[`"']?(?=[a-z]{3,}\d|\d+[a-z]{3})(?!sha\d|base\d|argon2|pbkdf2|utf\d|aes\d)/gi,
  read(text, clue) {
    const value = matchAt(TYPED_WORD, text, endOf(clue))?.replace(/[.,;)]{1,3}$/, '') ?? '';
    return value.length >= 6 ? [[endOf(clue), endOf(clue) + value.length]] : [];
  },
};
