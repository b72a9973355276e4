import { chmodSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeHookNote } from '../../../../src/core/agents/health';
import { gitBash } from '../../../../src/core/agents/install/launchers';
import { Folder } from '../../../support/repository';
import { ALL, Machine } from './machine';

const SETTINGS = '.claude/settings.json';

function connected(clients = 'claude') {
  const machine = new Machine();
  machine.run(`agents install ${clients}`);
  return machine;
}

test('says that nothing is connected, and writes nothing', () => {
  const machine = new Machine();
  expect(machine.try('doctor')).toMatchObject({ status: 1, faults: [{ code: 'not-connected' }] });
  expect(machine.shop.git('status', '--porcelain', '--ignored')).toBe('');
});

test("every client's hook answers the trial, which leaves no trace", () => {
  const machine = connected(ALL.join(' '));
  const before = machine.shop.contents();
  const { faults, agents } = machine.try('doctor');
  expect(faults.map(({ client, code }) => `${client} ${code}`)).toEqual(
    ['codex', 'gemini', 'hermes'].map((client) => `${client} untrusted`),
  );
  expect(agents.map(({ lastRun }) => lastRun)).toEqual(ALL.map(() => undefined));
  expect(machine.shop.contents()).toEqual(before);
});

test.each([
  [['path-gone', 'round-trip'], ({ own }) => rmSync(own.path('data/runtime'), { recursive: true })],
  [['round-trip'], ({ own }) => chmodSync(own.path('data/runtime/leftoff-hook'), 0o644)],
  [['round-trip'], ({ own }) => own.write({ 'data/runtime/leftoff-hook': '#!/bin/sh\nexit 0\n' })],
  [['hooks-missing'], (machine) => machine.editJson(SETTINGS, ({ hooks }) => delete hooks.Stop)],
  [['duplicate'], (machine) => machine.editJson(SETTINGS, ({ hooks }) => hooks.Stop.push(hooks.Stop[0]))],
  [
    ['path-gone', 'round-trip'],
    ({ home }) => home.write({ [SETTINGS]: home.read(SETTINGS).replaceAll('/data/', '/x/') }),
  ],
  [['mcp-missing'], ({ home }) => rmSync(home.path('.claude.json'))],
  [['journal-paused'], (machine) => machine.run('log pause')],
])('finds %j, and a new install mends it', (codes, damage) => {
  const machine = connected();
  damage(machine);
  expect(machine.faults()).toEqual(codes);
  machine.run('agents install claude');
  expect(machine.run('doctor').faults).toEqual([]);
});

test('finds hooks that are switched off, copied or unreadable', () => {
  const machine = connected('claude codex');
  const problems = () => machine.try('doctor').faults.map(({ problem }) => problem);
  machine.shop.write({
    [SETTINGS]: machine.home.read(SETTINGS),
    '.claude/settings.local.json': '{"disableAllHooks":true}',
  });
  machine.home.write({ '.codex/config.toml': `features.hooks = false\n${machine.home.read('.codex/config.toml')}` });
  expect(problems().filter((problem) => !problem.includes('trust'))).toEqual([
    `${machine.shop.path('.claude/settings.local.json')} switches all hooks off.`,
    expect.stringContaining('may run twice'),
    `${machine.home.path('.codex/config.toml')} switches all hooks off.`,
  ]);
  machine.home.write({ [SETTINGS]: '{"hooks"' });
  expect(problems()[0]).toContain('settings.json:1:9');
});

test('sees the trust that Gemini CLI and Hermes have noted', () => {
  const machine = connected('gemini hermes');
  const commands = machine.home.read('.hermes/config.yaml').match(/\S+leftoff-hook .*/g);
  const approvals = commands.map((command) => ({ event: command.split(' ').at(-1), command }));
  machine.home.write({
    '.gemini/trustedFolders.json': JSON.stringify({ [machine.shop.path('src')]: 'TRUST_PARENT' }),
    '.hermes/shell-hooks-allowlist.json': JSON.stringify({ approvals }),
  });
  expect(machine.faults()).toEqual([]);
  machine.editJson('.gemini/trustedFolders.json', (rules) =>
    Object.assign(rules, { [machine.shop.path('src')]: 'DO_NOT_TRUST' }),
  );
  expect(machine.faults()).toEqual(['untrusted']);
});

test("a hook's error is a fault until a hook has run since", () => {
  const machine = connected();
  machine.claudeHook('Stop', { session_id: undefined });
  expect(machine.try('doctor')).toMatchObject({
    status: 1,
    faults: [{ code: 'last-error', problem: expect.stringContaining('names no session') }],
  });
  machine.claudeHook('SessionStart');
  expect(machine.run('doctor').faults).toMatchObject([{ code: 'last-error', severity: 'warning' }]);
  writeHookNote(machine.shop.root, 'claude', 'error', { at: '2020-01-01T00:00:00Z', event: 'Stop', message: 'Old' });
  expect(machine.faults()).toEqual([]);
});

test.each(['cmd', 'bin', 'mingw64/bin'])("finds Git for Windows' Bash from the git in %s", (folder) => {
  const installed = new Folder().write({ 'bin/bash.exe': '', [`${folder}/git.exe`]: '' });
  expect(gitBash(installed.path(`${folder}/git.exe`))).toBe(installed.path('bin/bash.exe'));
});

test.each([
  ['opencode', '.config/opencode/plugins/leftoff.js'],
  ['pi', '.pi/agent/extensions/leftoff.js'],
])("finds that %s's hooks module is gone, and a new install mends it", (client, path) => {
  const machine = connected(client);
  rmSync(machine.home.path(path));
  expect(machine.faults()).toEqual(['hooks-missing']);
  machine.run(`agents install ${client}`);
  expect(machine.faults()).toEqual([]);
});
