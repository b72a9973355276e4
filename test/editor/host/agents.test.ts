import assert from 'node:assert/strict';
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { after, before, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { launcherPath, runtimeFolder } from '../../../src/core/agents/install/launchers';
import { SampleAgent } from '../agent';
import { click, closeFolders, cursor, extension, OpenFolder, shopRepository, started, until } from './support';

describe('agents', () => {
  const repository = shopRepository();
  const folder = new OpenFolder(repository.path);
  const env = { HOME: homedir(), PATH: process.env.PATH, ELECTRON_RUN_AS_NODE: '1' };
  const stage = { checkout: extension.extensionPath, root: folder.root, env };
  const project = async () => (await started()).projects.at(folder.root);
  const shownText = () => vscode.window.activeTextEditor.document.getText();
  let claude: SampleAgent;
  let injected: string;

  before(() => folder.add());
  after(closeFolders);

  it('has no journal and installs no runtime until an agent is connected', async () => {
    await (await started()).runtimeJob.run();
    assert.equal(existsSync(runtimeFolder()), false);
    assert.equal((await project()).journal.state, undefined);
    await folder.run('doctor');
    assert.match(shownText(), /No agent is connected to tea shop/);
  });

  it('connects agents, whose hooks then answer the doctor', async () => {
    await folder.run('connectAgents', { clients: ['claude', 'codex'], yes: true });
    assert.equal((await project()).journal.state.closedCount, 0);
    await folder.run('doctor');
    assert.match(
      shownText(),
      /Claude Code: connected; no hook has run yet\nCodex: connected.*\n.*until you trust them/,
    );
    assert.doesNotMatch(shownText(), /trial run/);
  });

  it('takes a journal that is read again unchanged for no news, which would renew an open brief', async () => {
    const { journal } = await project();
    await journal.job.run();
    const parts = [];
    const listener = (await started()).projects.onDidChange(({ part }) => parts.push(part));
    await journal.job.run();
    listener.dispose();
    assert.deepEqual([parts.includes('ages'), parts.includes('journal')], [true, false]);
  });

  it('brings an installed runtime up to date', async () => {
    const current = readFileSync(launcherPath('hook'), 'utf8');
    writeFileSync(launcherPath('hook'), current.replace(/build-\w+/g, 'build-old'));
    await (await started()).runtimeJob.run();
    assert.equal(readFileSync(launcherPath('hook'), 'utf8'), current);
  });

  it('follows a session, and reads nothing else again while its tools run', async () => {
    await folder.run('start', { goal: 'Accept coupons', adopt: false });
    claude = new SampleAgent(stage, 'claude', 'autocompact-ratelimit-interrupt');
    injected = JSON.parse(await claude.playTo('SessionStart')).hookSpecificOutput.additionalContext;
    await folder.row('journal', 'Claude Code: waiting on you');
    await claude.playTo('UserPromptSubmit');
    await folder.row('journal', 'Claude Code: running');
    assert.match(String((await folder.row('journal', 'Fix the rounding')).description), /^in progress · Claude Code/);

    const model = await project();
    await model.reload();
    const { core } = model;
    const calls = [];
    const noting = (name, ...args) => calls.push(name) && Reflect.apply(core, undefined, [name, ...args]);
    Object.assign(model, { core: noting });
    await claude.playTo('PostToolUse');
    await claude.playTo('PreToolUse');
    await until(() => model.journal.state.sessions[0].inFlight[0]);
    await claude.playTo('PostToolUse');
    await until(() => !model.journal.state.sessions[0].inFlight[0]);
    await Promise.all([model.stateJob.flush(), model.findingsJob.flush()]);
    Object.assign(model, { core });
    assert.deepEqual(calls, []);
  });

  it('shows what the agent was given, read-only', async () => {
    await vscode.commands.executeCommand('leftoff.showInjection', await folder.row('journal', 'Claude Code: running'));
    assert.match(injected, /Accept coupons/);
    assert.equal(shownText(), injected);
    assert.equal(vscode.window.activeTextEditor.document.uri.scheme, 'leftoff');
  });

  it('names a usage limit, and opens a round at its line', async () => {
    await claude.playTo('StopFailure');
    assert.match(String((await folder.row('journal', 'Claude Code: limited')).tooltip), /Stopped by a usage limit/);
    const round = await until(async () =>
      (await folder.rows('journal')).find(({ tooltip }) => /^Claude Code, .*: interrupted/m.test(String(tooltip))),
    );
    await click(round);
    const line = folder
      .read('.git/leftoff/journal/devlog.md')
      .split('\n')
      .findIndex((text) => text.startsWith('## Round 2 '));
    assert.equal(cursor(), `.git/leftoff/journal/devlog.md:${line + 1}:1`);
    await claude.kill();
  });

  it('sees a client in a new work tree, and its death', async () => {
    const root = join(dirname(folder.root), 'hotfix');
    repository.git('worktree', 'add', '--detach', root);
    const codex = new SampleAgent({ ...stage, root }, 'codex', 'codemode-resume-compact');
    await codex.playTo('PostToolUse');
    await codex.playTo('PreToolUse');
    assert.match(String((await folder.row('journal', 'Codex: running')).description), /^in hotfix · /);
    await until(async () => (await project()).journal.state.sessions[0].inFlight[0]);
    await codex.kill();
    assert.match(String((await folder.row('journal', 'Codex: interrupted')).tooltip), /In flight: Bash/);
  });

  it("reads a long journal a page at a time, and follows the branch's log", async () => {
    const round = (number) =>
      `## Round ${number} — 2026-03-02T09:15:00+0800\n\n### Summary\nWork ${number}\n\n### Status\nDONE\n\n`;
    folder.write({
      '.git/leftoff/journal/devlog.long.md': Array.from({ length: 320 }, (_, index) => round(index + 1)).join(''),
    });
    repository.git('switch', '--create', 'long');
    await folder.row('journal', '270 older requests');
    const rows = await folder.rows('journal');
    const numbers = rows.flatMap(({ tooltip }) => /^Work (\d+)/m.exec(String(tooltip))?.[1] ?? []).map(Number);
    assert.deepEqual(
      numbers,
      Array.from({ length: 320 }, (_, index) => 320 - index),
    );
    assert.ok(rows.some(({ label }) => label === '20 older requests'));
    repository.git('switch', 'main');
  });

  it('offers to restore a journal that was cleaned away, and to go on after a pause', async () => {
    // Only a journal in the work tree can be cleaned away.
    renameSync(join(folder.root, '.git/leftoff/journal'), join(folder.root, '.devlog'));
    await folder.run('startLog');
    rmSync(join(folder.root, '.devlog'), { recursive: true });
    await vscode.commands.executeCommand('leftoff.restoreLog', await folder.row('journal', 'folder is gone'));
    assert.match(folder.read('.devlog/devlog.md'), /## Round 2 /);
    await folder.run('pauseLog');
    await vscode.commands.executeCommand('leftoff.startLog', await folder.row('journal', 'Recording is paused'));
    await until(async () => !(await folder.labels('journal')).includes('Recording is paused'));
  });

  it("offers the editor's agent an MCP server that answers for this folder, with no PATH", async () => {
    const definitions = (await started()).mcp.provideMcpServerDefinitions();
    assert.deepEqual(
      definitions.map(({ label }) => label),
      ['Leftoff (project)', 'Leftoff (tea shop)'],
    );
    const { command, args, cwd, env: own } = definitions[1];
    const client = new Client({ name: 'Visual Studio Code', version: vscode.version });
    await client.connect(
      new StdioClientTransport({ command, args, cwd: cwd.fsPath, env: { PATH: '', ...(own as object) } }),
    );
    const answer = await client.callTool({ name: 'brief' }).finally(() => client.close());
    assert.match(answer.content[0].text, /Accept coupons/);
  });

  it('disconnects, and takes the settings back', async () => {
    await folder.run('disconnectAgents', { yes: true });
    assert.equal(existsSync(join(homedir(), '.claude/settings.json')), false);
    await folder.run('agentStatus');
    assert.doesNotMatch(shownText(), /: connected/);
  });
});
