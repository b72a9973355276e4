import { lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { attempt } from '../attempt';
import { fileError, LeftoffError, unlessMissing } from '../errors';
import { readBytes } from './append';

export const MAX_FILE_BYTES = 8 * 1024 * 1024;
const MAX_LINES = 200_000;

// The byte-order mark stays in the text, so that a write keeps it.
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export function assertWithinLimit(path: string, bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new LeftoffError('bad-input', t`${path} is over the limit of 8 MB. Move some of its text to another file.`);
}

/** Each line costs a reader memory, however short it is. */
export function assertFewEnoughLines(path: string, text: string): void {
  if (text.length <= MAX_LINES) return;
  const lineEnd = /\r\n?|\n/g;
  let lines = 0;
  while (lines <= MAX_LINES && lineEnd.test(text)) lines++;
  if (lines <= MAX_LINES) return;
  throw new LeftoffError(
    'bad-input',
    t`${path} is over the limit of 200,000 lines. Move some of its text to another file.`,
  );
}

/** For a file that is read as bytes or in pieces, where a stray byte is no fault. */
export function assertNotUtf16(path: string): void {
  const opening = unlessMissing(() => readBytes(path, 0, 4).toString('latin1'));
  if (/^(\xff\xfe|\xfe\xff|\0[^\0]\0|[^\0]\0[^\0]\0)/.test(opening ?? '')) throw notUtf8(path);
}

function notUtf8(path: string): LeftoffError {
  return new LeftoffError('bad-input', t`${path} is not UTF-8 text. Save it again with the UTF-8 encoding.`);
}

/** The file's text, or nothing if there is no such file. */
export function readText(path: string): string | undefined {
  try {
    const stats = unlessMissing(() => statSync(path, { throwIfNoEntry: false }));
    if (!stats) return undefined;
    if (!stats.isFile()) throw new LeftoffError('bad-input', t`${path} is not a regular file.`);
    assertWithinLimit(path, stats.size);
    const text = unlessMissing(() => utf8.decode(readFileSync(path)));
    assertFewEnoughLines(path, text ?? '');
    return text;
  } catch (error) {
    throw error instanceof TypeError ? notUtf8(path) : fileError('read', path, error);
  }
}

/** A quick read for thousands of files. It returns nothing for a link, or for a file that `readText` may refuse. */
export function ordinaryText(path: string): string | undefined {
  return attempt(() => {
    const stats = lstatSync(path);
    const text = stats.isFile() && stats.size <= MAX_LINES ? readFileSync(path, 'utf8') : undefined;
    return text?.includes('\ufffd') ? undefined : text;
  });
}

/** The sorted names in a folder; none if there is no such folder. */
export function listFolder(path: string): string[] {
  try {
    return unlessMissing(() => readdirSync(path).sort()) ?? [];
  } catch (error) {
    throw fileError('read', path, error);
  }
}
