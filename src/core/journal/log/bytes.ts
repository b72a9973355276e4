import { readFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { fileError, LeftoffError, unlessMissing } from '../../base/errors';
import { keepHeapSmall } from '../../base/heap';
import { sizeOf } from '../../base/store/append';
import { assertNotUtf16 } from '../../base/store/read';

export const MAX_LOG_BYTES = 256 * 1024 * 1024;
const LARGE_BYTES = 1024 * 1024;
const MAX_HEADINGS = 200_000;
const HEADING_STARTS = ['\n## ', '\r## ', '\n##\t', '\r##\t'].map((start) => Buffer.from(start));

function assertLogSize(path: string): void {
  if (sizeOf(path) <= MAX_LOG_BYTES) return;
  throw new LeftoffError('bad-input', t`${path} is over the limit of 256 MB. Move some of it to another file.`);
}

/** Each round costs a reader memory, however short it is. */
export function assertFewEnoughRounds(path: string, bytes: Buffer): void {
  let headings = 0;
  // Looking for one byte is many times faster.
  for (const start of HEADING_STARTS.filter((each) => each.every((byte) => bytes.includes(byte)))) {
    for (let at = bytes.indexOf(start); at >= 0 && headings <= MAX_HEADINGS; at = bytes.indexOf(start, at + 1))
      headings++;
  }
  if (headings <= MAX_HEADINGS) return;
  throw new LeftoffError(
    'bad-input',
    t`${path} is over the limit of 200,000 rounds and other "## " headings. Move some of it to another file.`,
  );
}

/** A stray byte costs one character. But in UTF-16 no heading would be found, and an append would spoil the file. */
export function assertReadableLog(path: string): void {
  assertLogSize(path);
  assertNotUtf16(path);
}

/** Nothing if there is no such file. Only one that is to be erased may be in any encoding. */
export function readLogBytes(path: string, { inAnyEncoding = false } = {}): Buffer | undefined {
  try {
    if (inAnyEncoding) assertLogSize(path);
    else assertReadableLog(path);
    const bytes = unlessMissing(() => readFileSync(path));
    if (bytes && !inAnyEncoding) assertFewEnoughRounds(path, bytes);
    if (bytes && bytes.length > LARGE_BYTES) keepHeapSmall();
    return bytes;
  } catch (error) {
    throw fileError('read', path, error);
  }
}
