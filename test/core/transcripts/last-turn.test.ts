/** Where the last turn stands, what it edited and what was rewound, in the clients that log events or a tree. */
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withoutRewound } from '../../../src/core/transcripts/model';
import { repository } from '../../support/repository';
import { appendRows, said, sessionsOf } from './support';

/** Rows that each hang from the one before, unless they name a parent. */
const chained = (own, parent, rows) =>
  rows.map((row, index) => ({ [own]: `r${index}`, [parent]: index ? `r${index - 1}` : null, ...row }));

test('Pi: a branch that the user left is rewound, and a cancel is named', async () => {
  const shop = repository();
  const message = (role, content, more) => ({ type: 'message', message: { role, content, ...more } });
  const edit = (id, path) => [
    message('assistant', [{ type: 'toolCall', id, name: 'edit', arguments: { path } }], { stopReason: 'toolUse' }),
    message('toolResult', [{ type: 'text', text: 'Done' }], { toolCallId: id, isError: false }),
  ];
  const rows = chained('id', 'parentId', [
    { type: 'model_change' },
    message('user', 'Use floats'),
    { type: 'custom_message', content: 'Leftoff: a brief' },
    ...edit('a', 'floats.ts'),
    { type: 'branch_summary', parentId: 'r0', summary: 'Floats were tried' },
    message('user', [{ type: 'text', text: 'Use cents' }]),
    ...edit('b', 'cents.ts'),
    message('assistant', [], { stopReason: 'aborted' }),
  ]);
  appendRows(
    join(homedir(), '.pi/agent/sessions/--shop--/1_p.jsonl'),
    { type: 'session', id: 'p', cwd: shop.root },
    ...rows,
  );
  const session = withoutRewound((await sessionsOf(shop))[0]);
  expect(said(session)).toEqual(['Use cents']);
  expect(session).toMatchObject({
    edits: [{ path: 'cents.ts' }],
    halt: { reason: 'user_interrupt' },
    resumeCommand: 'pi --session p',
  });
});

test('Qwen Code: it is not taken for Claude Code, a rewind counts, and an open call is named', async () => {
  const shop = repository();
  const row = (type, parts, more) => ({ type, sessionId: 'q', cwd: shop.root, message: { parts }, ...more });
  const call = (id, name, args) => row('assistant', [{ functionCall: { id, name, args } }]);
  const result = (id, response) => row('tool_result', [{ functionResponse: { id, response } }]);
  const rows = chained('uuid', 'parentUuid', [
    row('user', [{ text: 'Use floats' }]),
    row('assistant', [{ text: 'Done.' }]),
    { type: 'system', subtype: 'rewind', parentUuid: null, systemPayload: { truncatedCount: 2 } },
    row('user', [{ text: 'Use cents' }, { text: '<qwen:user-prompt-submit-context>Hello' }]),
    row('user', [{ text: 'A timer fired' }], { subtype: 'cron' }),
    ...[call('a', 'edit', { file_path: 'cents.ts' }), result('a', { output: 'Done' })],
    ...[call('b', 'edit', { file_path: 'refused.ts' }), result('b', { error: 'No match' })],
    call('c', 'run_shell_command', { command: 'node migrate.js' }),
  ]);
  appendRows(join(homedir(), '.qwen/projects/shop/chats/q.jsonl'), ...rows);
  const session = withoutRewound((await sessionsOf(shop))[0]);
  expect(said(session)).toEqual(['Use cents']);
  expect(session).toMatchObject({
    agent: 'qwen',
    files: ['cents.ts'],
    halt: { tool: 'run_shell_command: node migrate.js' },
  });
});

test("Copilot CLI: an older file's exit code, a subagent's edit and a quota error are read", async () => {
  const shop = repository();
  const ran = (toolCallId, toolName, input, content, more) => [
    { type: 'tool.execution_start', data: { toolCallId, toolName, arguments: input }, ...more },
    { type: 'tool.execution_complete', data: { toolCallId, success: true, result: { content } }, ...more },
  ];
  appendRows(
    join(homedir(), '.copilot/session-state/c/events.jsonl'),
    { type: 'session.start', data: { sessionId: 'c', context: { cwd: shop.root, branch: 'cents' } } },
    { type: 'user.message', data: { content: 'Use cents' } },
    ...ran('a', 'bash', { command: 'npm test' }, '<exited with exit code 1>'),
    ...ran('b', 'create', { path: 'cents.ts' }, 'Created', { agentId: 'helper' }),
    { type: 'assistant.message', data: { content: 'Written.' }, agentId: 'helper' },
    { type: 'session.error', data: { errorType: 'quota' } },
  );
  expect(await sessionsOf(shop)).toMatchObject([
    {
      branch: 'cents',
      turns: [{ text: 'Use cents' }],
      files: ['cents.ts'],
      testRuns: [{ result: 'failed' }],
      halt: { reason: 'StopFailure:rate_limit' },
      resumeCommand: 'copilot --resume c',
    },
  ]);
});
