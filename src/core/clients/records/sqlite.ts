/** Reads a client's SQLite file, and leaves nothing beside it. */
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { readBytes } from '../../base/store/append';
import type { Payload } from '../events/payload';

interface Database {
  prepare(sql: string): { iterate(...values: string[]): Iterable<Payload> };
  close(): void;
}

type Sqlite = { DatabaseSync: new (path: URL, options: object) => Database };

export function isDatabase(path: string): boolean {
  return readBytes(path, 0, 15).toString() === 'SQLite format 3';
}

function loadSqlite(path: string): Sqlite {
  const { emitWarning } = process;
  // Node would print that the module is experimental, in the middle of a command's output.
  process.emitWarning = () => {};
  const sqlite = process.getBuiltinModule('node:sqlite') as Sqlite | undefined;
  process.emitWarning = emitWarning;
  if (sqlite) return sqlite;
  throw new LeftoffError(
    'failed',
    t`${path} is a SQLite database, which Node ${process.versions.node} cannot read. Use Node 22.15 or later.`,
  );
}

export function* query(path: string, sql: string, ...values: string[]): Generator<Payload> {
  const url = pathToFileURL(path);
  // While the client has it closed, even a reader would otherwise leave two files beside it.
  if (!existsSync(`${path}-wal`)) url.search = 'immutable=1';
  const database = new (loadSqlite(path).DatabaseSync)(url, { readOnly: true });
  try {
    // Named, as a statement that is collected ends its rows.
    const statement = database.prepare(sql);
    yield* statement.iterate(...values);
  } finally {
    database.close();
  }
}

export function hasTable(path: string, name: string): boolean {
  return [...query(path, 'SELECT name FROM sqlite_master WHERE name = ?', name)].length > 0;
}
