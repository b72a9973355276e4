import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { stores } from '../../../src/core/transcripts/stores/stores';
import { Folder, repository } from '../../support/repository';
import { appendRows, said, sessionIn, sessionsOf } from './support';

const home = new Folder(homedir());
const hashOf = (folder) => createHash('sha256').update(folder).digest('hex');

describe('Gemini CLI', () => {
  const call = (path, status) => ({ id: path, name: 'replace', args: { file_path: path }, status });

  test('the older document, in a folder named by a hash, of the root or a subfolder', async () => {
    const shop = repository();
    for (const folder of [shop.root, shop.path('src'), `${shop.root}-other`]) {
      const messages = [
        { id: '1', type: 'user', content: 'Round @a.ts\n--- Content from referenced files ---\nexport {}' },
        { id: '2', type: 'info', content: 'Request cancelled.' },
        {
          id: '3',
          type: 'gemini',
          content: 'Done.',
          toolCalls: [call(join(folder, 'a.ts'), 'success'), call(join(folder, 'b.ts'), 'cancelled')],
        },
      ];
      const document = { sessionId: hashOf(folder).slice(0, 8), projectHash: hashOf(folder), messages };
      home.write({ [`.gemini/tmp/${hashOf(folder)}/chats/session-1.json`]: JSON.stringify(document, null, 2) });
    }
    const sessions = await sessionsOf(shop);
    expect(sessions.flatMap(({ files }) => files).sort()).toEqual(['a.ts', 'src/a.ts']);
    expect(sessions[0].turns).toMatchObject([{ text: 'Round @a.ts', line: 5 }, { text: 'Done.' }]);
  });

  test('the log, with rewritten messages, a hook’s feedback and a compression', async () => {
    const shop = repository();
    const at = (second) => ({ timestamp: new Date(second * 1000).toISOString() });
    const user = (id, text, more = {}) => ({ id, type: 'user', content: [{ text }], ...more });
    home.write({ '.gemini/tmp/shop/.project_root': shop.root });
    appendRows(
      home.path('.gemini/tmp/shop/chats/session-1.jsonl'),
      { sessionId: 'g-1', projectHash: 'other', kind: 'main' },
      user('0', '<session_context>Today</session_context>'),
      user('1', '<hook_context>Brief</hook_context>\n\nRound it'),
      { id: '2', type: 'gemini', content: 'On it.', toolCalls: [call('a.ts', 'scheduled')] },
      { id: '2', type: 'gemini', content: 'On it.', toolCalls: [call('a.ts', 'success'), call('b.ts', 'error')] },
      user('3', 'Record your decisions', { displayContent: [{ text: 'Round it' }] }),
      user('4', '<state_snapshot>Rounded.</state_snapshot>', at(5)),
      user('5', 'Round it', at(5)),
      { $set: { summary: 'Rounding' } },
      user('6', 'Go on', at(9)),
    );
    const [session] = await sessionsOf(shop);
    expect(session).toMatchObject({ agent: 'gemini', id: 'g-1', title: 'Rounding', files: ['a.ts'] });
    expect(session.turns.map(({ text }) => text)).toEqual(['Round it', 'On it.', 'Rounded.', 'Go on']);
  });
});

test('Cursor: its own records settle whose a slug is', async () => {
  const shop = repository();
  const message = (role, ...content) => ({ role, message: { content } });
  const user = (text) => message('user', { type: 'text', text });
  const write = (folder, name) =>
    appendRows(
      home.path(
        `.cursor/projects/${folder.replace(/[^a-z\d]+/gi, '-').replace(/^-/, '')}/agent-transcripts/${name}.jsonl`,
      ),
      user('<timestamp>Monday, Nov 23, 2026, 8:51 PM (UTC+8)</timestamp>\n<user_query>\nRound it\n</user_query>'),
      message(
        'assistant',
        { type: 'text', text: 'Done.\n\n[REDACTED]' },
        { type: 'tool_use', name: 'StrReplace', input: { path: join(folder, 'a.ts') } },
        { type: 'tool_use', name: 'ApplyPatch', input: '*** Begin Patch\n*** Add File: b.ts\n*** End Patch' },
        { type: 'tool_use', name: 'Shell', input: { command: 'npm test' } },
      ),
      user('<user_query>Briefly inform the user about the task result.</user_query>'),
    );
  write(shop.path('src'), 'c-1/c-1');
  write(`${shop.root}-src`, 'c-2');
  expect(await sessionsOf(shop)).toMatchObject([
    {
      agent: 'cursor',
      id: 'c-1',
      files: ['src/a.ts', 'src/b.ts'],
      turns: [{ text: 'Round it', at: '2026-11-23T12:51:00.000Z' }, { text: 'Done.' }],
      testRuns: [{ result: 'unknown' }],
    },
  ]);
});

test.each([
  [{ status: 'success' }, undefined],
  [{ status: 'error', error: 'User aborted request' }, { reason: 'user_interrupt' }],
  [{ status: 'error', error: 'You have hit your usage limit' }, { reason: 'StopFailure:rate_limit' }],
])('Cursor: a turn that ends with %o', async (end, halt) => {
  const message = (role, text) => ({ role, message: { content: [{ type: 'text', text }] } });
  const path = appendRows(
    repository().path('chat.jsonl'),
    message('user', '<user_query>Round it</user_query>'),
    message('assistant', 'Run this:'),
    { type: 'turn_ended', ...end },
  );
  expect((await sessionIn(path)).halt).toEqual(halt);
});

describe('Copilot chat', () => {
  const request = (text, response = [], more = {}) => ({ requestId: text, message: { text }, response, ...more });
  const edit = (path) => ({
    kind: 'textEditGroup',
    uri: { path: pathToFileURL(path).href.slice(7).replaceAll('%20', ' ') },
    edits: [[]],
  });
  const storage = (editor, name, about) => {
    const folder = join(
      stores().find(({ folder }) => folder.includes(editor) && folder.endsWith('workspaceStorage')).folder,
      name,
    );
    return join(dirname(appendRows(join(folder, 'workspace.json'), about)), 'chatSessions');
  };

  test('the log of changes is replayed, also in steps', async () => {
    const shop = repository();
    const path = join(storage('Insiders', 'a', { folder: pathToFileURL(shop.root).href }), 'p-1.jsonl');
    appendRows(
      path,
      { kind: 0, v: { sessionId: 'p-1', requests: [] } },
      { kind: 2, k: ['requests'], v: [request('Round it', [{ value: 'Thin' }])] },
    );
    expect(said((await sessionsOf(shop))[0], 'reply')).toEqual(['Thin']);
    const terminal = { commandLine: { original: 'npm test' }, terminalCommandState: { exitCode: 1 } };
    const response = [
      ...[
        { kind: 'thinking', value: 'Hm' },
        { value: 'See ' },
        { kind: 'inlineReference', name: 'round' },
        { value: ' in ' },
        { kind: 'inlineReference', inlineReference: { path: '/home/ann/shop/a.ts' } },
        { value: '.' },
      ],
      ...[edit(shop.path('a.ts')), { kind: 'toolInvocationSerialized', toolSpecificData: terminal }],
    ];
    appendRows(
      path,
      { kind: 2, k: ['requests', 0, 'response'], i: 0, v: response },
      {
        kind: 2,
        k: ['requests'],
        v: [request('@agent Continue', [], { confirmation: 'Continue' }), request('Undone')],
      },
      { kind: 2, k: ['requests'], i: 2, v: [request('Thanks')] },
      { kind: 1, k: ['customTitle'], v: 'Rounding' },
      { kind: 1, k: ['__proto__', 'text'], v: 'odd' },
    );
    const [session] = await sessionsOf(shop);
    expect(session).toMatchObject({
      agent: 'copilot',
      id: 'p-1',
      title: 'Rounding',
      files: ['a.ts'],
      testRuns: [{ result: 'failed' }],
    });
    expect(session.turns.map(({ line, text }) => `${line} ${text}`)).toEqual([
      '2 Round it',
      '3 See round in a.ts.',
      '5 Thanks',
    ]);
  });

  test('the older document, in a workspace of several folders', async () => {
    const shop = repository();
    const file = appendRows(home.path('all.code-workspace'), { folders: [{ path: 'other' }, { path: shop.root }] });
    const document = { version: 3, requests: [request('Round it', [edit(shop.path('a.ts'))])], sessionId: 'p-2' };
    new Folder(storage('Code', 'b', { workspace: pathToFileURL(file).href })).write({
      'p-2.json': JSON.stringify(document, null, 2),
    });
    expect(await sessionsOf(shop)).toMatchObject([{ id: 'p-2', files: ['a.ts'], turns: [{ text: 'Round it' }] }]);
  });

  test('an editor that was never saved is no file', async () => {
    const unsaved = { kind: 'textEditGroup', uri: { scheme: 'untitled', path: 'Untitled-1' } };
    const path = appendRows(home.path('chat.json'), { requests: [request('Draft it', [unsaved, edit('/shop/a.ts')])] });
    expect((await sessionIn(path)).files).toEqual(['/shop/a.ts']);
  });

  test('a snapshot over the limit of a record is read by its requests', async () => {
    const requests = Array.from({ length: 20 }, (_, index) =>
      request(`Step ${index}`, [], { result: 'x'.repeat(900_000) }),
    );
    const path = appendRows(
      home.path('large.jsonl'),
      { kind: 0, v: { sessionId: 'p-3', requests } },
      { kind: 2, k: ['requests'], v: [request('Last')] },
    );
    const session = await sessionIn(path);
    expect([session.id, said(session).length]).toEqual(['p-3', 21]);
  });

  test('on a remote machine, the log that it writes for hooks', async () => {
    const shop = repository();
    appendRows(
      home.path('.vscode-server/data/User/workspaceStorage/c/GitHub.copilot-chat/transcripts/p-4.jsonl'),
      { type: 'session.start', data: { sessionId: 'p-4' } },
      { type: 'user.message', data: { content: 'Round it' } },
      {
        type: 'tool.execution_start',
        data: { toolCallId: '1', toolName: 'create_file', arguments: { filePath: shop.path('a.ts') } },
      },
      { type: 'tool.execution_complete', data: { toolCallId: '1', success: true } },
    );
    expect(await sessionsOf(shop)).toMatchObject([{ id: 'p-4', files: ['a.ts'], turns: [{ text: 'Round it' }] }]);
  });
});

test('a Hermes database that cannot be read is named, and hides no other session', async () => {
  const shop = repository();
  home.write({ '.hermes/state.db': 'SQLite format 3\0' });
  const { problems } = await shop.run('listPastSessions');
  expect(problems).toEqual([expect.stringMatching(/Cannot read .*state\.db/)]);
});

test("a damaged or unknown transcript is named, but neither bookkeeping nor another project's", async () => {
  const shop = repository();
  const claude = `.claude/projects/${shop.root.replace(/[^a-z\d]/gi, '-')}`;
  home.write({
    [`${claude}/damaged.jsonl`]: '\0\0\0\0\0\0\0\0',
    [`${claude}/unknown.jsonl`]: '{"speaker":"person","words":"Round the total"}\n'.repeat(500),
    [`${claude}/notes.jsonl`]: '{"type":"summary","summary":"Rounding"}\n',
    [`${claude}/begun.jsonl`]: '',
    '.claude/projects/-elsewhere/damaged.jsonl': '\0\0\0\0\0\0\0\0',
  });
  const { problems } = await shop.run('listPastSessions', { agent: 'claude' });
  expect(problems.toSorted()).toEqual([
    expect.stringMatching(/damaged\.jsonl was skipped: it is damaged/),
    expect.stringMatching(/unknown\.jsonl is not a transcript/),
  ]);
});
