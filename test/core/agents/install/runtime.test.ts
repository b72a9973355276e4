import { appendFileSync, chmodSync, copyFileSync, cpSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { launcherScript } from '../../../../src/core/agents/install/launchers';
import { updateRuntime } from '../../../../src/core/agents/install/runtime';
import { Folder } from '../../../support/repository';
import { Machine } from './machine';

/** A copy of the build, as in one version's folder of the extension. */
function release(mark) {
  const folder = new Folder();
  cpSync(dirname(inject('cli')), folder.root, { recursive: true });
  appendFileSync(folder.path('cli.js'), `\nif (process.argv[2] === '--version') console.error('${mark}');`);
  return folder;
}

function become(machine) {
  vi.stubEnv('LEFTOFF_HOME', machine.own.root);
  onTestFinished(() => vi.unstubAllEnvs());
}

test('commands run from a path with spaces, quotes, $ and Chinese', () => {
  const machine = new Machine({}, `O'Neil "王" $HOME \`x\` & 100%`);
  machine.run('agents install claude gemini');
  machine.run('start Accept coupons');
  expect(machine.claudeHook('SessionStart').stdout).toContain('Accept coupons');
  // Gemini CLI would fill the variable in.
  expect(JSON.stringify(machine.json('.gemini/settings.json'))).not.toContain('$HOME');
  const { command, args } = machine.json('.gemini/settings.json').mcpServers.leftoff;
  expect([command, args[0]]).toEqual(['/bin/sh', '-c']);
  expect(machine.shell(args[1], { input: '{"jsonrpc":"2.0","id":1,"method":"ping"}\n' }).stdout).toContain('"result"');
  const named = /Its full path: (.+)\)/.exec(machine.home.read('.claude/skills/leftoff-continue/SKILL.md'))[1];
  expect(machine.shell(`${named} show`).stdout).toContain('Accept coupons');
  expect(machine.shell('~/.local/bin/leftoff show').stdout).toContain('Accept coupons');
});

test('another program named leftoff is left alone', () => {
  const machine = new Machine({ '.local/bin/leftoff': 'theirs' });
  machine.run('agents install claude');
  machine.run('agents uninstall');
  expect(machine.home.contents()).toEqual({ '.local/bin/leftoff': 'theirs' });
});

test('the runtime outlives its source, and an update changes no command', async () => {
  const machine = new Machine();
  become(machine);
  const first = release('first');
  expect(await updateRuntime(first.root)).toBe(false);
  expect(machine.own.has('data')).toBe(false);
  machine.command = [process.execPath, first.path('cli.js')];
  machine.run('agents install claude codex');
  const settings = machine.home.contents();
  rmSync(first.root, { recursive: true });
  const running = () => machine.shell('~/.local/bin/leftoff --version').stderr.trim();
  expect(running()).toBe('first');
  expect(machine.shell('LANG=zh_TW ~/.local/bin/leftoff --help').stdout).toContain('用法：');

  const third = release('third');
  expect(await updateRuntime(release('second').root)).toBe(true);
  expect(await updateRuntime(third.root)).toBe(true);
  expect(await updateRuntime(third.root)).toBe(false);
  expect(running()).toBe('third');
  expect(machine.home.contents()).toEqual(settings);
  expect(readdirSync(machine.own.path('data/runtime')).filter((name) => name.startsWith('build-'))).toHaveLength(2);

  const state = JSON.parse(machine.own.read('data/runtime/runtime.json'));
  machine.own.write({ 'data/runtime/runtime.json': JSON.stringify({ ...state, version: '999.0.0' }) });
  await updateRuntime(release('older').root);
  expect(running()).toBe('third');
});

test('hooks need no Node on the PATH, and find another when theirs is removed', async () => {
  const machine = new Machine();
  const versions = new Folder();
  mkdirSync(versions.path('bin'));
  // Homebrew's and conda's builds find their libraries from where they stand.
  symlinkSync(`${dirname(process.execPath)}/../lib`, versions.path('lib'));
  copyFileSync(process.execPath, versions.path('bin/old-node'));
  machine.command = [versions.path('bin/old-node'), inject('cli')];
  machine.run('agents install claude');
  machine.run('start Accept coupons');
  const start = (session_id) =>
    machine.claudeHook(
      'SessionStart',
      { session_id },
      { env: { HOME: machine.home.root, PATH: versions.path('bin') } },
    );
  expect(start('recorded').stdout).toContain('Accept coupons');

  rmSync(versions.path('bin/old-node'));
  expect(start('none')).toMatchObject({ status: 0, stdout: '', stderr: expect.stringContaining('Node.js is gone') });
  machine.command = [process.execPath, inject('cli')];
  expect(machine.try('doctor').faults[0]).toMatchObject({
    problem: expect.stringContaining('old-node is gone'),
    fix: 'Run `leftoff agents install claude`.',
  });
  symlinkSync(process.execPath, versions.path('bin/node'));
  expect(start('on-path').stdout).toContain('Accept coupons');

  rmSync(versions.path('bin/node'));
  become(machine);
  await updateRuntime(dirname(inject('cli')));
  expect(start('updated').stdout).toContain('Accept coupons');
});

test('with its Node gone, a launcher tells the editor to act as Node', () => {
  const machine = new Machine({ editor: '#!/bin/sh\necho "$ELECTRON_RUN_AS_NODE $2"\n' });
  chmodSync(machine.home.path('editor'), 0o755);
  const engines = [
    { path: machine.home.path('node'), isElectron: false },
    { path: machine.home.path('editor'), isElectron: true },
  ];
  machine.home.write({ launcher: launcherScript('hook', 'build', engines) });
  expect(machine.shell('sh ~/launcher claude').stdout).toBe('1 claude\n');
});

test.each(["O'Neil tools/node-v22.3.0/bin/node", '.nvm/versions/node/v22.3.0/bin/node'])(
  'with its Node gone and one that is too old on the PATH, a launcher finds %s',
  (found) => {
    const nodes = { 'bin/node': 'v16.2.0', '.nvm/versions/node/v18.1.0/bin/node': 'v18.1.0', [found]: 'v22.3.0' };
    const machine = new Machine();
    for (const [path, version] of Object.entries(nodes)) {
      machine.home.write({ [path]: `#!/bin/sh\nread -r input\necho ${version} "$2" "$input"\n` });
      chmodSync(machine.home.path(path), 0o755);
    }
    const engines = [{ path: machine.home.path("O'Neil tools/node-v20.19.0/bin/node"), isElectron: false }];
    machine.home.write({ launcher: launcherScript('hook', 'build', engines) });
    expect(machine.shell('echo event | PATH=~/bin /bin/sh ~/launcher claude').stdout).toBe('v22.3.0 claude event\n');
  },
);
