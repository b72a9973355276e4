import { homedir } from 'node:os';
import { expect, test } from 'vitest';
import { editorFolder } from '../../../src/core/clients/editors';
import { Folder, repository } from '../../support/repository';
import { said, sessionIn, sessionsOf } from './support';

const home = new Folder(homedir());

test("a session's messages, with several commands in one call and a subagent's edits", async () => {
  const shop = repository();
  const message = (role, block, more = {}) => ({ id: 'm', role, content: [block], ts: 1784094124598, ...more });
  const user = (text, more?) => message('user', { type: 'text', text }, more);
  const tool = (id, name, input, content) => [
    message('assistant', { type: 'tool_use', id, name, input }),
    message('user', { type: 'tool_result', tool_use_id: id, name, content }),
  ];
  const edit = (path, success) => tool(path, 'editor', { path: shop.path(path) }, JSON.stringify({ success }));
  const document = (...messages) => JSON.stringify({ version: 1, messages }, null, 2);
  new Folder(home.path('.cline/data/sessions/17_a')).write({
    '17_a.json': JSON.stringify({ version: 1, cwd: shop.root }),
    '17_a.messages.json': document(
      user('<user_input mode="act"><mode_notice>The user switched.</mode_notice>\nRound the totals</user_input>'),
      user('Remember the plan', { metadata: { displayRole: 'system' } }),
      ...tool('ask', 'ask_question', { question: 'Up or down?' }, 'Up'),
      ...edit('a.ts', true),
      ...edit('b.ts', false),
      ...tool('run', 'run_commands', { commands: ['npm test', { command: 'pytest', args: ['-q'] }] }, [
        { success: false, error: 'Command exited with code 1', result: '' },
        { success: true, result: '' },
      ]),
      user('<user_input mode="act">[TASK RESUMPTION] Go on.</user_input>'),
      message('assistant', { type: 'text', text: 'One test still fails.' }),
      message('assistant', { type: 'text', text: 'You exceeded your quota' }, { metadata: { displayRole: 'error' } }),
    ),
    'helper.messages.json': document(user('Look at c.ts'), ...edit('c.ts', true)),
  });
  expect(await sessionsOf(shop)).toMatchObject([
    {
      agent: 'cline',
      turns: [{ text: 'Round the totals' }, { text: 'Up or down? → Up' }, { text: 'One test still fails.' }],
      files: ['a.ts', 'c.ts'],
      testRuns: [
        { command: 'npm test', result: 'failed' },
        { command: 'pytest -q', result: 'passed' },
      ],
      halt: { reason: 'StopFailure:rate_limit' },
      resumeCommand: 'cline --id 17_a',
    },
  ]);
  expect(shop.cli(['sessions', 'list', '--agent', 'Cline']).stdout).toContain('Round the totals');
});

const row = (type, kind, text) => ({ ts: 1760534080239, type, [type]: kind, text });
const request = (text) => row('say', 'api_req_started', JSON.stringify({ request: text }));
const edit = (path) => row('ask', 'tool', JSON.stringify({ tool: 'editedExistingFile', path }));

test.each([0, 2])("the older extension's panel, indented by %i", async (indent) => {
  const shop = repository();
  const rows = [
    row('say', 'text', 'Round the totals'),
    request(`<environment_details>\n# Current Working Directory (${shop.root}) Files`),
    edit('a.ts'),
    request("[replace_in_file for 'a.ts'] Result:\n\nThe content was successfully saved to a.ts."),
    edit('b.ts'),
    request("[replace_in_file for 'b.ts'] Result:\n\nThe user denied this operation."),
    row('say', 'task_progress', '- [x] Round\n- [ ] Test'),
    row('say', 'completion_result', 'Rounded.'),
    row('say', 'user_feedback', 'Now test it'),
    row('ask', 'api_req_failed', '429 Too Many Requests'),
  ];
  const task = `${editorFolder('Code')}/globalStorage/saoudrizwan.claude-dev/tasks/176${indent}`;
  new Folder(task).write({ 'ui_messages.json': JSON.stringify(rows, null, indent) });
  const [session] = await sessionsOf(shop);
  expect([said(session), said(session, 'reply')]).toEqual([['Round the totals', 'Now test it'], ['Rounded.']]);
  expect(session).toMatchObject({
    id: `176${indent}`,
    files: ['a.ts'],
    todos: [{ done: true }, { text: 'Test', done: false }],
    halt: { reason: 'StopFailure:rate_limit' },
    resumeCommand: undefined,
  });
});

function panel(...rows) {
  const folder = repository();
  folder.write({ 'ui_messages.json': JSON.stringify([row('say', 'task', 'Round the totals'), ...rows]) });
  return sessionIn(folder.path('ui_messages.json'));
}

test('each of the calls that one request of the panel answers has its own result', async () => {
  const results = [
    "[replace_in_file for 'a.ts'] Result:\nThe tool execution failed.",
    "[replace_in_file for 'b.ts'] Result:\nThe content was successfully saved to b.ts.",
    "[execute_command for 'npm test'] Result:\nCommand failed with exit code 1.",
    "[execute_command for 'pytest'] Result:\nCommand executed successfully (exit code 0).",
  ];
  const commands = ['npm test', 'pytest'].map((command) => row('say', 'command', command));
  expect(await panel(edit('a.ts'), edit('b.ts'), ...commands, request(results.join('\n\n')))).toMatchObject({
    files: ['b.ts'],
    testRuns: [{ result: 'failed' }, { result: 'passed' }],
  });
});

test('a turn of the panel ends with its result, whatever command that offers, and not with a remark', async () => {
  const result = [row('say', 'completion_result', 'Rounded.HAS_CHANGES'), row('ask', 'command', 'open index.html')];
  const done = await panel(...result);
  expect([said(done, 'reply'), done.halt]).toEqual([['Rounded.'], undefined]);
  expect((await panel(row('say', 'text', 'The tests are next.'))).halt).toEqual({});
  expect((await panel(...result, request(''), row('ask', 'command', 'ls'))).halt.tool).toBe('execute_command: ls');
});
