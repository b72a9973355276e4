import { dirname, join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { writePlugin } from '../../../../scripts/package/plugin';
import { Folder } from '../../../support/repository';
import { Machine } from './machine';

const SETTINGS = '.claude/settings.json';
const switched = (isOn) => JSON.stringify({ enabledPlugins: { 'leftoff@leftoff': isOn } });

const market = new Folder();
writePlugin(dirname(inject('cli')), market.root);

/** Runs one of the plugin's hooks as Claude Code does. */
function hook(machine, event, payload = {}) {
  const { command } = JSON.parse(market.read('plugins/leftoff/claude/hooks.json')).hooks[event][0].hooks[0];
  return machine.shell(command, {
    input: JSON.stringify({ session_id: 'one', source: 'startup', cwd: machine.shop.root, ...payload }),
    env: { ...machine.env, CLAUDE_PLUGIN_ROOT: join(market.root, 'plugins/leftoff') },
  });
}

const prompt = (machine, text, more = {}) => hook(machine, 'UserPromptSubmit', { prompt: text, ...more }).stdout;

test("only the user's own call connects a project, and uninstall leaves the home as it was", () => {
  const machine = new Machine({ [SETTINGS]: switched(true) });
  const home = machine.home.contents();
  expect(hook(machine, 'SessionStart').stdout).toBe('');
  expect(prompt(machine, 'What does /leftoff:connect do?')).toBe('');
  expect(prompt(machine, '/leftoff:connect', { agent_id: 'helper' })).toBe('');
  expect(machine.shop.has('.git/leftoff')).toBe(false);

  expect(prompt(machine, '/leftoff:connect\n')).toContain('This project is connected.');
  expect(machine.home.read(SETTINGS)).toBe(switched(true));
  expect(prompt(machine, 'Add a coupon')).toContain('There is nothing to resume.');
  expect(machine.faults()).toEqual([]);

  machine.run('agents uninstall');
  expect([hook(machine, 'SessionStart').stdout, machine.home.contents()]).toEqual(['', home]);
});

test('a connection that is refused says why', () => {
  const machine = new Machine();
  expect(prompt(machine, '/leftoff:connect', { cwd: machine.home.root })).toMatch(/not connected.*your home folder/);
});

test("its hooks give way to those in the user's settings, and take over once those are gone", () => {
  const machine = new Machine();
  machine.run('agents install claude');
  expect(hook(machine, 'SessionStart').stdout).toBe('');
  machine.home.write({ [SETTINGS]: switched(true) });
  expect(hook(machine, 'SessionStart').stdout).toContain('There is nothing to resume.');
});

test('doctor notices that the plugin was switched off, and install then writes the hooks', () => {
  const machine = new Machine({ [SETTINGS]: switched(true) });
  machine.run('agents install claude');
  machine.home.write({ [SETTINGS]: switched(false) });
  expect(machine.faults()).toEqual(['hooks-missing', 'mcp-missing']);
  machine.run('agents install claude');
  expect(machine.faults()).toEqual([]);
});

test("a plugin that only a clone's settings name does not count", () => {
  const machine = new Machine();
  machine.shop.write({ [SETTINGS]: switched(true) });
  machine.run('agents install claude');
  expect(machine.claudeHook('SessionStart').stdout).toContain('Record what git cannot show');
});

test('without Node a hook lets the agent go on, and doctor names the cause', () => {
  const machine = new Machine({ [SETTINGS]: switched(true) });
  machine.run('agents install claude');
  machine.env.PATH = machine.home.root;
  expect(hook(machine, 'PreToolUse')).toMatchObject({ status: 0, stdout: '' });
  expect(machine.faults()).toContain('no-node');
});
