/** The sessions in a client's SQLite file, whichever of its kinds that is. */
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import type { DatabaseFile } from '../../clients/client';
import type { Database, Format, StoredSession } from '../../clients/records/format';
import { hasTable, readDatabase } from '../../clients/records/sqlite/database';
import type { Connection } from '../../clients/records/sqlite/engine';

export async function kindIn(connection: Connection, { databases = [] }: Format): Promise<Database | undefined> {
  for (const kind of databases) if (await hasTable(connection, kind.table)) return kind;
  return undefined;
}

export function readStore<T>(
  path: string,
  format: Format,
  read: (kind: Database, connection: Connection) => Promise<T>,
): Promise<T> {
  return readDatabase(path, async (connection) => {
    const kind = await kindIn(connection, format);
    if (!kind) throw new LeftoffError('failed', t`${path} is not a store of sessions that Leftoff knows.`);
    return read(kind, connection);
  });
}

export async function storedSessions(
  file: DatabaseFile,
  format: Format,
  isWanted: (folder: string) => boolean,
): Promise<StoredSession[]> {
  const all = await readStore(file.path, format, (kind, connection) => kind.sessions(connection, file, isWanted));
  return all.filter(({ folder }) => folder && isWanted(folder));
}
