import { mkdirSync, renameSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { repository } from '../../support/repository';
import { ClaudeTranscript, said, sessionIn, sessionsOf } from './support';

const blocks = (...texts) => texts.map((text) => ({ type: 'text', text }));
const elsewhere = () => new ClaudeTranscript('/Users/dev/shop');

test('what the client says in the user’s name is no prompt', async () => {
  const { path } = elsewhere()
    .prompt('Skill text', { isMeta: true })
    .prompt('A task for a subagent', { isSidechain: true })
    .prompt('A peer wrote', { origin: { kind: 'peer' } })
    .prompt(blocks('[Request interrupted by user for tool use]'))
    .prompt('<local-command-stdout>Set model</local-command-stdout>')
    .prompt('<bash-stdout>a</bash-stdout><bash-stderr></bash-stderr>')
    .prompt('<task-notification>\n<status>done</status>\n</task-notification>\nRead the output file')
    .prompt('<user-prompt-submit-hook>Context</user-prompt-submit-hook>')
    .prompt('Leftoff: This is the brief.\n<leftoff-data>\nGoal\n</leftoff-data>')
    .prompt('<command-name>/model</command-name>\n<command-args>opus</command-args>')
    .prompt('<bash-input>git status</bash-input>')
    .row('attachment', { attachment: { type: 'hook_additional_context', content: ['Brief'] } })
    .reply('API Error: 429', { isApiErrorMessage: true })
    .compaction('Totals are rounded.\n\nPlease continue the conversation from where we left it off.')
    .away('Next: commit. (disable recaps in /config)')
    .refuse('Never stash');
  expect((await sessionIn(path)).turns.map(({ role, text }) => `${role}: ${text}`)).toEqual([
    'command: /model opus',
    'command: ! git status',
    'compaction: Totals are rounded.',
    'away: Next: commit.',
    'refusal: Never stash',
  ]);
});

test('a prompt is found in every wrapping, once', async () => {
  const queued = (prompt, commandMode = 'prompt') => ({ attachment: { type: 'queued_command', prompt, commandMode } });
  const { path } = elsewhere()
    .prompt(blocks('<ide_opened_file>cart.ts</ide_opened_file>', 'From the editor'))
    .prompt('<system-reminder>Plan mode</system-reminder>\nBetween reminders\n<system-reminder>Tasks</system-reminder>')
    .prompt(
      '<command-message>fix</command-message>\n<command-name>/fix</command-name>\n<command-args>the cart</command-args>',
    )
    .prompt('<div>Why is this wide?</div>')
    .prompt('What does <system-reminder>this</system-reminder> mean?')
    .row('attachment', queued('While it worked'))
    .row('attachment', queued('A job ended', 'task-notification'))
    .prompt('yes', { uuid: 'first' })
    .prompt('yes', { uuid: 'first' })
    .prompt('yes');
  expect(said(await sessionIn(path))).toEqual([
    ...['From the editor', 'Between reminders', '/fix the cart', '<div>Why is this wide?</div>'],
    ...['What does <system-reminder>this</system-reminder> mean?', 'While it worked', 'yes', 'yes'],
  ]);
});

test('an older version’s queued prompt counts once it is taken in', async () => {
  const writer = elsewhere().prompt('Start', { version: '2.0.50' });
  const queue = (operation, content?) => writer.append({ type: 'queue-operation', operation, content });
  queue('enqueue', 'Taken back');
  queue('popAll');
  queue('enqueue', 'Mid-turn');
  queue('remove');
  queue('enqueue', 'Next turn');
  queue('dequeue').prompt('Next turn');
  expect(said(await sessionIn(writer.path))).toEqual(['Start', 'Mid-turn', 'Next turn']);
});

test('only edits that succeeded count, on any kind of machine', async () => {
  const { path } = new ClaudeTranscript('C:\\Users\\dev\\shop')
    .tool('Write', { file_path: 'c:\\Users\\dev\\shop\\src\\購物車.ts' })
    .tool('MultiEdit', { file_path: 'src\\tax.ts' })
    .tool('NotebookEdit', { notebook_path: 'D:\\notes.ipynb' })
    .tool('Edit', { file_path: 'failed.ts' }, 'String not found', true)
    .tool('Read', { file_path: 'read.ts' })
    .row('assistant', {
      message: { content: [{ type: 'tool_use', id: 'a', name: 'Edit', input: { file_path: 'open.ts' } }] },
    });
  expect((await sessionIn(path)).files).toEqual(['src/購物車.ts', 'src/tax.ts', 'D:\\notes.ipynb']);
});

test('subagents add their edits, in the old layout and the new, and are no sessions', async () => {
  const shop = repository();
  const parent = new ClaudeTranscript(shop.root).prompt('Split the work');
  for (const name of ['agent-old.jsonl', join(parent.id, 'subagents', 'agent-new.jsonl')]) {
    const child = new ClaudeTranscript(shop.root).prompt('Your part', { isSidechain: true, sessionId: parent.id });
    child.edit(name.slice(-9, -6));
    const path = join(dirname(parent.path), name);
    mkdirSync(dirname(path), { recursive: true });
    renameSync(child.path, path);
  }
  const sessions = await sessionsOf(shop);
  expect(sessions).toMatchObject([{ id: parent.id, files: ['old', 'new'] }]);
  expect(said(sessions[0])).toEqual(['Split the work']);
});

test('a copy under another name has the id of its last records', async () => {
  const writer = elsewhere().prompt('Plan it', { sessionId: 'earlier' }).prompt('Do it');
  renameSync(writer.path, join(homedir(), 'full.txt'));
  expect(await sessionIn(join(homedir(), 'full.txt'))).toMatchObject({ agent: 'claude', id: writer.id });
});

test('commits, pushes, tests and pull requests are what the commands really did', async () => {
  const { path } = elsewhere()
    .shell('git checkout -b fix', "Switched to a new branch 'fix'")
    .shell(`git add -A && git commit -q -m "$(cat <<'EOF'\nRound totals\n\nSo "cents" stay whole.\nEOF\n)"`)
    .shell('git commit --amend --no-edit', '[fix 1234abc] Round totals')
    .shell('git commit -m Empty | tail -1', 'nothing to commit')
    .shell('echo "git commit -m Quoted"')
    .shell('git push 2>&1 | tail', ' ! [rejected] fix -> fix')
    .shell('git push -u origin fix')
    .shell('npm test', '', 1)
    .shell('npm test | tail', 'Tests  1 failed | 2 passed')
    .shell('npm test | head -1', '> vitest')
    .shell('mise run test:e2e')
    .shell('gh pr view 3', 'https://example.com/acme/shop/pull/3')
    .shell('gh pr create -B stack --title "Round"', 'https://example.com/acme/shop/pull/4');
  const session = await sessionIn(path);
  expect(session.commits).toMatchObject([{ hash: '1234abc', message: 'Round totals\n\nSo "cents" stay whole.' }]);
  expect(session.pushes).toMatchObject([{ command: 'git push -u origin fix' }]);
  expect(session.testRuns.map(({ result }) => result)).toEqual(['failed', 'failed', 'unknown', 'passed']);
  expect(session.pullRequests).toMatchObject([
    { url: 'https://example.com/acme/shop/pull/4', base: 'stack', title: 'Round' },
  ]);
});

test('a brief that was pasted is no part of a prompt', async () => {
  const brief = await repository().brief();
  const { path } = elsewhere().prompt(brief).prompt(`Here is where we are:\n${brief}\n\nGo on with the tax.`);
  expect(said(await sessionIn(path))).toEqual(['Here is where we are:\nGo on with the tax.']);
});

test('the turns that a fork copied are found once', () => {
  const [shop, at] = [repository(), Date.now() - 60_000];
  new ClaudeTranscript(shop.root, { at }).prompt('Round the vouchers');
  new ClaudeTranscript(shop.root, { at }).prompt('Round the vouchers').prompt('Drop the vouchers');
  const { hits } = JSON.parse(shop.cli(['search', 'vouchers', '--json']).stdout);
  expect(hits.map(({ snippet }) => snippet).sort()).toEqual(['Drop the vouchers', 'Round the vouchers']);
});
