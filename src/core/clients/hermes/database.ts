/** Hermes keeps all its sessions in one SQLite database for each profile. */
import type { Transcript } from '../../transcripts/model';
import type { Row } from '../../transcripts/stream/rows';
import { fieldsOf, textOf } from '../events/payload';
import type { Database } from '../records/format';
import { query } from '../records/sqlite';

/** Newest first. Versions differ in their columns, so all are taken. */
function sessions(path: string): Omit<Transcript, 'agent'>[] {
  const ofMessages = (what: string): string => `(SELECT ${what} FROM messages WHERE session_id = sessions.id)`;
  const sql = `SELECT *, ${ofMessages('count(*)')} AS total, ${ofMessages('max(timestamp)')} AS latest FROM sessions ORDER BY started_at`;
  const folders = new Map<unknown, string | undefined>();
  const found: Omit<Transcript, 'agent'>[] = [];
  for (const row of query(path, sql)) {
    // A compaction goes on in a new session.
    const folder = textOf(row.cwd) ?? textOf(row.git_repo_root) ?? folders.get(row.parent_session_id);
    folders.set(row.id, folder);
    if (!row.total || row.source === 'subagent' || fieldsOf(row.model_config)._delegate_from) continue;
    const version = `${row.total}-${row.latest}-${textOf(row.title)?.length}`;
    found.push({ id: String(row.id), path, folder, version, modifiedAt: Number(row.latest) * 1000 });
  }
  return found.sort((one, other) => other.modifiedAt - one.modifiedAt);
}

/** A message's number stands in for its line. */
function* rows({ path, id }: Transcript): Generator<Row> {
  let line = 0;
  for (const record of query(path, 'SELECT * FROM sessions WHERE id = ?', id)) yield { record, line: 1 };
  for (const record of query(path, 'SELECT * FROM messages WHERE session_id = ? ORDER BY id', id)) {
    yield { record, line: ++line };
  }
}

export const database: Database = { table: 'sessions', sessions, rows };
