/** The user's one key: 256 random bits, spelled with a checksum so that a slip in copying is told at once. */
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { fileError, LeftoffError } from '../base/errors';
import { contentHash } from '../base/hash';
import { userFolder } from '../base/project/user-folder';
import { readText } from '../base/store/read';
import { replaceFile } from '../base/store/user-file';

const PREFIX = 'leftoff-key-';

export function spellKey(key: Buffer): string {
  return PREFIX + key.toString('hex') + contentHash(key).slice(0, 4);
}

/** `source` says where the text came from. The error never repeats the text. */
export function parseKey(text: string, source: string): Buffer {
  const spelled = text.replace(/\s/g, '');
  const key = Buffer.from(spelled.slice(PREFIX.length, PREFIX.length + 64), 'hex');
  if (key.length === 32 && spellKey(key) === spelled) return key;
  throw new LeftoffError('bad-input', t`${source} holds no whole key. Copy it again on the other machine.`);
}

function keyPath(name = 'user'): string {
  return join(userFolder('data'), 'travel', `${name}.key`);
}

function storedKey(): Buffer | undefined {
  const text = readText(keyPath());
  return text === undefined ? undefined : parseKey(text, keyPath());
}

export function findKey(): Buffer | undefined {
  const { LEFTOFF_KEY } = process.env;
  return LEFTOFF_KEY ? parseKey(LEFTOFF_KEY, 'LEFTOFF_KEY') : storedKey();
}

export function requireKey(): Buffer {
  const key = findKey();
  if (key) return key;
  throw new LeftoffError(
    'refused',
    t`This machine has no key yet. Run "leftoff key" on the one that pushed, and "leftoff key --set" here.`,
  );
}

/** Makes one if there is none. A machine without a key of its own keeps the one from the environment. */
export function keepKey(): Buffer {
  const key = findKey() ?? randomBytes(32);
  if (readText(keyPath()) === undefined) write(keyPath(), spellKey(key));
  return key;
}

/** Returns where the key that it replaces is kept, as only that one opens what was pushed with it. */
export function setKey(key: Buffer): string | undefined {
  const earlier = readText(keyPath())?.trim();
  const aside =
    earlier && earlier !== spellKey(key) ? keyPath(`replaced-${contentHash(earlier).slice(0, 8)}`) : undefined;
  if (aside && earlier) write(aside, earlier);
  write(keyPath(), spellKey(key));
  return aside;
}

function write(path: string, spelled: string): void {
  try {
    replaceFile(path, `${spelled}\n`);
  } catch (error) {
    throw fileError('write', path, error);
  }
}
