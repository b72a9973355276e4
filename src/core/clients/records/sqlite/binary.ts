import { readFileSync } from 'node:fs';

/** The build puts the file's bytes in place of this module. */
export function wasmBinary(): Uint8Array {
  return readFileSync(require.resolve('wa-sqlite/dist/wa-sqlite.wasm'));
}
