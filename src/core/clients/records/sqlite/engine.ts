/** SQLite itself, as WebAssembly, since Node 20 has none. The build makes it a file of its own, `sqlite.js`. */
import * as SQLite from 'wa-sqlite';
import loadModule from 'wa-sqlite/dist/wa-sqlite.mjs';
import { Base } from 'wa-sqlite/src/VFS.js';
import type { Payload } from '../../events/payload';
import { wasmBinary } from './binary';
import type { Pages } from './pages';

export interface Connection {
  /** A blob comes as a `Buffer`. */
  rows(sql: string, ...values: string[]): AsyncGenerator<Payload>;
  all(sql: string, ...values: string[]): Promise<Payload[]>;
}

/** By the name that SQLite is given for them, and by its own number for the open file. */
const named = new Map<string, Pages>();
const opened = new Map<number, Pages>();
let lastName = 0;
/** SQLite takes such a file to have no journal, and takes no lock. */
const IMMUTABLE = 0x2000;

const files = Object.assign(new Base(), {
  name: 'pages',
  xOpen(name: string | null, id: number, flags: number, granted: DataView): number {
    const pages = named.get(name ?? '');
    if (!pages) return SQLite.SQLITE_CANTOPEN;
    opened.set(id, pages);
    granted.setInt32(0, flags, true);
    return SQLite.SQLITE_OK;
  },
  xRead(id: number, into: Uint8Array, position: number): number {
    try {
      const length = opened.get(id)?.read(into, position) ?? 0;
      into.fill(0, length);
      return length === into.length ? SQLite.SQLITE_OK : SQLite.SQLITE_IOERR_SHORT_READ;
    } catch {
      // An exception must not pass through SQLite's own frames.
      return SQLite.SQLITE_IOERR;
    }
  },
  xFileSize(id: number, size: DataView): number {
    size.setBigInt64(0, BigInt(opened.get(id)?.size ?? 0), true);
    return SQLite.SQLITE_OK;
  },
  xClose(id: number): number {
    opened.delete(id);
    return SQLite.SQLITE_OK;
  },
  xDeviceCharacteristics: () => IMMUTABLE,
});

async function load(): Promise<SQLiteAPI> {
  const sqlite = SQLite.Factory(await loadModule({ wasmBinary: wasmBinary(), locateFile: String }));
  // The library's types describe an earlier `xRead`.
  sqlite.vfs_register(files as unknown as SQLiteVFS, true);
  return sqlite;
}

let loaded: Promise<SQLiteAPI> | undefined;
let lastStep: Promise<unknown> = Promise.resolve();

/** The library keeps what an open or a prepare returns in one place, until its promise settles. */
function inTurn<T>(step: () => Promise<T>): Promise<T> {
  const result = lastStep.then(step);
  lastStep = result.catch(() => undefined);
  return result;
}

/** The library's own text would end at a NUL. */
function valueIn(sqlite: SQLiteAPI, statement: number, column: number): unknown {
  const type = sqlite.column_type(statement, column);
  if (type !== SQLite.SQLITE_TEXT && type !== SQLite.SQLITE_BLOB) return sqlite.column(statement, column);
  const { buffer, byteOffset, length } = sqlite.column_blob(statement, column);
  const bytes = Buffer.from(buffer, byteOffset, length);
  return type === SQLite.SQLITE_TEXT ? bytes.toString() : Buffer.from(bytes);
}

function connectionTo(sqlite: SQLiteAPI, database: number): Connection {
  async function* rows(sql: string, ...values: string[]): AsyncGenerator<Payload> {
    const statements = sqlite.statements(database, sql)[Symbol.asyncIterator]();
    try {
      const { value: statement } = await inTurn(() => statements.next());
      sqlite.bind_collection(statement, values);
      const names = sqlite.column_names(statement);
      while ((await sqlite.step(statement)) === SQLite.SQLITE_ROW) {
        yield Object.fromEntries(names.map((name, column) => [name, valueIn(sqlite, statement, column)]));
      }
    } finally {
      await statements.return?.();
    }
  }
  async function all(sql: string, ...values: string[]): Promise<Payload[]> {
    const found: Payload[] = [];
    for await (const row of rows(sql, ...values)) found.push(row);
    return found;
  }
  return { rows, all };
}

export async function connect<T>(pages: Pages, read: (connection: Connection) => Promise<T>): Promise<T> {
  loaded ??= load();
  const sqlite = await loaded;
  const name = String(++lastName);
  named.set(name, pages);
  const database = await inTurn(() => sqlite.open_v2(name, SQLite.SQLITE_OPEN_READONLY)).finally(() =>
    named.delete(name),
  );
  try {
    const connection = connectionTo(sqlite, database);
    await connection.all('PRAGMA temp_store = MEMORY');
    return await read(connection);
  } finally {
    await sqlite.close(database);
  }
}
