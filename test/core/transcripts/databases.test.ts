import { readdirSync, readFileSync, rmSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { readDatabase } from '../../../src/core/clients/records/sqlite/database';
import { repository } from '../../support/repository';
import { createDatabase } from './sqlite-support';
import { said, sessionsOf } from './support';

afterEach(() => {
  for (const name of ['.hermes', '.local', 'notes']) rmSync(join(homedir(), name), { recursive: true, force: true });
});

describe('the log of a running client', () => {
  const path = join(homedir(), 'notes', 'notes.db');
  const notes = () => createDatabase(path, 'CREATE TABLE notes (text)');
  const textsIn = async (connection) => (await connection.all('SELECT text FROM notes')).map(({ text }) => text);
  const read = () => readDatabase(path, textsIn);

  test('what is committed is read, also after the log began anew', async () => {
    const database = await notes();
    for (const text of ['一', 'b', 'c']) await database.insert('notes', text);
    expect(statSync(path).size).toBe(4096);
    expect(await read()).toEqual(['一', 'b', 'c']);
    await database.run("PRAGMA wal_checkpoint; DELETE FROM notes WHERE text != 'c'");
    expect(await read()).toEqual(['c']);
  });

  test('an open transaction, a torn frame and a log that is none count for nothing', async () => {
    const database = await notes();
    await database.insert('notes', 'kept');
    await database.run('PRAGMA wal_checkpoint(TRUNCATE); PRAGMA cache_size = 1; BEGIN');
    await database.insert('notes', 'x'.repeat(100_000));
    expect(statSync(`${path}-wal`).size).toBeGreaterThan(50_000);
    expect(await read()).toEqual(['kept']);
    await database.run('COMMIT');
    expect(await read()).toHaveLength(2);
    const log = readFileSync(`${path}-wal`);
    for (const damaged of [log.subarray(0, -1), Buffer.from(log).fill(7, log.length - 100), 'no log', '']) {
      writeFileSync(`${path}-wal`, damaged);
      expect(await read()).toEqual(['kept']);
    }
  });

  test('reading starts over if the client wrote over pages meanwhile', async () => {
    const database = await notes();
    await database.insert('notes', 'old');
    utimesSync(path, 1, 1);
    const texts = await readDatabase(path, async (connection) => {
      const found = await textsIn(connection);
      if (found[0] === 'old') await database.run("PRAGMA wal_checkpoint; UPDATE notes SET text = 'new'");
      return found;
    });
    expect(texts).toEqual(['new']);
  });

  test('several read at once, and a file past 4 GB is not loaded', async () => {
    const database = await notes();
    await database.insert('notes', 'a');
    await database.close();
    if (process.platform !== 'win32') truncateSync(path, 5 * 2 ** 30);
    expect(await Promise.all([read(), read(), read()])).toEqual([['a'], ['a'], ['a']]);
  });
});

test('Hermes, open or closed, and nothing is left beside its database', async () => {
  const shop = repository();
  const database = await createDatabase(
    join(homedir(), '.hermes', 'state.db'),
    `CREATE TABLE sessions (id, source, title, parent_session_id, started_at, cwd, git_branch);
    CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id, role, content, tool_calls, tool_call_id, timestamp)`,
  );
  const say = (session, role, content, { calls = null, call = null, at = Date.now() / 1000 } = {}) =>
    database.insert('messages', null, session, role, content, calls, call, at);
  for (const [id, source, cwd] of [
    ['h1', 'cli', shop.root],
    ['h2', 'cli', homedir()],
    ['h3', 'subagent', shop.root],
  ]) {
    await database.insert('sessions', id, source, null, null, 1, cwd, 'tax');
    await say(id, 'user', 'Add the tax', { at: 5 });
  }
  const patch = (id) => ({ id, function: { name: 'patch', arguments: JSON.stringify({ path: `${id}.ts` }) } });
  await say('h1', 'assistant', 'Adding it.', { calls: [patch('tax'), patch('failed')] });
  await say('h1', 'tool', '{"success":true}', { call: 'tax' });
  await say('h1', 'tool', '{"error":"No match"}', { call: 'failed' });
  await say('h1', 'user', '[CONTEXT COMPACTION] Earlier turns follow.\nThe tax is in.');
  await say('h1', 'user', 'Add the tax', { at: 5 });
  await database.run(
    `INSERT INTO messages VALUES (NULL, 'h1', 'user', char(0) || 'json:[{"text":"See this"}]', 0, 0, 9)`,
  );
  const expected = [{ id: 'h1', branch: 'tax', prompts: ['Add the tax', 'See this'], files: ['tax.ts'] }];
  expect((await shop.run('listPastSessions')).sessions).toMatchObject(expected);
  await database.close();
  expect(JSON.parse(shop.cli(['sessions', 'list', '--json']).stdout).sessions).toMatchObject(expected);
  expect(readdirSync(dirname(database.path))).toEqual(['state.db']);
});

test('OpenCode, with its subagent’s edits, and a skill by its name', async () => {
  const shop = repository();
  const database = await createDatabase(
    join(homedir(), '.local', 'share', 'opencode', 'opencode.db'),
    `CREATE TABLE session (id, parent_id, directory, title, time_updated);
    CREATE TABLE message (id, session_id, time_created, data);
    CREATE TABLE part (id, message_id, session_id, time_created, data)`,
  );
  let time = Date.now();
  const say = async (session, message, part) => {
    await database.insert('message', `m${++time}`, session, time, message);
    await database.insert('part', `p${time}`, `m${time}`, session, time, part);
  };
  await database.insert('session', 'main', null, shop.root, 'Tax', time);
  await database.insert('session', 'child', 'main', shop.root, 'Edit', time);
  await say('main', { role: 'user' }, { type: 'text', text: 'Add the tax' });
  await say('child', { role: 'user' }, { type: 'text', text: 'Edit tax.ts' });
  const state = { status: 'completed', input: { filePath: shop.path('tax.ts') } };
  await say('child', { role: 'assistant' }, { type: 'tool', tool: 'edit', callID: 'c', state });
  await say('main', { role: 'assistant', finish: 'stop' }, { type: 'text', text: 'Added.' });
  const [session, ...others] = await sessionsOf(shop);
  expect([others, said(session), said(session, 'reply')]).toEqual([[], ['Add the tax'], ['Added.']]);
  expect(session).toMatchObject({ title: 'Tax', files: ['tax.ts'] });

  const skill =
    'Always commit.\n\nBase directory for this skill: /skills/ship\nRelative paths in this skill are local.';
  await say('main', { role: 'user' }, { type: 'text', text: `${skill}\n\nthe tax` });
  await say('main', { role: 'user' }, { type: 'text', text: skill });
  expect(said((await sessionsOf(shop))[0]).slice(1)).toEqual(['/ship the tax', '/ship Always commit.']);
});
