import { lstatSync, mkdirSync, readdirSync, renameSync, statSync, symlinkSync } from 'node:fs';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { shellWord } from '../../../../src/core/base/text';
import { operations } from '../../../../src/core/catalog';
import { CLIENTS } from '../../../../src/core/clients/clients';
import { Folder, repository } from '../../../support/repository';
import { ALL, Machine } from './machine';

const THEIRS = {
  '.claude/settings.json':
    '\ufeff{\r\n\t// mine\r\n\t"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]},\r\n\t"model": "opus" // the best\r\n}',
  '.claude.json': '{"mcpServers":{"db":{"command":"db","env":{"KEY":"their-own-key"}}}}',
  '.codex/config.toml': '# mine\nmodel = "gpt"  # the best\n\n[mcp_servers.db]\ncommand = "db"',
  '.codex/hooks.json': '',
  '.gemini/settings.json': '{\n    "hooks": {},\n    /* mine */\n}\n',
  '.cursor/hooks.json': '{ "version": 1, "hooks": { "stop": [{ "command": "say done" }] } }\n',
  '.hermes/config.yaml':
    '# mine\nhooks:\n  pre_llm_call:\n  - command: say hi  # the best\nmcp_servers: {}\nmodel:   big\n',
};

test('registers every event and the server in the shape that each client reads', () => {
  const machine = new Machine();
  machine.run(`agents install ${ALL.join(' ')}`);
  const hook = (client, event) => `${machine.own.root}/data/runtime/leftoff-hook ${client} ${event}`;
  const hermes = parseYaml(machine.home.read('.hermes/config.yaml'));
  const files = {
    claude: machine.json('.claude/settings.json'),
    codex: machine.json('.codex/hooks.json'),
    gemini: machine.json('.gemini/settings.json'),
    cursor: machine.json('.cursor/hooks.json'),
    copilot: machine.json('.copilot/hooks/leftoff.json'),
    hermes,
    qwen: machine.json('.qwen/settings.json'),
  };
  for (const client of Object.keys(files))
    expect(Object.keys(files[client].hooks)).toEqual(Object.keys(CLIENTS[client].events));
  const command = { type: 'command', timeout: 10 };
  expect(files.claude.hooks.Stop).toEqual([{ hooks: [{ ...command, command: hook('claude', 'Stop') }] }]);
  expect(Object.keys(files.codex)).toEqual(['hooks']);
  expect(files.gemini.hooks.AfterAgent[0].hooks[0].timeout).toBe(10_000);
  expect(files.cursor).toMatchObject({ version: 1, hooks: { stop: [{ command: hook('cursor', 'stop') }] } });
  expect(files.copilot.hooks.Stop).toEqual([{ ...command, command: hook('copilot', 'Stop') }]);
  expect(hermes.hooks.pre_llm_call).toEqual([{ command: hook('hermes', 'pre_llm_call'), timeout: 10 }]);

  const servers = [
    ...['.claude.json', '.gemini/settings.json', '.cursor/mcp.json', '.copilot/mcp-config.json'].map(
      (name) => machine.json(name).mcpServers,
    ),
    parseToml(machine.home.read('.codex/config.toml')).mcp_servers,
    hermes.mcp_servers,
  ];
  for (const { leftoff } of servers) {
    expect(leftoff).toMatchObject({ command: machine.own.path('data/runtime/leftoff'), args: ['mcp'] });
  }
  expect(machine.shop.git('status', '--porcelain')).toBe('');
});

test('a dry run writes nothing and names the changes that follow; a second install changes nothing', () => {
  const machine = new Machine(THEIRS);
  const before = [machine.home.contents(), machine.shop.contents()];
  const preview = machine.run('agents install claude codex hermes --dry-run');
  expect([machine.home.contents(), machine.shop.contents()]).toEqual(before);
  expect(machine.own.has('data')).toBe(false);
  expect(machine.run('agents install claude codex hermes').changes).toEqual(preview.changes);
  expect(preview.notes.map(({ client, kind }) => [client, kind])).toEqual([
    ['codex', 'trust'],
    ['hermes', 'trust'],
  ]);

  const installed = machine.home.contents();
  expect(machine.run('agents install claude codex hermes').changes).toEqual([]);
  expect(machine.run('agents uninstall --dry-run').changes).not.toEqual([]);
  expect(machine.home.contents()).toEqual(installed);
});

test("other tools' hooks, keys and comments stay, and uninstall restores the bytes", () => {
  const machine = new Machine(THEIRS);
  const list = () => readdirSync(machine.home.root, { recursive: true }).sort();
  const [bytes, names] = [machine.home.contents(), list()];
  machine.run(`agents install ${ALL.join(' ')}`);
  const claude = machine.home.read('.claude/settings.json');
  expect(claude).toContain(
    '\t// mine\r\n\t"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]},',
  );
  expect(claude).toMatch(/"model": "opus",? \/\/ the best\r\n/);
  expect(claude).not.toMatch(/[^\r]\n/);
  expect(machine.home.read('.codex/config.toml')).toContain(THEIRS['.codex/config.toml']);
  expect(machine.home.read('.hermes/config.yaml')).toMatch(/^# mine\n.*say hi {2}# the best\n.*model: {3}big\n$/s);
  expect(JSON.stringify(machine.own.contents())).not.toContain('their-own-key');

  machine.run('agents uninstall');
  expect(machine.home.contents()).toEqual(bytes);
  expect(list()).toEqual(names);
});

test('after other changes, uninstall removes only ours', () => {
  const machine = new Machine(THEIRS);
  machine.run('agents install claude codex hermes');
  const append = (name, text) => machine.home.write({ [name]: machine.home.read(name) + text });
  append('.codex/config.toml', '\n# later\n[projects.shop]\ntrust_level = "trusted"\n');
  append('.hermes/config.yaml', 'later: true\n');
  append('.claude/settings.json', '\r\n// later');
  machine.editJson('.codex/hooks.json', ({ hooks }) => hooks.Stop[0].hooks.push({ command: 'say done' }));

  expect(machine.run('agents uninstall').notes).toMatchObject([{ client: 'codex', kind: 'trust' }]);
  expect(machine.home.read('.codex/config.toml')).toBe(
    `${THEIRS['.codex/config.toml']}\n\n# later\n[projects.shop]\ntrust_level = "trusted"\n`,
  );
  expect(machine.home.read('.hermes/config.yaml')).toBe(`${THEIRS['.hermes/config.yaml']}later: true\n`);
  expect(machine.home.read('.claude/settings.json').replace(/\s/g, '')).toBe(
    `${THEIRS['.claude/settings.json']}//later`.replace(/\s/g, ''),
  );
  expect(machine.json('.codex/hooks.json')).toEqual({ hooks: { Stop: [{ hooks: [{ command: 'say done' }] }] } });
});

test('a server that the user set up by hand stays as it is', () => {
  const byHand = '{"mcpServers": {"leftoff": {"command": "npx"}}}';
  const machine = new Machine({ '.cursor/mcp.json': byHand });
  expect(machine.run('agents install cursor').notes[0].text).toContain('your own "leftoff" server');
  expect(machine.home.read('.cursor/mcp.json')).toBe(byHand);
  machine.run('agents uninstall');
  expect(machine.home.read('.cursor/mcp.json')).toBe(byHand);
});

test('what the user adds to our server stays', () => {
  const machine = new Machine();
  machine.run('agents install gemini');
  machine.editJson('.gemini/settings.json', ({ mcpServers }) => Object.assign(mcpServers.leftoff, { trust: false }));
  expect(machine.run('agents install gemini').changes).toEqual([]);
});

test.each([[[]], [['mcp__leftoff']]])("Claude Code's rules gain our tools once, and go back to %j", (allow) => {
  const machine = new Machine({ '.claude/settings.json': JSON.stringify({ permissions: { allow } }) });
  machine.run('agents install claude');
  machine.run('agents install claude');
  expect(machine.json('.claude/settings.json').permissions.allow).toEqual(['mcp__leftoff']);
  machine.editJson('.claude/settings.json', ({ permissions }) => permissions.allow.unshift('Read'));
  machine.run('agents uninstall');
  expect(machine.json('.claude/settings.json')).toEqual({ permissions: { allow: ['Read', ...allow] } });
});

test('a linked settings file stays a link and keeps its mode; one that git tracks is pointed out', () => {
  const machine = new Machine();
  const dotfiles = repository({ 'claude.json': '{}\n' });
  const { mode } = statSync(dotfiles.path('claude.json'));
  mkdirSync(machine.home.path('.claude'));
  symlinkSync(dotfiles.path('claude.json'), machine.home.path('.claude/settings.json'));
  symlinkSync(dotfiles.path('not-yet.json'), machine.home.path('.claude.json'));

  expect(machine.try('agents install claude', dotfiles).status).toBe(3);
  expect(machine.run('agents install claude').notes[0].text).toContain(`Git tracks ${dotfiles.path('claude.json')}`);
  expect(dotfiles.read('claude.json')).toContain('leftoff-hook');
  expect(dotfiles.read('not-yet.json')).toContain('mcpServers');
  machine.run('agents uninstall');
  for (const name of ['.claude/settings.json', '.claude.json']) {
    expect(lstatSync(machine.home.path(name)).isSymbolicLink()).toBe(true);
  }
  expect(statSync(dotfiles.path('claude.json')).mode).toBe(mode);
  expect(dotfiles.git('status', '--porcelain')).toBe('');
});

test.each([
  ['.gemini/settings.json', '{\n  "a": 1\n  "b": 2\n}', 'settings.json:3:3: comma expected'],
  ['.gemini/settings.json', '[]', 'does not hold an object'],
  ['.gemini/settings.json', '{"hooks": {"AfterAgent": "x"}}', '"hooks.AfterAgent" must be a list'],
  ['.codex/config.toml', 'a = 1\nb = = 2\n', 'config.toml:2:5'],
  ['.codex/config.toml', 'mcp_servers = { db = { command = "db" } }\n', 'cannot be edited safely'],
  ['.hermes/config.yaml', 'a: 1\na: 2\n', 'config.yaml:2:1'],
])('refuses %s holding %j before anything is changed', (name, text, message) => {
  const machine = new Machine({ [name]: text });
  const before = [machine.home.contents(), machine.shop.contents()];
  const { status, stderr } = machine.try(`agents install ${ALL.join(' ')}`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect([machine.home.contents(), machine.shop.contents()]).toEqual(before);
  expect(machine.own.has('data')).toBe(false);
});

test('with no name it takes the clients on this machine, where their variables put them', () => {
  const machine = new Machine({ 'a/x': '', 'b/x': '', 'c/.gemini/x': '' });
  machine.env.PATH = '';
  expect(machine.try('agents install').stderr).toContain('No coding agent was found');
  expect(machine.try('agents install vim')).toMatchObject({ status: 2, stderr: expect.stringContaining('"vim"') });
  const [CLAUDE_CONFIG_DIR, CODEX_HOME, GEMINI_CLI_HOME] = ['a', 'b', 'c'].map((name) => machine.home.path(name));
  Object.assign(machine.env, { CLAUDE_CONFIG_DIR, CODEX_HOME, GEMINI_CLI_HOME });
  expect(machine.run('agents install').clients).toEqual(['claude', 'codex', 'gemini']);
  for (const name of ['a/settings.json', 'a/.claude.json', 'b/hooks.json', 'c/.gemini/settings.json']) {
    expect(machine.home.read(name)).toContain('leftoff');
  }
  expect(readdirSync(machine.home.root).sort()).toEqual(['.agents', '.local', 'a', 'b', 'c']);
  expect(machine.run('agents status claude cursor').agents).toMatchObject([
    { client: 'claude', found: true, connected: true },
    { client: 'cursor', found: false, connected: false },
  ]);
});

test('a subfolder and a later work tree get the brief and the instructions; another project gets nothing', () => {
  const machine = new Machine();
  machine.run('agents install claude');
  const later = new Folder();
  machine.shop.git('worktree', 'add', '-b', 'later', later.root);
  for (const folder of [machine.shop, later]) {
    machine.run('start Accept coupons', folder);
    const { stdout } = machine.claudeHook('SessionStart', { session_id: folder.root }, { cwd: folder.path('src') });
    expect(stdout).toContain('Accept coupons');
    expect(stdout).toContain(machine.own.path('data/runtime/leftoff'));
  }

  const clone = machine.shop.clone();
  const before = clone.contents();
  for (const event of ['SessionStart', 'UserPromptSubmit', 'Stop']) {
    expect(machine.claudeHook(event, { prompt: 'Hi' }, { cwd: clone.root })).toMatchObject({ status: 0, stdout: '' });
  }
  expect(clone.contents()).toEqual(before);
  expect(clone.has('.git/leftoff')).toBe(false);
});

test('the MCP server offers nothing in a project that never opted in', () => {
  const machine = new Machine();
  machine.run('agents install claude');
  const { command, args, env } = machine.json('.claude.json').mcpServers.leftoff;
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'claude-code', version: '1' } };
  const requests = [{ method: 'initialize', params }, { method: 'tools/list' }, { method: 'prompts/list' }];
  const input = requests.map((request, id) => `${JSON.stringify({ jsonrpc: '2.0', id, ...request })}\n`).join('');
  const offered = ({ root }) => {
    const { stdout } = machine.shell([command, ...args].join(' '), {
      cwd: root,
      input,
      env: { ...machine.env, ...env },
    });
    const lines = stdout.trim().split('\n');
    const { instructions, tools, prompts } = Object.assign(...lines.map((line) => JSON.parse(line).result));
    return [Boolean(instructions), tools.length > 0, prompts.length > 0];
  };
  expect(offered(machine.shop)).toEqual([true, true, true]);
  expect(offered(repository())).toEqual([false, false, false]);
});

test('the skills are hidden from the model, and name only commands that exist', () => {
  const machine = new Machine();
  machine.run('agents install claude codex gemini');
  const commands = Object.values(operations).map(({ command }) => command);
  for (const name of ['continue', 'pause', 'handoff', 'search', 'keep', 'promote', 'pr']) {
    const skill = machine.home.read(`.claude/skills/leftoff-${name}/SKILL.md`);
    expect(parseYaml(skill.split('---')[1])).toMatchObject({ 'disable-model-invocation': true });
    expect(machine.home.read(`.agents/skills/leftoff-${name}/agents/openai.yaml`)).toContain('invocation: false');
    expect(parseToml(machine.home.read(`.gemini/commands/leftoff-${name}.toml`)).prompt).toBe(
      skill.split('---\n\n')[1],
    );
    for (const [, command] of skill.matchAll(/`leftoff ([a-z]+(?: [a-z]+)?)/g)) expect(commands).toContain(command);
  }
});

test("Codex's skills leave the folder that 0.1.0 used", () => {
  const [old, moved] = ['.codex', '.agents'].map((folder) => `${folder}/skills/leftoff-pause/SKILL.md`);
  const machine = new Machine({ [old]: 'Pause.', '.codex/skills/mine/SKILL.md': 'Mine.' });
  machine.run('agents install codex');
  expect([old, moved, '.codex/skills/mine/SKILL.md'].map((path) => machine.home.has(path))).toEqual([
    false,
    true,
    true,
  ]);
  machine.run('agents uninstall');
  expect(machine.home.has('.agents')).toBe(false);
});

test('Antigravity is not taken for Gemini CLI', () => {
  const machine = new Machine({ '.gemini/antigravity-cli/settings.json': '{}' });
  machine.env.PATH = '';
  expect(machine.try('agents install').stderr).toContain('No coding agent was found');
  expect(machine.try('agents install antigravity').stderr).toContain('Antigravity cannot be connected.');
  machine.home.write({ '.gemini/tmp/shop/logs.json': '[]' });
  expect(machine.run('agents install').clients).toEqual(['gemini']);
});

test('the hooks stay until the last project is disconnected, also if one has moved', () => {
  const machine = new Machine();
  const other = repository();
  machine.run('agents install claude');
  machine.run('agents install claude', other);
  const moved = new Folder(`${other.root}-moved`);
  renameSync(other.root, moved.root);

  expect(machine.run('agents uninstall').notes[0].text).toContain(other.root);
  expect(machine.faults()).toEqual(['not-connected']);
  expect(machine.faults(moved)).toEqual([]);
  machine.run('agents uninstall', moved);
  expect(machine.home.contents()).toEqual({});
});

test('--everywhere removes the hooks that other projects use, even without a ledger', () => {
  const machine = new Machine();
  machine.run('agents install claude', repository());
  expect(machine.run('agents uninstall claude').changes).toEqual([]);
  renameSync(machine.own.path('data/agents'), machine.own.path('lost'));
  machine.run('agents uninstall claude --everywhere');
  expect(JSON.stringify(machine.home.contents())).not.toContain('leftoff');
});

test('the home folder is no project', () => {
  const machine = new Machine();
  expect(machine.try('agents install claude', machine.home).status).toBe(3);
  expect(machine.home.contents()).toEqual({});
});

test("a client's folder inside the project stays out of git", () => {
  const machine = new Machine();
  machine.shop.write({ 'tools/codex/config.toml': 'model = "gpt"\n' });
  machine.env.CODEX_HOME = machine.shop.path('tools/codex');
  machine.run('agents install codex');
  expect(machine.shop.read('tools/codex/config.toml')).toContain(machine.own.root);
  expect(machine.shop.git('status', '--porcelain')).toBe('');
});

test('installs from several projects at once add each hook once, and all are remembered', () => {
  const machine = new Machine();
  const roots = [repository().root, repository().root, repository().root];
  const install = [...machine.command, 'agents', 'install', 'claude'].map(shellWord).join(' ');
  machine.shell(`${roots.map((root) => `(cd ${shellWord(root)} && ${install}) &`).join(' ')} wait`);
  expect(machine.json('.claude/settings.json').hooks.Stop).toHaveLength(1);
  const { notes } = machine.run('agents uninstall claude');
  for (const root of roots) expect(notes[0].text).toContain(root);
});

test("an agent's name may have capitals", async () => {
  expect((await repository().run('agentStatus', { clients: ['Claude'] })).agents).toMatchObject([{ client: 'claude' }]);
});
