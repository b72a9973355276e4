import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFailed, onTestFinished } from 'vitest';

/** A client waits until the terminal has said where its cursor is, and what it can do. */
const ANSWERS = [
  ['\x1b[6n', '\x1b[1;1R'],
  ['\x1b[c', '\x1b[?62c'],
];

/** A client moves the cursor in place of printing a space. */
const squeezed = (text) => stripVTControlCharacters(text).replace(/\s/g, '');

/** An interactive client, in the terminal that `script` provides. */
export class Terminal {
  printed = '';

  constructor(line, model, { cwd, env }) {
    this.model = model;
    this.pidFile = join(env.HOME, 'terminal');
    const shell = `echo $$ > ~/terminal; stty cols 120 rows 40; exec ${line}`;
    const args = process.platform === 'darwin' ? ['-q', '/dev/null', 'sh', '-c', shell] : ['-qc', shell, '/dev/null'];
    this.child = spawn('script', args, { cwd, env: { ...env, TERM: 'xterm-256color' } });
    this.closed = once(this.child, 'close');
    this.child.stdin.on('error', () => {});
    this.child.stdout.on('data', (text) => {
      this.printed += text;
      for (const [question, answer] of ANSWERS) if (text.includes(question)) this.child.stdin.write(answer);
    });
    onTestFinished(() => this.kill());
    onTestFailed(() =>
      console.error(`${line}:\n${stripVTControlCharacters(this.printed).replace(/\s+/g, ' ').slice(-1500)}`),
    );
  }

  shows(text) {
    return squeezed(this.printed).includes(squeezed(text));
  }

  /** Again and again, as a client draws its screen before it takes keys. */
  async pressUntil(keys, isDone) {
    const attempt = () => {
      if (isDone()) return true;
      this.child.stdin.write(keys);
      return false;
    };
    await expect.poll(attempt, { interval: 700 }).toBe(true);
  }

  async enter(text, isDone = () => this.model.requests.length > 0) {
    await this.pressUntil(text, () => this.shows(text));
    await this.pressUntil('\r', isDone);
  }

  /** Waits for it, and ends the client. */
  async firstRequest() {
    await expect.poll(() => this.model.requests.length).toBeGreaterThan(0);
    await this.kill();
    return this.model.requests[0];
  }

  async kill() {
    if (this.child.exitCode === null) process.kill(-Number(readFileSync(this.pidFile, 'utf8')), 'SIGKILL');
    await this.closed;
    this.model.stop();
  }
}
