import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, test } from 'vitest';
import { editorFolder } from '../../../src/core/clients/editors';
import { Folder, repository } from '../../support/repository';
import { createDatabase } from './sqlite-support';
import { said, sessionsOf } from './support';

const user = editorFolder('Cursor');
const table = (name) => `CREATE TABLE ${name} (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB);`;
const hash = (kind, text) => createHash(kind).update(text).digest('hex');

afterEach(() => rmSync(user, { recursive: true, force: true }));

async function editorStore(shop) {
  new Folder(user).write({ 'workspaceStorage/w/workspace.json': JSON.stringify({ folder: pathToFileURL(shop.root) }) });
  const store = await createDatabase(
    join(user, 'globalStorage/state.vscdb'),
    `${table('ItemTable')} ${table('cursorDiskKV')} CREATE TABLE composerHeaders (composerId, workspaceId, lastUpdatedAt, value)`,
  );
  const chat = async (id, bubbles, more = {}) => {
    const fullConversationHeadersOnly = bubbles.map((_, bubbleId) => ({ bubbleId }));
    await store.insert('cursorDiskKV', `composerData:${id}`, { fullConversationHeadersOnly, ...more });
    for (const [at, bubble] of bubbles.entries()) await store.insert('cursorDiskKV', `bubbleId:${id}:${at}`, bubble);
  };
  return { store, chat };
}

test("the editor's chats are found in each place that has listed them, without drafts, subagents and other projects'", async () => {
  const shop = repository();
  const { store, chat } = await editorStore(shop);
  for (const id of ['old', 'newer', 'newest', 'helper', 'foreign']) await chat(id, [{ type: 1, text: id }]);
  const own = await createDatabase(join(user, 'workspaceStorage/w/state.vscdb'), table('ItemTable'));
  await own.insert('ItemTable', 'composer.composerData', { allComposers: [{ composerId: 'old', createdAt: 1 }] });
  const header = (composerId, fsPath, more = {}) => ({ composerId, workspaceIdentifier: { uri: { fsPath } }, ...more });
  await store.insert('ItemTable', 'composer.composerHeaders', {
    allComposers: [
      header('newer', shop.path('src'), { createdAt: 2 }),
      header('draft', shop.root),
      header('helper', shop.root, { subagentInfo: {} }),
      header('foreign', repository().root),
    ],
  });
  await store.insert('composerHeaders', 'newest', 'w', 3, {});
  expect((await sessionsOf(shop)).flatMap((session) => said(session))).toEqual(['newest', 'newer', 'old']);
});

test("a workspace's broken file is named where it held the only list, and hides no chat of another", async () => {
  const shop = repository();
  const { store, chat } = await editorStore(shop);
  await chat('c', [{ type: 1, text: 'Round it' }]);
  new Folder(user).write({ 'workspaceStorage/w/state.vscdb': 'garbage'.repeat(100) });
  expect(shop.cli(['sessions']).stdout).toContain(join(user, 'workspaceStorage/w/state.vscdb'));
  await store.insert('composerHeaders', 'c', 'w', 3, {});
  expect(await sessionsOf(shop)).toMatchObject([{ id: 'c' }]);
});

test("an editor's chat has its results, and no command that resumes it", async () => {
  const shop = repository();
  const { store, chat } = await editorStore(shop);
  const call = (name, params, result, more = {}) => ({
    type: 2,
    toolFormerData: {
      name,
      status: 'completed',
      params: JSON.stringify(params),
      result: JSON.stringify(result),
      ...more,
    },
  });
  const bubbles = [
    { type: 1, text: '<div> is too wide' },
    call('edit_file_v2', { relativeWorkspacePath: 'a.ts' }, {}),
    call('edit_file', { relativeWorkspacePath: 'b.ts' }, {}, { userDecision: 'rejected' }),
    call('run_terminal_command_v2', { command: 'npm test' }, { exitCode: 1, notInterrupted: true }),
    call('run_terminal_command_v2', { command: 'pytest' }, { notInterrupted: true }),
    call('run_terminal_cmd', { command: 'cargo test', isBackground: true }, {}),
  ];
  await chat('c', bubbles, { name: 'Width', status: 'aborted' });
  await store.insert('composerHeaders', 'c', 'w', 3, {});
  const [session] = await sessionsOf(shop);
  expect(session.testRuns.map(({ result }) => result)).toEqual(['failed', 'passed', 'unknown']);
  expect(session).toMatchObject({
    title: 'Width',
    turns: [{ text: '<div> is too wide' }],
    files: ['a.ts'],
    halt: { reason: 'user_interrupt' },
    resumeCommand: undefined,
  });
  await chat('c', [...bubbles, { type: 2, text: 'Narrowed.' }]);
  expect((await sessionsOf(shop))[0].version).not.toBe(session.version);
});

test("a chat of the CLI is read in its root blob's order, and can be resumed", async () => {
  const shop = repository();
  const store = await createDatabase(
    join(homedir(), '.cursor/chats', hash('md5', shop.root), 'c-9/store.db'),
    `CREATE TABLE blobs (id, data); ${table('meta')}`,
  );
  const tool = (toolCallId, toolName, args, result) => [
    { role: 'assistant', content: [{ type: 'tool-call', toolCallId, toolName, args }] },
    { role: 'tool', content: [{ type: 'tool-result', toolCallId, result }] },
  ];
  const messages = [
    { role: 'user', content: '<user_info>Linux</user_info>' },
    { role: 'user', content: [{ type: 'text', text: '<user_query>Round it</user_query>' }] },
    ...tool('1', 'StrReplace', { path: 'a.ts' }, 'The file has been updated.'),
    ...tool('2', 'Write', { path: 'b.ts' }, 'Error: no permission'),
    ...tool('3', 'Shell', { command: 'npm test' }, 'Exit code: 1\n\nCommand output:'),
    ...tool('4', 'MultiStrReplace', { file_path: 'c.ts' }, 'Applied 2 edits to c.ts'),
    ...tool('5', 'ApplyPatch', { file_path: 'd.ts' }, 'No changes to the file were made.'),
    ...tool('6', 'Shell', { command: 'pytest' }, 'Finished with exit code 0.\n\nstdout: '),
    {
      role: 'assistant',
      content: [
        { type: 'reasoning', text: 'I should say so.' },
        { type: 'text', text: 'A test fails.' },
      ],
    },
  ].map((message) => JSON.stringify(message));
  for (const text of messages.toReversed()) await store.insert('blobs', hash('sha256', text), Buffer.from(text));
  const listed = messages.map((text) => `0a20${hash('sha256', text)}`).join('');
  await store.insert('blobs', 'root', Buffer.from(`${listed}2a020801`, 'hex'));
  await store.insert('meta', '0', Buffer.from('{"agentId":"c-9","latestRootBlobId":"root"}').toString('hex'));
  expect(await sessionsOf(shop)).toMatchObject([
    {
      turns: [{ text: 'Round it' }, { text: 'A test fails.' }],
      files: ['a.ts', 'c.ts'],
      testRuns: [{ result: 'failed' }, { result: 'passed' }],
      resumeCommand: 'cursor-agent --resume c-9',
    },
  ]);
});
