/** Hermes keeps all its sessions in one SQLite database for each profile. */
import type { Transcript } from '../../transcripts/model';
import type { Row } from '../../transcripts/stream/rows';
import { fieldsOf, textOf } from '../events/payload';
import type { Database, StoredSession } from '../records/format';
import type { Connection } from '../records/sqlite/engine';

/** Versions differ in their columns, so all are taken. */
async function sessions(connection: Connection): Promise<StoredSession[]> {
  const ofMessages = (what: string): string => `(SELECT ${what} FROM messages WHERE session_id = sessions.id)`;
  const sql = `SELECT *, ${ofMessages('count(*)')} AS total, ${ofMessages('max(timestamp)')} AS latest FROM sessions ORDER BY started_at`;
  const folders = new Map<unknown, string | undefined>();
  const found: StoredSession[] = [];
  for await (const row of connection.rows(sql)) {
    // A compaction goes on in a new session.
    const folder = textOf(row.cwd) ?? textOf(row.git_repo_root) ?? folders.get(row.parent_session_id);
    folders.set(row.id, folder);
    if (!row.total || row.source === 'subagent' || fieldsOf(row.model_config)._delegate_from) continue;
    const version = `${row.total}-${row.latest}-${textOf(row.title)?.length}`;
    found.push({ id: String(row.id), folder, version, modifiedAt: Number(row.latest) * 1000 });
  }
  return found;
}

/** A message's number stands in for its line. */
async function* rows(connection: Connection, { id }: Transcript): AsyncGenerator<Row> {
  let line = 0;
  for await (const record of connection.rows('SELECT * FROM sessions WHERE id = ?', id)) yield { record, line: 1 };
  // Only the ids are sorted, as sorting takes memory.
  const messages = 'SELECT * FROM messages WHERE id IN (SELECT id FROM messages WHERE session_id = ?) ORDER BY id';
  for await (const record of connection.rows(messages, id)) {
    yield { record, line: ++line };
  }
}

export const database: Database = { table: 'sessions', sessions, rows };
