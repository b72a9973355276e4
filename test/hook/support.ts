import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, inject } from 'vitest';
import { readHookNote } from '../../src/core/agents/health';
import { CLIENT_NAMES, CLIENTS } from '../../src/core/clients/clients';
import { setConnected } from '../../src/core/clients/connection';
import { FIXTURES, type Folder, repository } from '../support/repository';

export const HOOK = join(dirname(inject('cli')), 'hook.js');
export const FENCE = '<leftoff-data>';

/** A repository that every client is connected to. */
export function connected(settings?: object, folder: Folder = repository()) {
  for (const client of CLIENT_NAMES) setConnected(folder.root, client, true);
  if (settings) folder.commit('Set up Leftoff', { '.leftoff.json': JSON.stringify(settings) });
  return folder;
}

export async function withTask(settings?: object) {
  const folder = connected(settings);
  await folder.run('start', { goal: 'Accept coupons' });
  return folder;
}

export function log(folder: Folder) {
  return folder.has(folder.journal()) ? folder.readLog() : '';
}

export function rounds(folder: Folder) {
  return log(folder)
    .split(/^(?=## )/m)
    .filter((block) => block.startsWith('## Round'));
}

export function contextOf(reply): string {
  return reply?.hookSpecificOutput?.additionalContext ?? reply?.additional_context ?? reply?.context ?? '';
}

/** One session of a client, which calls the built hook as the client would. */
export class Agent {
  private calls = 0;

  constructor(
    readonly folder: Folder,
    readonly client = 'claude',
    readonly id = 'session-1',
    readonly common: object = {},
  ) {}

  /** The hook's reply. It may note an error. */
  attempt(event, fields = {}, options = {}) {
    const payload = { session_id: this.id, cwd: this.folder.root, hook_event_name: event, ...this.common, ...fields };
    const { status, stdout, stderr } = spawnSync(process.execPath, [HOOK, this.client, event], {
      cwd: this.folder.root,
      input: JSON.stringify(payload),
      encoding: 'utf8',
      ...options,
    });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout ? JSON.parse(stdout) : undefined;
  }

  send(event, fields = {}) {
    const reply = this.attempt(event, fields);
    expect(this.lastError()).toBeUndefined();
    return reply;
  }

  lastError() {
    return readHookNote(this.folder.root, this.client, 'error')?.message;
  }

  start(source = 'startup') {
    return contextOf(this.send('SessionStart', { source }));
  }

  prompt(prompt = 'Go on.') {
    return contextOf(this.send('UserPromptSubmit', { prompt }));
  }

  stop(text = 'Done.', fields = {}) {
    return this.send('Stop', { last_assistant_message: text, stop_hook_active: false, ...fields });
  }

  /** The fields of a new tool call. */
  call(name, input, fields = {}) {
    return { tool_name: name, tool_input: input, tool_use_id: `call-${++this.calls}`, ...fields };
  }

  edit(path, fields = {}) {
    const call = this.call('Write', { file_path: this.folder.path(path) }, fields);
    const before = this.folder.has(path) ? this.folder.read(path) : '';
    this.folder.write({ [path]: `${before}${this.id} ${this.calls}\n` });
    return contextOf(this.send('PostToolUse', call));
  }

  ran(command, stdout = '', fields = {}) {
    return contextOf(
      this.send('PostToolUse', this.call('Bash', { command }, { tool_response: { stdout }, ...fields })),
    );
  }

  /** Runs `leftoff` in the agent's shell. */
  leftoff(...args) {
    const env = { ...process.env, [CLIENTS[this.client].sessionVariable]: this.id };
    const { status, stdout, stderr } = this.folder.cli(args, { env });
    expect(stderr).toBe('');
    expect(status).toBe(0);
    return this.ran(`leftoff ${args[0]}`, stdout);
  }
}

/** Sends a real client's payloads, those that Leftoff registers for. `before` does what the client did meanwhile. */
export function replay(
  folder: Folder,
  client,
  name,
  { transcript = folder.path('none'), before = (_payload) => {} } = {},
) {
  const text = readFileSync(join(FIXTURES, 'hooks', client, `${name}.jsonl`), 'utf8');
  const lines = text.replaceAll('/home/dev/shop', JSON.stringify(folder.root).slice(1, -1)).trim().split('\n');
  return lines
    .map((line) => ({ ...JSON.parse(line), transcript_path: transcript }))
    .filter(({ hook_event_name }) => hook_event_name in CLIENTS[client].events)
    .map((payload) => {
      before(payload);
      return { payload, reply: new Agent(folder, client).send(payload.hook_event_name, payload) };
    });
}
