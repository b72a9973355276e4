import { chmodSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { shop } from '../../scripts/demo/files';
import { onPath } from '../../scripts/support/command';
import { writeFiles } from '../../scripts/support/files';
import { createRepository } from '../../scripts/support/repository';
import { SampleAgent } from './agent';
import { openEditor } from './editor';

const RIVAL = '.claude/settings.local.json';
const rivalHooks = { Stop: [{ hooks: [{ type: 'command', command: 'bash /opt/devlog-tracker/hooks/stop.sh' }] }] };
const repository = createRepository('tea-shop');
repository.commit('Add the cart and checkout', shop);
repository.write({ [RIVAL]: JSON.stringify({ hooks: rivalHooks }) });

// All that the hooks and the terminal find on their PATH: git, no Node, and agents that only note how they were started.
const bin = join(dirname(repository.path), 'bin');
for (const name of ['claude', 'codex']) {
  writeFiles(bin, { [name]: '#!/bin/sh\nprintf "%s|" "$PWD" "$@" > "$0.started"\n' });
  chmodSync(join(bin, name), 0o755);
}
symlinkSync(onPath('git')[0], join(bin, 'git'));
const system = process.platform === 'darwin' ? 'osx' : 'linux';
const settings = {
  [`terminal.integrated.profiles.${system}`]: { plain: { path: '/bin/sh', env: { PATH: bin } } },
  [`terminal.integrated.defaultProfile.${system}`]: 'plain',
};
const workbench = await openEditor(repository.path, { settings });
const { home } = workbench;
const stage = { checkout: process.cwd(), root: repository.path, env: { ...home.env, PATH: bin } };
const row = (text) => workbench.treeRow(text, 'Journal');
const read = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);
let claude: SampleAgent;

test('the welcome view leads to connecting, which shows its plan first', async () => {
  writeFiles(home.path, { '.claude/settings.json': '{}', '.codex/config.toml': '' });
  await workbench.ready();
  await workbench.openViewContainer();
  await workbench.view('Task').getByText('Connect agents').click();
  const option = (name) => workbench.quickInput().locator('.monaco-list-row', { hasText: name });
  await option('Hermes').waitFor();
  for (const name of ['Claude Code', 'Codex']) expect(await option(name).getAttribute('aria-checked')).toBe('true');
  expect(await workbench.view('Journal').count()).toBe(0);
  await workbench.quickInput().getByRole('button', { name: 'OK' }).click();
  await workbench.pick('Replace them');
  await workbench.dialog().getByText('Your prompts and the replies are stored on this machine').waitFor();
  expect(await workbench.dialog().innerText()).not.toContain('settings.json');
  await workbench.dialog().getByRole('button', { name: 'Details' }).click();
  await workbench.dialog().getByText('change ~/.claude/settings.json: hooks').waitFor();
  expect(read(join(home.path, '.claude/settings.json'))).toBe('{}');

  await workbench.dialog().getByRole('button', { name: 'Connect Agents' }).click();
  await workbench.toast('until you trust them').getByRole('button', { name: 'Start Codex' }).click();
  await expect.poll(() => read(join(bin, 'codex.started'))).toBe(`${repository.path}|`);
  await workbench.view('Journal').getByText('Nothing is recorded on this branch').waitFor();
  expect(read(join(repository.path, RIVAL))).not.toContain('devlog-tracker');
  await workbench.runCommand('Notifications: Clear All Notifications');
});

test('a session and its round appear as the hooks run', async () => {
  await workbench.runCommand('Leftoff: Leave a Note');
  await workbench.answer('Leave a Note', 'Totals are off by a cent');
  await workbench.treeRow('Totals are off by a cent', 'Task').waitFor();
  claude = new SampleAgent(stage, 'claude', 'work-resume-compact');
  await claude.playTo('UserPromptSubmit');
  await row('Claude Code: running').waitFor();
  claude.skipTo('Stop');
  await claude.playTo('Stop');
  await row('Claude Code: waiting on you').waitFor();
  await row(/^Fix the rounding bug.*Claude Code · \d\d:\d\d$/).click();
  await workbench.activeTab().getByText('devlog.md').waitFor();
});

test('What Agents Saw shows the brief', async () => {
  await workbench.runCommand('Leftoff: What Agents Saw');
  await workbench.activeTab().getByText('What Claude Code saw').waitFor();
  await workbench.page.locator('.view-line', { hasText: 'Totals are off by a cent' }).first().waitFor();
});

test('a killed client is interrupted, and its work goes on in a terminal', async () => {
  await claude.playTo('UserPromptSubmit', { prompt: 'Run it; touch typed $(touch typed)' });
  await row('Claude Code: running').waitFor();
  await claude.kill();
  await workbench.clickInlineAction(row('Claude Code: interrupted'), 'Continue in…');
  await workbench.quickInput().getByText('the same session').waitFor();
  await workbench.pick('Codex');
  await expect.poll(() => read(join(bin, 'codex.started'))).toBe(`${repository.path}|Continue where we left off|`);

  await workbench.clickInlineAction(row('Claude Code: interrupted'), 'Continue in…');
  await workbench.quickInput().getByText('the same session').click();
  await expect
    .poll(() => read(join(bin, 'claude.started')))
    .toBe(`${repository.path}|--resume|911d6378-ccd7-4f60-aa46-36a969b813f7|`);
});

test('disconnecting gives the settings back', async () => {
  await workbench.runCommand('Leftoff: Disconnect Agents');
  await workbench.quickInput().getByRole('button', { name: 'OK' }).click();
  await workbench.dialog().getByRole('button', { name: 'Disconnect Agents' }).click();
  await workbench.toast('Disconnected Claude Code').waitFor();
  expect(read(join(home.path, '.claude/settings.json'))).toBe('{}');
  expect(read(join(repository.path, RIVAL))).toContain('devlog-tracker');
});
