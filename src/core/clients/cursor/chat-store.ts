/** A chat of Cursor's CLI is a SQLite file of blobs, named by their hashes. The root blob lists the messages. */
import { statsOf } from '../../base/store/glance';
import type { Row } from '../../transcripts/stream/rows';
import type { DatabaseFile } from '../client';
import { fieldsOf, type Payload } from '../events/payload';
import type { Database, StoredSession } from '../records/format';
import type { Connection } from '../records/sqlite/engine';

/** Protocol Buffers' first field, with a length of 32 bytes. */
const MESSAGE_HASH = /0a20(.{64})/gy;

async function headerOf(connection: Connection): Promise<Payload> {
  const [row] = await connection.all("SELECT value FROM meta WHERE key = '0'");
  return fieldsOf(Buffer.from(String(row?.value), 'hex').toString());
}

async function sessions(connection: Connection, { path, folder }: DatabaseFile): Promise<StoredSession[]> {
  const { agentId, latestRootBlobId, subagentInfo } = await headerOf(connection);
  const modifiedAt = Math.max(...[path, `${path}-wal`].map((file) => statsOf(file)?.mtimeMs ?? 0));
  const session = { id: String(agentId), folder, version: String(latestRootBlobId), modifiedAt };
  return latestRootBlobId && !subagentInfo ? [session] : [];
}

/** A message's number stands in for its line. */
async function* rows(connection: Connection): AsyncGenerator<Row> {
  const blob = async (id: unknown): Promise<Buffer> => {
    const [row] = await connection.all('SELECT CAST(data AS BLOB) AS data FROM blobs WHERE id = ?', String(id));
    return (row?.data as Buffer | undefined) ?? Buffer.alloc(0);
  };
  const { name, latestRootBlobId } = await headerOf(connection);
  yield { record: { title: name }, line: 1 };
  let line = 0;
  for (const [, hash] of (await blob(latestRootBlobId)).toString('hex').matchAll(MESSAGE_HASH)) {
    const message = fieldsOf((await blob(hash)).toString());
    yield { record: { role: message.role, message }, line: ++line };
  }
}

export const chatStore: Database = { table: 'blobs', sessions, rows };
