import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { ClaudeTranscript } from '../../core/transcripts/support';
import { accepting, closeFolders, OpenFolder, shopRepository, until } from './support';

describe('past sessions', () => {
  const repository = shopRepository();
  const folder = new OpenFolder(repository.path);
  const hermes = join(homedir(), '.hermes');
  const editor = () => vscode.window.activeTextEditor;
  let claude: ClaudeTranscript;

  before(async () => {
    claude = new ClaudeTranscript(folder.root).prompt('Round the totals').edit('src/cart.ts').reply('Rounded.');
    await folder.add();
  });
  after(async () => {
    for (const path of [hermes, claude.path]) rmSync(path, { recursive: true, force: true });
    await closeFolders();
  });

  it('opens the chosen session as a read-only document', async () => {
    await accepting(folder.run('listPastSessions'));
    assert.equal(editor().document.uri.scheme, 'leftoff');
    assert.match(editor().document.getText(), /^# Round the totals\n.*`src\/cart.ts`.*Rounded\./s);
  });

  it('opens it at a turn', async () => {
    await folder.run('showPastSession', { session: claude.id, line: 4 });
    assert.match(editor().document.lineAt(editor().selection.start.line).text, /^## Claude Code/);
  });

  it('refuses to type anything but a known session’s command into a terminal', async () => {
    const terminals = vscode.window.terminals.length;
    await Promise.allSettled([folder.run('resumePastSession', { session: 'a; b' })]);
    assert.equal(vscode.window.terminals.length, terminals);
  });

  it('reads Hermes’ database while another SQLite has it open, and leaves nothing beside it', async () => {
    const { DatabaseSync } = process.getBuiltinModule('node:sqlite') as { DatabaseSync };
    mkdirSync(hermes, { recursive: true });
    const database = new DatabaseSync(join(hermes, 'state.db'));
    database.exec(`PRAGMA journal_mode = WAL;
      CREATE TABLE sessions (id, source, title, parent_session_id, started_at, cwd, git_branch);
      CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id, role, content, tool_calls, tool_call_id, timestamp);`);
    const say = (session, role, content, { calls = null, call = null, at = Date.now() / 1000 } = {}) =>
      database
        .prepare('INSERT INTO messages VALUES (NULL, ?, ?, ?, ?, ?, ?)')
        .run(session, role, content, calls, call, at);
    for (const [id, cwd] of [
      ['h1', folder.root],
      ['h2', homedir()],
    ]) {
      database.prepare("INSERT INTO sessions VALUES (?, 'cli', NULL, NULL, 1, ?, 'tax')").run(id, cwd);
      say(id, 'user', 'Add the tax', { at: 5 });
    }
    const patch = (id) => ({ id, function: { name: 'patch', arguments: JSON.stringify({ path: `${id}.ts` }) } });
    say('h1', 'assistant', 'Adding it.', { calls: JSON.stringify([patch('tax'), patch('failed')]) });
    say('h1', 'tool', '{"success":true}', { call: 'tax' });
    say('h1', 'tool', '{"error":"No match"}', { call: 'failed' });
    say('h1', 'user', '[CONTEXT COMPACTION] Earlier turns follow.\nThe tax is in.');
    say('h1', 'user', 'Add the tax', { at: 5 });
    const expected = [{ id: 'h1', branch: 'tax', prompts: ['Add the tax'], files: ['tax.ts'] }];
    const listed = () =>
      folder
        .cli('sessions', 'list', '--agent', 'hermes')
        .sessions.map(({ id, branch, prompts, files }) => ({ id, branch, prompts, files }));
    assert.deepEqual(listed(), expected);
    database.close();
    assert.deepEqual(listed(), expected);
    await folder.run('showPastSession', { session: 'h1' });
    await until(() => /hermes --resume h1.*The tax is in/s.test(editor().document.getText()));
    assert.deepEqual(readdirSync(hermes), ['state.db']);
  });
});
