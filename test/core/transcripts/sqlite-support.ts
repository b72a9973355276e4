/** Writes a client's database with SQLite's own code, as it lies on disk while the client runs. */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Factory } from 'wa-sqlite';
import loadModule from 'wa-sqlite/dist/wa-sqlite.mjs';
import { MemoryVFS } from 'wa-sqlite/src/examples/MemoryVFS.js';
import { wasmBinary } from '../../../src/core/clients/records/sqlite/binary';

export async function createDatabase(path, schema) {
  const sqlite = Factory(await loadModule({ wasmBinary: wasmBinary(), locateFile: String }));
  const memory = new MemoryVFS();
  sqlite.vfs_register(memory, true);
  const handle = await sqlite.open_v2('db');
  const save = () => {
    mkdirSync(dirname(path), { recursive: true });
    for (const ending of ['', '-wal']) {
      const file = memory.mapNameToFile.get(`db${ending}`);
      if (file) writeFileSync(path + ending, new Uint8Array(file.data, 0, file.size));
      else rmSync(path + ending, { force: true });
    }
  };
  const run = async (sql, values?) => {
    await sqlite.run(handle, sql, values);
    save();
  };
  await run(`PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; ${schema}`);
  return {
    path,
    run,
    /** An object goes in as JSON. */
    insert: (table, ...values) =>
      run(
        `INSERT INTO ${table} VALUES (${values.map(() => '?')})`,
        values.map((value) => (value?.constructor === Object || Array.isArray(value) ? JSON.stringify(value) : value)),
      ),
    close: () => sqlite.close(handle).then(save),
  };
}
