/** Writes invented transcripts into the test's home, as the clients would. */
import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { openProject } from '../../../src/core/base/project/project';
import { findTranscripts } from '../../../src/core/transcripts/find';
import { openTranscriptFile, readSession } from '../../../src/core/transcripts/read';

export function appendRows(path, ...rows) {
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  return path;
}

/** Each call appends at once, a second later than the last. Options: `id`, `branch`, `at` (a date). */
class Writer {
  calls = 0;

  constructor(folder, { id = randomUUID(), branch = 'main', at = Date.now() - 3_600_000 } = {}) {
    Object.assign(this, { folder, id, branch, time: new Date(at).getTime() });
  }

  append(row) {
    this.time += 1000;
    appendRows(this.path, { timestamp: new Date(this.time).toISOString(), ...row });
    return this;
  }
}

export class ClaudeTranscript extends Writer {
  get path() {
    return join(homedir(), '.claude', 'projects', this.folder.replace(/[^a-z\d]/gi, '-'), `${this.id}.jsonl`);
  }

  row(type, fields) {
    const common = { parentUuid: null, isSidechain: false, cwd: this.folder, sessionId: this.id, version: '2.1.178' };
    return this.append({ ...common, gitBranch: this.branch, uuid: randomUUID(), type, ...fields });
  }

  prompt(content, fields = {}) {
    return this.row('user', { message: { role: 'user', content }, ...fields });
  }

  reply(text, fields = {}) {
    return this.row('assistant', { message: { role: 'assistant', content: [{ type: 'text', text }] }, ...fields });
  }

  tool(name, input, output = 'Done.', isError = false) {
    const id = `toolu_${randomUUID()}`;
    this.row('assistant', { message: { role: 'assistant', content: [{ type: 'tool_use', id, name, input }] } });
    return this.prompt([{ type: 'tool_result', tool_use_id: id, content: output, is_error: isError }]);
  }

  edit(path) {
    return this.tool('Edit', { file_path: resolve(this.folder, path), old_string: 'a', new_string: 'b' });
  }

  shell(command, output = '', code = 0) {
    return this.tool('Bash', { command }, code ? `Exit code ${code}\n${output}` : output, code !== 0);
  }

  /** Takes `[text, isDone]` pairs. */
  todos(...items) {
    const todos = items.map(([content, done]) => ({ content, status: done ? 'completed' : 'pending' }));
    return this.tool('TodoWrite', { todos });
  }

  refuse(words) {
    const output = `The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n${words}`;
    return this.tool('Bash', { command: 'git stash' }, output, true);
  }

  away(content) {
    return this.row('system', { subtype: 'away_summary', content });
  }

  compaction(summary) {
    return this.prompt(`This session is being continued.\n\nSummary:\n${summary}`, { isCompactSummary: true });
  }
}

export class CodexTranscript extends Writer {
  /** `header` adds to the first record. */
  constructor(folder, options = {}) {
    super(folder, options);
    const payload = { id: this.id, cwd: folder, source: 'cli', git: { branch: this.branch }, ...options.header };
    this.append({ type: 'session_meta', payload });
  }

  get path() {
    return join(homedir(), '.codex', 'sessions', '2026', '05', '14', `rollout-2026-05-14T10-00-00-${this.id}.jsonl`);
  }

  item(payload) {
    return this.append({ type: 'response_item', payload });
  }

  event(payload) {
    return this.append({ type: 'event_msg', payload });
  }

  prompt(text) {
    this.item({ type: 'message', role: 'user', content: [{ type: 'input_text', text }] });
    return this.event({ type: 'user_message', message: text });
  }

  reply(text) {
    this.event({ type: 'agent_message', message: text });
    return this.item({ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] });
  }

  tool(name, input, output = '') {
    const id = `call_${++this.calls}`;
    this.item({ type: 'function_call', name, arguments: JSON.stringify(input), call_id: id });
    return this.item({ type: 'function_call_output', call_id: id, output });
  }

  edit(path) {
    const input = `*** Begin Patch\n*** Update File: ${path}\n@@\n-a\n+b\n*** End Patch`;
    return this.tool('apply_patch', { input }, `Success. Updated the following files:\nM ${path}\n`);
  }

  shell(cmd, output = '', code = 0) {
    return this.tool('exec_command', { cmd }, `Process exited with code ${code}\nOutput:\n${output}`);
  }

  /** Takes `[text, isDone]` pairs. */
  todos(...items) {
    const plan = items.map(([step, done]) => ({ step, status: done ? 'completed' : 'pending' }));
    return this.tool('update_plan', { plan }, 'Plan updated');
  }
}

/** The project's sessions, newest first. */
export async function sessionsOf(folder) {
  const project = await openProject(folder.root);
  return Promise.all((await findTranscripts(project)).map((transcript) => readSession(project, transcript)));
}

export async function sessionIn(path) {
  return readSession(await openProject(homedir()), await openTranscriptFile(path));
}

export function said(session, role = 'prompt') {
  return session.turns.filter((turn) => turn.role === role).map(({ text }) => text);
}
