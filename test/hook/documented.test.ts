/** The payloads follow these clients' documentation, and what Copilot CLI 1.0.102 was seen to send. */
import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Folder } from '../support/repository';
import { Agent, log, rounds, withTask } from './support';

const BRIEF = expect.stringContaining('Accept coupons');

function cursorIn(folder, client = 'cursor') {
  const common = { conversation_id: 'chat', cursor_version: '3.7', workspace_roots: [folder.root], cwd: '' };
  return new Agent(folder, client, 'chat', common);
}

test('Cursor: a turn, a compaction and a cancel', async () => {
  const folder = await withTask();
  const cursor = cursorIn(folder);
  expect(cursor.send('beforeSubmitPrompt', { prompt: 'Run the tests.' })).toEqual({
    continue: true,
    additional_context: BRIEF,
  });
  // Cursor does not wait for it, so it may come second.
  expect(cursor.send('sessionStart')).toBeUndefined();
  cursor.send('preCompact', { trigger: 'auto' });
  const tests = cursor.call('Shell', { command: 'npm test' }, { tool_output: '{"exitCode":1,"stdout":"1 failed"}' });
  expect(cursor.send('postToolUse', tests)).toEqual({ additional_context: BRIEF });
  cursor.send('afterAgentResponse', { text: 'One fails.' });
  expect(cursor.send('stop', { status: 'completed', loop_count: 0 })).toBeUndefined();
  cursor.send('beforeSubmitPrompt', { prompt: 'Fix it.' });
  folder.write({ 'fix.ts': '' });
  cursor.send('subagentStop', { status: 'error', modified_files: ['fix.ts'] });
  expect(cursor.send('postToolUse', cursor.call('Task', {})).additional_context).toContain('fix.ts');
  cursor.send('stop', { status: 'aborted' });
  expect(rounds(folder)).toEqual([
    expect.stringMatching(/Run the tests.*One fails.*Tests failed: npm test/s),
    expect.stringMatching(/Fix it.*user_interrupt/s),
  ]);
});

test('Cursor: the follow-up of a held stop opens no round', async () => {
  const folder = await withTask({ strict: true });
  const cursor = cursorIn(folder);
  cursor.send('beforeSubmitPrompt', { prompt: 'Add a file.' });
  folder.write({ 'new.ts': '' });
  cursor.send('afterAgentResponse', { text: 'Added.' });
  const { followup_message: prompt } = cursor.send('stop', { status: 'completed', loop_count: 0 });
  cursor.send('beforeSubmitPrompt', { prompt });
  cursor.send('afterAgentResponse', { text: 'Noted.' });
  expect(cursor.send('stop', { status: 'completed', loop_count: 1 })).toBeUndefined();
  expect(rounds(folder)).toEqual([expect.stringMatching(/Add a file.*Added\..*DONE/s)]);
});

test('Copilot chat: the reply comes from its transcript, and a command has no known result', async () => {
  const folder = await withTask({ strict: true });
  const transcript = new Folder().write({ 'chat.jsonl': '' }).path('chat.jsonl');
  const copilot = new Agent(folder, 'copilot', 'chat', {
    timestamp: '2026-02-09T10:30:00Z',
    transcript_path: transcript,
  });
  expect(copilot.start('new')).toEqual(BRIEF);
  copilot.prompt('Add a file.');
  folder.write({ 'new.ts': '' });
  copilot.send('PostToolUse', copilot.call('editFiles', { files: ['new.ts'] }));
  copilot.send('PostToolUse', copilot.call('run_in_terminal', { command: 'npm test' }, { tool_response: 'ok' }));
  appendFileSync(transcript, '{"type":"assistant.message","data":{"content":"Added it."}}\n');
  expect(copilot.send('Stop')).toMatchObject({
    hookSpecificOutput: { hookEventName: 'Stop', decision: 'block', reason: expect.any(String) },
  });
  expect(copilot.send('Stop', { stop_hook_active: true })).toBeUndefined();
  expect(log(folder)).toMatch(/Added it\..*new\.ts.*result unknown: npm test/s);
});

test('Copilot CLI: it reads the outer fields of a reply, and tells an exit code', async () => {
  const folder = await withTask({ strict: true });
  const copilot = new Agent(folder, 'copilot', 'chat', { timestamp: '2027-01-02T12:52:18.141Z' });
  expect(copilot.send('SessionStart', { source: 'new' }).additionalContext).toEqual(BRIEF);
  copilot.prompt('Add a file.');
  folder.write({ 'new.ts': '' });
  const tool_result = { result_type: 'success', text_result_for_llm: 'ok\n<shellId: 0 completed with exit code 0>' };
  copilot.send('PostToolUse', copilot.call('Bash', { command: 'npm test' }, { tool_result }));
  expect(copilot.send('Stop')).toMatchObject({ decision: 'block', reason: expect.any(String) });
  copilot.send('Stop', { stop_hook_active: true });
  expect(log(folder)).toContain('Tests passed: npm test');
});

test("Cursor and Copilot chat record nothing through Claude Code's hook files", async () => {
  const folder = await withTask();
  for (const agent of [cursorIn(folder, 'claude'), new Agent(folder, 'claude', 'chat', { timestamp: '2026-02-09' })]) {
    expect(agent.start() + agent.prompt()).toBe('');
    agent.stop();
  }
  expect(folder.has(folder.journal(''))).toBe(false);
});

test("Hermes: a subagent's assignment is no request", async () => {
  const folder = await withTask();
  const parent = new Agent(folder, 'hermes');
  parent.send('pre_llm_call', { extra: { user_message: 'Round the totals.' } });
  const child = new Agent(folder, 'hermes', 'child-1');
  child.send('pre_llm_call', { extra: { user_message: 'List the callers.', platform: 'subagent' } });
  child.send('post_tool_call', { tool_name: 'terminal', tool_input: { command: 'ls' }, extra: { status: 'ok' } });
  child.send('post_llm_call', { extra: { assistant_response: 'Two.', platform: 'subagent' } });
  parent.send('post_llm_call', { extra: { assistant_response: 'Rounded them all.' } });
  expect(rounds(folder)).toEqual([expect.stringContaining('Rounded them all.')]);
  expect(folder.cli(['resume', '--peek']).stdout).not.toMatch(/List the callers|child-1/);
});

test('Hermes: the brief comes with the first prompt, and again when the history has shrunk', async () => {
  const folder = await withTask();
  const hermes = new Agent(folder, 'hermes');
  const prompt = (messages) =>
    hermes.send('pre_llm_call', {
      extra: { user_message: 'Test it.', conversation_history: Array(messages).fill({}) },
    });
  expect(prompt(1)).toEqual({ context: BRIEF });
  const extra = { result: '{"output":"4 passed","exit_code":0}', status: 'ok', tool_call_id: 'one' };
  hermes.send('post_tool_call', { tool_name: 'terminal', tool_input: { command: 'pytest -q' }, extra });
  hermes.send('post_llm_call', { extra: { assistant_response: 'All green.' } });
  hermes.send('on_session_end', { extra: { completed: true, interrupted: false } });
  expect(prompt(9)).toBeUndefined();
  hermes.send('on_session_end', { extra: { completed: false, interrupted: true } });
  expect(prompt(3)).toEqual({ context: BRIEF });
  expect(rounds(folder)).toEqual([
    expect.stringMatching(/All green.*Tests passed: pytest -q.*DONE/s),
    expect.stringContaining('user_interrupt'),
  ]);
});
