import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repository } from '../../support/repository';
import { appendRows, CodexTranscript, said, sessionIn, sessionsOf } from './support';

const user = (text) => ({ type: 'message', role: 'user', content: [{ type: 'input_text', text }] });
const patch = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');

test('prompts come from events, without the editor’s context', async () => {
  const { path } = new CodexTranscript('/home/dev/shop')
    .item(user('Instructions of a kind that is not known yet'))
    .prompt('# Context from my IDE setup:\n\n## Open tabs:\n- a.ts\n\n## My request for Codex:\nRound it\n')
    .item(user('<turn_aborted>Stopped</turn_aborted>'))
    .item(user('Again'))
    .event({ type: 'item_completed', item: { type: 'UserMessage', content: [{ type: 'text', text: 'Again' }] } })
    .prompt('Again')
    .append({
      type: 'compacted',
      payload: { message: 'Another language model began.\nRounded.', replacement_history: [user('Again')] },
    });
  const session = await sessionIn(path);
  expect([said(session), said(session, 'compaction')]).toEqual([['Round it', 'Again', 'Again'], ['Rounded.']]);
});

test('the oldest files have bare items, and patch through the shell', async () => {
  const shell = (id, command, code) => [
    { type: 'function_call', name: 'shell', call_id: id, arguments: JSON.stringify({ command }) },
    {
      type: 'function_call_output',
      call_id: id,
      output: JSON.stringify({ output: '', metadata: { exit_code: code } }),
    },
  ];
  const path = appendRows(
    join(homedir(), 'old.jsonl'),
    { id: 'old-1', timestamp: '2025-08-01T10:00:00Z', instructions: null },
    { record_type: 'state' },
    user('<environment_context>\n<cwd>/home/dev/shop</cwd>\n</environment_context>'),
    user('# AGENTS.md instructions for /home/dev/shop\n\nBe brief.'),
    user('Round it'),
    ...shell('1', ['apply_patch', patch('*** Update File: a.ts', '*** Move to: b.ts')], 0),
    ...shell('2', ['bash', '-lc', `cd src && apply_patch <<'EOF'\n${patch('*** Add File: c.ts')}\nEOF`], 0),
    ...shell('3', ['apply_patch', patch('*** Delete File: failed.ts')], 1),
  );
  const session = await sessionIn(path);
  expect(session).toMatchObject({ agent: 'codex', id: 'old-1', files: ['a.ts', 'b.ts', 'src/c.ts'] });
  expect(said(session)).toEqual(['Round it']);
});

test('a polled command has the verdict of its last poll, and code mode is read from its events', async () => {
  const done = (item) => ({ type: 'item_completed', item });
  const { path } = new CodexTranscript('/home/dev/shop')
    .tool('exec_command', { cmd: 'go test ./...' }, 'Process running with session ID 7\nOutput:\n')
    .tool('write_stdin', { session_id: 7 }, 'Process running with session ID 7\nOutput:\nProcess exited with code 0')
    .tool('write_stdin', { session_id: 7 }, 'Process exited with code 1\nOutput:\n')
    .item({
      type: 'custom_tool_call',
      name: 'exec',
      input: "await tools.update_plan({ plan: [{ step: 'Round', status: 'pending' }] })",
    })
    .event(done({ type: 'CommandExecution', id: 'a', command: ['sh', '-lc', 'npm test'], exit_code: 0 }))
    .event(done({ type: 'FileChange', id: 'b', status: 'completed', changes: { '/home/dev/shop/a.ts': {} } }))
    .event(done({ type: 'FileChange', id: 'c', status: 'declined', changes: { '/home/dev/shop/no.ts': {} } }));
  expect(await sessionIn(path)).toMatchObject({
    testRuns: [
      { command: 'go test ./...', result: 'failed' },
      { command: 'npm test', result: 'passed' },
    ],
    files: ['a.ts'],
    todos: [{ text: 'Round', done: false }],
  });
});

const printed = (...texts) => ['Script completed\nOutput:\n', ...texts].map((text) => ({ type: 'input_text', text }));
const script = (session, id, input, output) =>
  session
    .item({ type: 'custom_tool_call', name: 'exec', call_id: id, input })
    .item({ type: 'custom_tool_call_output', call_id: id, output });

test('a script’s commands are read from what it printed, through waits and polls', async () => {
  const session = new CodexTranscript('/home/dev/shop');
  const both = `await Promise.all([tools.exec_command({cmd: "npm test"}), tools.exec_command({"cmd":'pytest'})])`;
  script(session, 'a', both, 'Script running with cell ID 3\nOutput:\n');
  session.tool('wait', { cell_id: '3' }, printed('{"session_id":7,"output":""}', '{"exit_code":1,"output":""}'));
  const cut = 'Warning: truncated output (original token count: 9)\nTotal output lines: 1\n\n';
  script(session, 'b', 'tools.write_stdin({session_id:7,chars:""})', printed(`${cut}{"exit_code":0,"output":""}`));
  script(session, 'c', 'tools.exec_command({cmd:"git commit -m \\"Round\\""})', printed('[main abc1234] Round'));
  script(session, 'd', both, printed('{"exit_code":1,"output":""}'));
  const { testRuns, commits } = await sessionIn(session.path);
  expect(testRuns.map(({ result }) => result)).toEqual(['failed', 'passed', 'unknown', 'unknown']);
  expect([testRuns[1].command, commits]).toMatchObject(['npm test', [{ hash: 'abc1234', message: 'Round' }]]);
});

test('a script’s command counts once where its end is recorded too', async () => {
  const { path } = new CodexTranscript('/home/dev/shop')
    .item({ type: 'custom_tool_call', name: 'exec', call_id: 'a', input: 'tools.exec_command({cmd:"npm test"})' })
    .event({ type: 'exec_command_end', call_id: 'b', command: 'npm test', exit_code: 0 })
    .item({ type: 'custom_tool_call_output', call_id: 'a', output: printed('{"exit_code":0,"output":""}') });
  expect((await sessionIn(path)).testRuns).toHaveLength(1);
});

test('an error no longer stands once its command has run again to an unknown end', async () => {
  const session = new CodexTranscript('/home/dev/shop');
  const build = 'tools.exec_command({cmd:"make"})';
  script(session, 'a', build, printed('{"exit_code":2,"output":"error: no cart"}'));
  expect((await sessionIn(session.path)).failure).toMatchObject({ command: 'make' });
  script(session, 'b', build, printed('Built.'));
  expect((await sessionIn(session.path)).failure).toBeUndefined();
});

test('a pull request whose output is missing has the link that the reply gives', async () => {
  const link = (number) => `https://example.com/acme/shop/pull/${number}`;
  const { path } = new CodexTranscript('/home/dev/shop')
    .shell('gh pr create --base one --head two')
    .reply(`Opened ${link(10)} on top of ${link(9)}.`);
  expect((await sessionIn(path)).pullRequests).toMatchObject([{ url: link(10), base: 'one', branch: 'two' }]);
});

test('a subagent’s edits are its parent’s, and a compressed file is read', async () => {
  const shop = repository();
  const parent = new CodexTranscript(shop.root).prompt('Split the work');
  new CodexTranscript(shop.root, { header: { parent_thread_id: parent.id } }).prompt('Your part').edit('a.ts');
  new CodexTranscript(shop.root, { header: { source: { subagent: 'review' } } }).prompt('Review this');
  // A zstd frame with one stored block, as Node 20 cannot pack one.
  const bytes = readFileSync(parent.path);
  const header = Buffer.from('28b52ffd0058000000', 'hex');
  header.writeUIntLE(bytes.length * 8 + 1, 6, 3);
  writeFileSync(`${parent.path}.zst`, Buffer.concat([header, bytes]));
  rmSync(parent.path);
  const sessions = await sessionsOf(shop);
  expect(sessions).toMatchObject([{ id: parent.id, files: ['a.ts'], resumeCommand: `codex resume ${parent.id}` }]);
  expect(said(sessions[0])).toEqual(['Split the work']);
});
