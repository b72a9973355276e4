import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, inject, onTestFailed, onTestFinished } from 'vitest';
import { namesIn } from '../../../src/core/base/store/glance';
import { shellWord } from '../../../src/core/base/text';
import { Folder } from '../../support/repository';
import { startModel } from './model';
import { Terminal } from './terminal';

const PROJECT = {
  'src/cart.js': 'exports.total = (cents) => cents;\n',
  'test.js': "console.log('# tests 1\\n# pass 1\\n# fail 0');\n",
  // Runs for as long as the file that it makes is there.
  'migrate.js': `const fs = require('fs');
fs.writeFileSync('migrating', '');
setInterval(() => fs.existsSync('migrating') || process.exit(), 100);
`,
};

/** A step that runs Leftoff by the path that the model was given. */
export function leftoff(args) {
  return (told) => ({ shell: `${/Its full path: (.+)\)/.exec(told)?.[1]} ${args}` });
}

/** One user's machine: a home of its own, and a repository whose agents `leftoff agents install` has connected. */
export class Desk {
  root = mkdtempSync(join(tmpdir(), 'desk-'));
  home = new Folder(join(this.root, 'my home'));
  shop = new Folder(join(this.root, 'code', 'shop'));
  env = {
    PATH: `${this.home.path('bin')}:${process.env.PATH}`,
    LANG: 'C.UTF-8',
    HOME: this.home.root,
    TMPDIR: join(this.root, 'tmp'),
  };

  constructor(...clients) {
    mkdirSync(this.env.TMPDIR);
    this.home.write({ '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n' });
    for (const client of clients) this.home.write(client.homeFiles?.(this.shop.root) ?? {});
    for (const client of clients) this.putOnPath(client);
    this.shop.write(PROJECT).git('init');
    this.shop.commit('Add the cart', PROJECT);
    onTestFinished(async () => {
      await expect.poll(() => this.processes(), { message: 'A process outlived its client' }).toEqual([]);
      rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
    }, 120_000);
    const connected = clients.filter(({ isUnconnected }) => !isUnconnected);
    if (connected.length > 0) this.leftoff('agents', 'install', ...connected.map(({ name }) => name));
  }

  leftoff(...args) {
    const { status, stdout, stderr } = this.shop.cli(args, { env: this.env });
    expect(status, stdout + stderr).toBe(0);
    return stdout;
  }

  pastSession(client) {
    const run = (...args) =>
      JSON.parse(
        execFileSync(process.execPath, [inject('cli'), 'sessions', ...args, '--json'], {
          cwd: this.shop.root,
          env: this.env,
          encoding: 'utf8',
        }),
      );
    const { sessions, problems } = run('list', '--agent', client.name);
    expect([sessions.length, problems]).toEqual([1, []]);
    return run('show', sessions[0].id);
  }

  losses() {
    return JSON.parse(this.leftoff('check', '--json')).findings.filter(
      ({ fix }) => fix?.operation === 'restoreSnapshot',
    );
  }

  task() {
    return JSON.parse(this.leftoff('show', '--json')).task;
  }

  journal(folder = this.shop) {
    const journal = folder.path(folder.journal(''));
    return namesIn(journal)
      .flatMap((name) => (name.endsWith('.md') ? folder.readLog(name) : []))
      .join('\n');
  }

  /** Hooks and the MCP server run from this home, so their command lines name it. */
  processes() {
    const all = execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' });
    return all.split('\n').filter((line) => line.includes(this.root));
  }

  prepare(client, { url }, options) {
    const { env, files = {}, ...command } = client.launch({ url, ...options });
    this.home.write(files);
    return { ...command, env: { ...this.env, HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: '127.0.0.1', ...env } };
  }

  /** Puts the client on the PATH, under its own name. */
  putOnPath({ name }, program = ['false']) {
    this.home.write({ [`bin/${name}`]: `#!/bin/sh\nexec ${program.map(shellWord).join(' ')} "$@"\n` });
    chmodSync(this.home.path(`bin/${name}`), 0o755);
  }

  /** Runs a command line in a terminal, with the client on the PATH. */
  async terminal(client, line, script = []) {
    const model = await startModel(client, script);
    const { program, env } = this.prepare(client, model, { prompt: '' });
    this.putOnPath(client, program);
    return new Terminal(line, model, { cwd: this.shop.root, env });
  }

  /** Starts a headless session. `ended` gives what the model received and what the client printed. */
  async begin(client, prompt, script, { folder = this.shop.root, ...options } = {}) {
    const model = await startModel(client, script);
    const { program, headless, env } = this.prepare(client, model, { prompt, ...options });
    const child = spawn(program[0], [...program.slice(1), ...headless], {
      cwd: folder,
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    });
    const printed = { stdout: '', stderr: '' };
    for (const name of Object.keys(printed)) child[name].on('data', (text) => (printed[name] += text));
    // A launcher goes with its whole group. Any other client goes alone, and what it started must notice.
    const victim = basename(program[0]) === 'node' ? -child.pid : child.pid;
    const kill = () => child.exitCode ?? child.signalCode ?? process.kill(victim, 'SIGKILL');
    onTestFinished(() => void kill());
    onTestFailed(() => console.error(`${client.label}, on "${prompt}":\n${printed.stdout}${printed.stderr}`));
    const ended = once(child, 'close')
      .then(([status]) => ({ status, requests: model.requests, ...printed }))
      .finally(model.stop);
    return { ended, kill };
  }

  async session(client, prompt, script = [{ say: 'Here you are.' }], options = {}) {
    const result = await (await this.begin(client, prompt, script, options)).ended;
    if (!script.some((step) => step.limit)) expect(result.status, `${client.label} failed`).toBe(0);
    return result;
  }
}
