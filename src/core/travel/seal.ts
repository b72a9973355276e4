/**
 * AES-256-GCM, under a key and nonce that HKDF-SHA-256 derives from the user's key and a random salt. The header and
 * the ref's name are authenticated too, so a parcel opens only on the ref that it was made for.
 */
import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import { t } from '@vscode/l10n';
import { attempt } from '../base/attempt';
import { LeftoffError } from '../base/errors';

export const REFS = 'refs/leftoff/';
const VERSION = 1;
const HEADER = Buffer.from(`leftoff parcel ${VERSION}\n`);
const [SALT_BYTES, TAG_BYTES, ID_LENGTH] = [32, 16, 16];

export function newCloneId(): string {
  return randomBytes(ID_LENGTH / 2).toString('hex');
}

/** The clone's random id, and a mark by which only the key's owner knows their own refs. */
export function refOf(key: Buffer, clone: string): string {
  const mark = createHmac('sha256', derive(key, '', 'ref', 32)).update(clone);
  return REFS + clone + mark.digest('hex').slice(0, ID_LENGTH);
}

export function cloneOf(ref: string): string {
  return ref.slice(REFS.length, REFS.length + ID_LENGTH);
}

export function seal(key: Buffer, ref: string, content: Buffer): Buffer {
  const salt = randomBytes(SALT_BYTES);
  const cipher = createCipheriv('aes-256-gcm', ...secretsOf(key, salt)).setAAD(boundTo(ref));
  return Buffer.concat([HEADER, salt, cipher.update(content), cipher.final(), cipher.getAuthTag()]);
}

export function unseal(key: Buffer, ref: string, sealed: Buffer): Buffer {
  const version = Number(/^leftoff parcel (\d{1,4})\n/.exec(sealed.toString('latin1', 0, 24))?.[1]);
  if (version > VERSION)
    throw new LeftoffError('refused', t`it has format ${version}, from a newer Leftoff. Update Leftoff here`);
  const start = HEADER.length + SALT_BYTES;
  const content = attempt(() => {
    const secrets = secretsOf(key, sealed.subarray(HEADER.length, start));
    const decipher = createDecipheriv('aes-256-gcm', ...secrets, { authTagLength: TAG_BYTES });
    decipher.setAAD(boundTo(ref, sealed.subarray(0, HEADER.length))).setAuthTag(sealed.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(sealed.subarray(start, -TAG_BYTES)), decipher.final()]);
  });
  if (!content) throw new LeftoffError('refused', t`it was altered after it was pushed`);
  return content;
}

function boundTo(ref: string, header: Buffer = HEADER): Buffer {
  return Buffer.concat([header, Buffer.from(ref)]);
}

function secretsOf(key: Buffer, salt: Buffer): [key: Buffer, nonce: Buffer] {
  const bytes = derive(key, salt, 'parcel', 44);
  return [bytes.subarray(0, 32), bytes.subarray(32)];
}

function derive(key: Buffer, salt: Buffer | string, purpose: string, bytes: number): Buffer {
  return Buffer.from(hkdfSync('sha256', key, salt, `leftoff ${purpose}`, bytes));
}
