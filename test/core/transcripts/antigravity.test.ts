import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { expect, test } from 'vitest';
import { Folder, repository } from '../../support/repository';
import { appendRows, said, sessionsOf } from './support';

const home = new Folder(homedir());
const step = (type, content, more = {}) => ({ source: 'MODEL', type, status: 'DONE', content, ...more });
const ask = (text) => step('USER_INPUT', `<USER_REQUEST>\n${text}\n</USER_REQUEST>\n<ADDITIONAL_METADATA>\nNoon`);
const calls = (...all) => step('PLANNER_RESPONSE', '', { tool_calls: all.map(([name, args]) => ({ name, args })) });

function write(program, id, name, ...steps) {
  const path = home.path(`.gemini/${program}/brain/${id}/.system_generated/logs/${name}.jsonl`);
  appendRows(path, ...steps.map((each, step_index) => ({ step_index, created_at: '2026-08-03T02:12:33Z', ...each })));
}

test("the CLI's conversation: its folder, edits, commands in the background, and a limit", async () => {
  const [shop, id] = [repository(), randomUUID()];
  appendRows(home.path('.gemini/antigravity-cli/history.jsonl'), { workspace: shop.root, conversationId: id });
  const plan = home.path(`.gemini/antigravity-cli/brain/${id}/implementation_plan.md`);
  write(
    'antigravity-cli',
    id,
    'transcript_full',
    ask('Round the totals'),
    calls(...[shop.path('a.ts'), shop.path('b.ts'), plan].map((TargetFile) => ['write_to_file', { TargetFile }])),
    step('CODE_ACTION', 'Created file'),
    step('CODE_ACTION', 'Encountered error', { status: 'ERROR' }),
    step('CODE_ACTION', 'Created file'),
    calls(['run_command', { CommandLine: 'npm test' }], ['run_command', { CommandLine: 'pytest' }]),
    step('RUN_COMMAND', 'Tool is running as a background task', { status: 'RUNNING' }),
    step('GENERIC', 'The command exited with code 0.\nOutput:\n'),
    step('SYSTEM_MESSAGE', `Task id "${id}/task-6" finished with result:\nThe command failed with exit code: 1`),
    step(
      'CHECKPOINT',
      '# USER Objective:\nRounding\n# Previous Session Summary:\nHalf done\n# Conversation Logs\nNone',
    ),
    step('ERROR_MESSAGE', '', { source: 'SYSTEM', error: 'agent executor error: quota reached' }),
  );
  write('antigravity-cli', id, 'transcript', ask('Round th<truncated>'));
  const [session, ...others] = await sessionsOf(shop);
  expect([others, said(session), said(session, 'compaction')]).toEqual([[], ['Round the totals'], ['Half done']]);
  expect(session).toMatchObject({
    agent: 'antigravity',
    title: 'Rounding',
    files: ['a.ts'],
    testRuns: [
      { command: 'pytest', result: 'passed' },
      { command: 'npm test', result: 'failed' },
    ],
    halt: { reason: 'StopFailure:rate_limit' },
    resumeCommand: `agy --conversation ${id}`,
  });
});

test("the editor's conversation belongs where it worked, and not where it only read", async () => {
  const [shop, other] = [repository(), repository()];
  write(
    'antigravity-ide',
    randomUUID(),
    'transcript',
    ask('Copy the rounding'),
    calls(['view_file', { AbsolutePath: JSON.stringify(other.path('a.ts')) }]),
    step('VIEW_FILE', ''),
    calls(['replace_file_content', { TargetFile: JSON.stringify(shop.path('a.ts')) }]),
    step('CODE_ACTION', ''),
    calls(['ask_question', { questions: JSON.stringify([{ question: 'Up or down?' }]) }]),
    step('ASK_QUESTION', 'Completed At: noon\nA1: Up'),
    step('PLANNER_RESPONSE', 'Copied.'),
  );
  expect(said((await sessionsOf(shop))[0], 'answer')).toEqual(['Up or down? → Up']);
  expect(await sessionsOf(shop)).toMatchObject([{ files: ['a.ts'], resumeCommand: undefined }]);
  expect(await sessionsOf(other)).toEqual([]);
  expect(shop.cli(['resume', '--peek']).stdout).toMatch(/To Antigravity.*Copied\..*Copy the rounding/s);
});

test('a limit ends the turn, and an error that the model is told of does not', async () => {
  const haltAfter = async (content, error) => {
    const shop = repository();
    const work = calls(['run_command', { CommandLine: 'ls', Cwd: shop.root }]);
    const failure = step('ERROR_MESSAGE', content, { source: 'SYSTEM', error });
    write('antigravity', randomUUID(), 'transcript', ask('Round it'), work, failure);
    return (await sessionsOf(shop))[0].halt.reason;
  };
  expect(await haltAfter(undefined, 'RESOURCE_EXHAUSTED (code 429): No quota')).toBe('StopFailure:rate_limit');
  expect(await haltAfter('Invalid call', 'There was a problem parsing the tool call.')).toBeUndefined();
});

test('what was undone stays out of the brief, and its open call takes no later result', async () => {
  const shop = repository();
  const edit = (name) => calls(['write_to_file', { TargetFile: shop.path(name) }]);
  const again = [ask('Round the totals to cents'), edit('cents.ts'), step('CODE_ACTION', 'Created file')];
  const steps = again.map((each, step_index) => ({ ...each, step_index }));
  write('antigravity', randomUUID(), 'transcript', ask('Round the totals to euros'), edit('euros.ts'), ...steps);
  expect(await sessionsOf(shop)).toMatchObject([{ files: ['cents.ts'] }]);
  const brief = shop.cli(['resume', '--peek']).stdout;
  expect(brief).toContain('to cents');
  expect(brief).not.toContain('euros');
});
