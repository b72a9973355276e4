import { spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { expect, inject } from 'vitest';
import { Folder, repository } from '../../../support/repository';

export const ALL = ['claude', 'codex', 'gemini', 'cursor', 'copilot', 'hermes', 'opencode', 'qwen', 'pi'];

/** A user's home, Leftoff's own folders apart from it, and one repository. */
export class Machine {
  shop = repository();
  home = new Folder();
  /** What starts the CLI. */
  command = [process.execPath, inject('cli')];

  constructor(files = {}, name = 'leftoff') {
    this.own = new Folder(join(mkdtempSync(join(tmpdir(), 'own-')), name));
    this.env = {
      PATH: process.env.PATH,
      HOME: this.home.root,
      USERPROFILE: this.home.root,
      LEFTOFF_HOME: this.own.root,
    };
    this.home.write(files);
  }

  /** The exit code and the output, with what `--json` printed spread in. */
  try(args, folder = this.shop) {
    const [program, ...rest] = [...this.command, ...args.split(' '), '--json'];
    const { status, stdout, stderr } = spawnSync(program, rest, { cwd: folder.root, env: this.env, encoding: 'utf8' });
    return { status, stderr, ...JSON.parse(stdout) };
  }

  run(args, folder = this.shop) {
    const result = this.try(args, folder);
    expect(result.status, JSON.stringify(result)).toBe(0);
    return result;
  }

  json(name) {
    return parse(this.home.read(name));
  }

  editJson(name, change) {
    const data = this.json(name);
    change(data);
    this.home.write({ [name]: JSON.stringify(data, null, 2) });
  }

  /** The codes of what `doctor` finds. */
  faults(folder = this.shop) {
    return this.try('doctor', folder).faults.map(({ code }) => code);
  }

  shell(command, { cwd = this.shop.root, input = '', env = this.env } = {}) {
    return spawnSync('/bin/sh', ['-c', command], { cwd, env, input, encoding: 'utf8' });
  }

  /** Runs the installed hook as Claude Code does. */
  claudeHook(event, payload = {}, options = {}) {
    const { command } = this.json('.claude/settings.json').hooks[event].at(-1).hooks[0];
    const cwd = options.cwd ?? this.shop.root;
    const input = JSON.stringify({ session_id: 'one', hook_event_name: event, source: 'startup', cwd, ...payload });
    return this.shell(command, { ...options, cwd, input });
  }
}
