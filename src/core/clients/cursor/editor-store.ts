/** Cursor's editor keeps the chats of all projects in one SQLite file, which grows to gigabytes. So only keys are searched. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileError } from '../../base/errors';
import { namesIn } from '../../base/store/glance';
import type { Transcript } from '../../transcripts/model';
import type { Row } from '../../transcripts/stream/rows';
import type { DatabaseFile } from '../client';
import { fieldsOf, listOf, type Payload, textOf } from '../events/payload';
import { type Database, listIn, type StoredSession } from '../records/format';
import { recordedPath } from '../records/paths';
import { hasTable, readDatabase } from '../records/sqlite/database';
import type { Connection } from '../records/sqlite/engine';
import { noteIn } from '../records/surroundings';

const KEYS_UNDER = "FROM cursorDiskKV WHERE key > ?1 || ':' AND key < ?1 || ';'";

async function valueAt(connection: Connection, key: string, table = 'cursorDiskKV'): Promise<Payload> {
  const [row] = await connection.all(`SELECT CAST(value AS TEXT) AS value FROM ${table} WHERE key = ?`, key);
  return fieldsOf(row?.value);
}

async function listedAt(connection: Connection, key: string): Promise<Payload[]> {
  return listOf((await valueAt(connection, key, 'ItemTable')).allComposers).map(fieldsOf);
}

/** The list of chats has moved twice: from each workspace's own file to a key of this one, and then to a table. */
async function headersOf(connection: Connection, workspaces: string, wanted: string[]): Promise<Payload[]> {
  const headers: Payload[] = [];
  let failure: unknown;
  for (const workspaceId of wanted) {
    const path = join(workspaces, workspaceId, 'state.vscdb');
    try {
      const own = existsSync(path) ? await readDatabase(path, (each) => listedAt(each, 'composer.composerData')) : [];
      headers.push(...own.map((header) => ({ ...header, workspaceId })));
    } catch (error) {
      failure = fileError('read', path, error);
    }
  }
  const table = (await hasTable(connection, 'composerHeaders'))
    ? await connection.all('SELECT * FROM composerHeaders')
    : [];
  const all = [
    ...headers,
    ...(await listedAt(connection, 'composer.composerHeaders')),
    ...table.map((row) => ({ ...row, ...fieldsOf(String(row.value)) })),
  ];
  // A workspace's broken file must not hide the chats that are listed elsewhere.
  if (failure && all.length === 0) throw failure;
  return all;
}

async function sessions(
  connection: Connection,
  { path }: DatabaseFile,
  isWanted: (folder: string) => boolean,
): Promise<StoredSession[]> {
  const workspaces = join(path, '..', '..', 'workspaceStorage');
  const folderOf = (id: string): string =>
    recordedPath(textOf(fieldsOf(noteIn(workspaces, id, 'workspace.json')).folder) ?? '');
  const folders = new Map(namesIn(workspaces).map((id) => [id, folderOf(id)]));
  const wanted = [...folders].flatMap(([id, folder]) => (folder && isWanted(folder) ? id : []));
  const found = new Map<string, StoredSession>();
  for (const header of await headersOf(connection, workspaces, wanted)) {
    const { id: workspace = header.workspaceId, uri } = fieldsOf(header.workspaceIdentifier);
    const folder = textOf(fieldsOf(uri).fsPath) ?? folders.get(String(workspace));
    if (!folder || !isWanted(folder) || header.subagentInfo || header.isSubagent) continue;
    const id = String(header.composerId);
    // A message that changes is written as a new row.
    const [row] = await connection.all(`SELECT max(rowid) AS latest ${KEYS_UNDER}`, `bubbleId:${id}`);
    const times = [header.createdAt, header.lastUpdatedAt, header.conversationCheckpointLastUpdatedAt];
    const modifiedAt = Math.max(...times.map((time) => Number(time) || 0));
    if (row?.latest) found.set(id, { id, folder, version: `${modifiedAt}-${row.latest}`, modifiedAt });
  }
  return [...found.values()];
}

/** A message's number stands in for its line. */
async function* rows(connection: Connection, { id }: Transcript): AsyncGenerator<Row> {
  const chat = await valueAt(connection, `composerData:${id}`);
  const more = await connection.all(`SELECT value ${KEYS_UNDER} ORDER BY key`, `composerConvHeaders:${id}`);
  const listed =
    more.length > 0 ? more.flatMap(({ value }) => listIn(String(value))) : chat.fullConversationHeadersOnly;
  yield { record: { title: chat.name }, line: 1 };
  let line = 0;
  for (const { bubbleId } of listOf(listed).map(fieldsOf)) {
    yield { record: { bubble: await valueAt(connection, `bubbleId:${id}:${bubbleId}`) }, line: ++line };
  }
  yield { record: { todos: chat.todos, isAborted: chat.status === 'aborted' }, line };
}

export const editorStore: Database = { table: 'cursorDiskKV', sessions, rows };
