import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { atExit } from '../../scripts/support/cleanup';

const HOOK_FILES = { claude: '.claude/settings.json', codex: '.codex/hooks.json' };

// A process of its own, as the hooks tell a session's death by their parent's.
const CLIENT = `process.on('message', ({ command, input }) =>
  process.send(require('node:child_process').execSync(command, { input, encoding: 'utf8' })))`;

interface Payload {
  hook_event_name: string;
  prompt?: string;
}

interface Stage {
  /** Leftoff's checkout, which holds the samples. */
  checkout: string;
  /** The work tree that the agent works in. */
  root: string;
  /** With the home folder in which the agent was connected. */
  env: NodeJS.ProcessEnv;
}

/** Plays the payloads that a real client sent, through the hook commands that were installed for it. */
export class SampleAgent {
  private readonly process: ChildProcess;
  private readonly payloads: Payload[];
  private readonly hooks: Record<string, { hooks: { command: string }[] }[]>;

  constructor({ checkout, root, env }: Stage, client: keyof typeof HOOK_FILES, sample: string) {
    this.hooks = JSON.parse(readFileSync(join(`${env.HOME}`, HOOK_FILES[client]), 'utf8')).hooks;
    this.payloads = readFileSync(join(checkout, 'test/fixtures/hooks', client, `${sample}.jsonl`), 'utf8')
      .replaceAll('/home/dev/shop', JSON.stringify(root).slice(1, -1))
      .trim()
      .split('\n')
      .map((line) => ({ ...JSON.parse(line), transcript_path: join(root, 'no-transcript') }));
    this.process = spawn(process.execPath, ['-e', CLIENT], {
      cwd: root,
      env,
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    atExit(() => this.process.kill());
  }

  /** Goes on up to and including the next such event, and returns the hook's reply to that one. */
  async playTo(event: string, changes: Partial<Payload> & Record<string, unknown> = {}): Promise<string> {
    for (let payload = this.payloads.shift(); payload; payload = this.payloads.shift()) {
      const isLast = payload.hook_event_name === event;
      const reply = await this.send(isLast ? { ...payload, ...changes } : payload);
      if (isLast) return reply;
    }
    throw new Error(`The sample has no further ${event}.`);
  }

  /** Leaves out all before the next such event. */
  skipTo(event: string): void {
    const next = this.payloads.findIndex((payload) => payload.hook_event_name === event);
    this.payloads.splice(0, next);
  }

  async kill(): Promise<void> {
    if (this.process.kill('SIGKILL')) await once(this.process, 'exit');
  }

  private async send(payload: Payload): Promise<string> {
    const command = this.hooks[payload.hook_event_name]?.[0]?.hooks[0]?.command;
    if (!command) return '';
    this.process.send({ command, input: JSON.stringify(payload) });
    return (await once(this.process, 'message'))[0];
  }
}
