/** Cache files with a checksum, so that a damaged one is made again and never believed. */
import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { attempt } from '../base/attempt';
import { writeCache } from '../base/store/user-file';

/** Raise it when a transcript is found or read differently. */
const FORMAT = 12;
const SEAL_BYTES = 16;

const sealOf = (json: Buffer): string => `${FORMAT} ${crc32(json)}`.padEnd(SEAL_BYTES);

export function readSealed<T>(path: string): T | undefined {
  return attempt(() => {
    const bytes = readFileSync(path);
    const json = bytes.subarray(SEAL_BYTES);
    return bytes.toString('latin1', 0, SEAL_BYTES) === sealOf(json) ? JSON.parse(json.toString()) : undefined;
  });
}

export function writeSealed(path: string, value: unknown): void {
  const bytes = Buffer.from(' '.repeat(SEAL_BYTES) + JSON.stringify(value));
  bytes.write(sealOf(bytes.subarray(SEAL_BYTES)));
  writeCache(path, bytes);
}
