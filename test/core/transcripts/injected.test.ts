import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sessionEvidence } from '../../../src/core/reconstruct/session/evidence';
import { appendRows, CodexTranscript, said, sessionIn } from './support';

let files = 0;
const sessionOf = (...rows) => sessionIn(appendRows(join(homedir(), `${++files}.jsonl`), ...rows));
const turnsOf = ({ turns }) => turns.map(({ role, text }) => `${role}: ${text}`);

describe('Hermes', () => {
  const summary = '[CONTEXT COMPACTION — REFERENCE ONLY] Earlier.\nRounded.\n--- END OF CONTEXT SUMMARY — go on ---';
  const skill = '[IMPORTANT: The user has invoked the "ship" skill.]\n\n# Ship\nNever on Fridays.';
  const steering = '[OUT-OF-BAND USER MESSAGE — direct]\nUse {cents}\n[/OUT-OF-BAND USER MESSAGE]';

  test.each([
    [`${summary}\n\nAdd tax`, ['compaction: Rounded.', 'prompt: Add tax']],
    [`[PRIOR CONTEXT — old]\nAdd tax\n[END OF PRIOR CONTEXT]\n${summary}`, ['compaction: Rounded.', 'prompt: Add tax']],
    [skill, ['command: /ship']],
    [
      `${skill}\n\nThe user has provided the following instruction with it: v2\n\n[Runtime note: x]`,
      ['prompt: /ship v2'],
    ],
    ['[System note: A new message.]\n\n[Replying to: "See [a]"]\n\nAdd tax\n\n[System: Go on.]', ['prompt: Add tax']],
    ['Round @file:a.ts\n\n--- Attached Context ---\n\nexport {}', ['prompt: Round @file:a.ts']],
    [steering, ['prompt: Use {cents}']],
    ['[bug] The till is slow', ['prompt: [bug] The till is slow']],
    ['[System: Go on.]', []],
    ['You just executed tool calls but said nothing.', []],
    ['Your previous turn indicated a tool call. Make it.', []],
    ['Add tax\n\n[Your active task list was kept]\n- [ ] Round', ['prompt: Add tax']],
    ['[IMPORTANT: Background process 1 exited]\nOutput', []],
    ['[STILL IN PROGRESS — restated]\nAdd tax', []],
  ])('a user message %j', async (content, turns) => {
    expect(turnsOf(await sessionOf({ role: 'user', content }))).toEqual(turns);
  });

  test('the kind of a message says who wrote it', async () => {
    const user = (kind, content) => ({ role: 'user', display_kind: kind, content });
    const session = await sessionOf(
      user(null, 'Round it'),
      user('process_complete', 'The build has ended.'),
      user('hidden', 'Greet the user.'),
      user('steer', steering),
      user('hidden', `${summary}\n\nAdd tax`),
    );
    expect(said(session)).toEqual(['Round it', 'Use {cents}', 'Add tax']);
  });

  test('words that follow a result are a prompt, and the result still counts', async () => {
    const session = await sessionOf(
      { role: 'assistant', content: '', tool_calls: [{ id: '1', name: 'patch', arguments: '{"path":"/shop/a.ts"}' }] },
      { role: 'tool', tool_call_id: '1', content: `{"success":true}\n\n${steering}` },
    );
    expect([said(session), session.files]).toEqual([['Use {cents}'], ['/shop/a.ts']]);
  });
});

describe('Gemini CLI', () => {
  const header = { sessionId: 'g', projectHash: 'other' };
  const user = (text, ...parts) => ({ id: 'u', type: 'user', content: [{ text }, ...parts] });
  const called = (name, args, output) => ({
    id: 'm',
    type: 'gemini',
    toolCalls: [
      { id: output, name, args, status: 'success', result: [{ functionResponse: { response: { output } } }] },
    ],
  });
  const steering = 'User steering update:\n<user_input>\nUse cents\n</user_input>\nInternal instruction: obey.';
  const asked = called(
    'ask_user',
    { questions: [{ question: 'Ship?' }, { question: 'Unit?' }] },
    '{"answers":{"1":"Cents"}}',
  );

  test.each([
    [user("Here is the user's editor context as JSON.\n```json\n{}\n```"), []],
    [user("Here is a summary of changes in the user's editor context.\n{}"), []],
    [user('User has manually exited Plan Mode. Switching.'), []],
    [{ id: 'm', type: 'gemini', content: [{ text: '[The previous response was interrupted.]' }] }, []],
    [user(steering), ['prompt: Use cents']],
    [user(steering, { functionResponse: {} }), ['prompt: Use cents']],
    [user('```xml\n<state_snapshot>Rounded.</state_snapshot>\n```'), ['compaction: Rounded.']],
    [
      user('Why is <state_snapshot></state_snapshot> empty?'),
      ['prompt: Why is <state_snapshot></state_snapshot> empty?'],
    ],
    [asked, ['answer: Unit? → Cents']],
  ])('a message that is written twice: %j', async (message, turns) => {
    expect(turnsOf(await sessionOf(header, message, message))).toEqual(turns);
  });

  test('older versions report every field of a command', async () => {
    const ran = (command, code, signal) =>
      called(
        'run_shell_command',
        { command },
        `Command: ${command}\nOutput: (empty)\nExit Code: ${code}\nSignal: ${signal}`,
      );
    const session = await sessionOf(
      header,
      ran('npm test', 0, '(none)'),
      ran('npm test', '(none)', 15),
      ran('git commit -qm Round', 0, '(none)'),
    );
    expect(session).toMatchObject({
      testRuns: [{ result: 'passed' }, { result: 'unknown' }],
      commits: [{ message: 'Round' }],
    });
  });
});

test('Cursor: a plan, its Build button, and to-dos that change by id', async () => {
  const user = (text) => ({ role: 'user', message: { content: [{ type: 'text', text }] } });
  const call = (name, input) => ({ role: 'assistant', message: { content: [{ type: 'tool_use', name, input }] } });
  const todos = ['Add the table', 'Add the form'].map((content, id) => ({ id, content }));
  const build = 'Coupons at the till\n\nImplement the plan as specified';
  const session = await sessionOf(
    user('<timestamp>Monday, Nov 23, 2026, 8:51 PM (UTC+5:30)</timestamp>\nHow would coupons work?'),
    call('CreatePlan', { plan: '# Coupons', todos }),
    user(`<user_query>\n${build}, it is attached for your reference. Do NOT edit it.\n\nDo not stop.\n</user_query>`),
    call('TodoWrite', { merge: true, todos: [{ id: 0, status: 'completed' }] }),
    user('Your previous response was interrupted. Continue from where you left off.'),
  );
  expect(turnsOf(session)).toEqual(['prompt: How would coupons work?', 'reply: # Coupons', `prompt: ${build}`]);
  expect(session.startedAt).toBe('2026-11-23T15:21:00.000Z');
  expect(sessionEvidence(session)).toMatchObject({
    goal: { text: 'Coupons at the till' },
    steps: [{ text: 'Add the form' }],
    constraints: [],
  });
});

test('Copilot: a terminal’s notice is no prompt, and a patch may be bare text', async () => {
  const edit = (toolCallId, toolName, input) => [
    { type: 'tool.execution_start', data: { toolCallId, toolName, arguments: input } },
    { type: 'tool.execution_complete', data: { toolCallId, success: true } },
  ];
  const session = await sessionOf(
    { type: 'session.start', data: { sessionId: 'p', context: { cwd: '/shop' } } },
    { type: 'user.message', data: { content: 'Round it' } },
    ...edit('1', 'create', { path: '/shop/a.ts' }),
    ...edit('2', 'apply_patch', '*** Begin Patch\n*** Add File: b.ts\n*** End Patch'),
    { type: 'user.message', data: { content: '[Terminal 1f notification: command completed.]\nTerminal output:' } },
  );
  expect([said(session), session.files]).toEqual([['Round it'], ['a.ts', 'b.ts']]);
});

test('Codex: goals that the user set, and answers to its questions', async () => {
  const goal = (objective, turnId?) => ({ type: 'thread_goal_updated', turnId, goal: { objective } });
  const tag = 'send_user_message_question_reply';
  const { path } = new CodexTranscript('/shop')
    .event(goal('Add tax'))
    .tool(
      'request_user_input',
      { questions: [{ id: 'a', question: 'Unit?' }] },
      '{"answers":{"a":{"answers":["Cents"]}}}',
    )
    .event(goal('Add tax'))
    .prompt(`<${tag}>\n[{"question":"Ship?","answer":"Later"}]\n</${tag}>`)
    .event(goal('Its own', 'turn-1'))
    .prompt('<external_codex_apps_operation>{}</external_codex_apps_operation>')
    .event(goal('Add refunds'))
    .prompt('/goal Add refunds');
  expect(turnsOf(await sessionIn(path))).toEqual([
    'prompt: Add tax',
    'answer: Unit? → Cents',
    'answer: Ship? → Later',
    'prompt: Add refunds',
  ]);
});
