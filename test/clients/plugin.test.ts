import { dirname, join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { writePlugin } from '../../scripts/package/plugin';
import { claude } from './support/claude';
import { codex } from './support/codex';
import { copilot } from './support/copilot';
import { Desk } from './support/desk';
import { messagesApi } from './support/model';

const RULE = 'Keep the signature of total';
const DONE = { say: 'Here you are.' };
const count = (text, part) => text.split(part).length - 1;

/** As each is with the plugin. `add` is its word for installing one. */
const THREE = [
  { ...claude, ...messagesApi({ shell: 'Bash', mcp: (tool) => `mcp__plugin_leftoff_leftoff__${tool}` }) },
  {
    ...codex,
    add: 'add',
    connect: '$leftoff:connect',
    homeFiles: (root) => ({
      '.codex/config.toml': codex.homeFiles(root)['.codex/config.toml'].replace('features.plugins = false\n', ''),
    }),
  },
  copilot,
].map((client) => ({ add: 'install', connect: '/leftoff:connect', ...client }));

/** A client that gives the whole request, with the tools and the system prompt. */
const overheard = (client) => ({ ...client, conversation: (body) => body });

async function installPlugin(desk, client) {
  const market = join(desk.root, 'my market');
  writePlugin(dirname(inject('cli')), market);
  for (const words of [
    ['marketplace', 'add', market],
    [client.add, 'leftoff@leftoff'],
  ]) {
    const launch = (options) => ({ ...client.launch(options), headless: ['plugin', ...words] });
    await desk.session({ ...client, launch }, words.join(' '), []);
  }
}

describe.each(THREE)('the plugin in $label', (client) => {
  test('is silent until the user connects the project, and then briefs, records and serves', async () => {
    const desk = new Desk({ ...client, isUnconnected: true });
    await installPlugin(desk, client);
    const [before] = (await desk.session(overheard(client), 'Hello')).requests;
    expect(before.match(/.{0,80}(Leftoff|leftoff[-_:]+(record|con)).{0,80}/g)).toBeNull();
    expect([desk.shop.has('.git/leftoff'), desk.shop.git('status', '--short')]).toEqual([false, '']);

    const terminal = await desk.terminal(
      client,
      `${client.name} ${client.name === 'copilot' ? '-i' : ''} '${client.connect}'`,
    );
    const connecting = await terminal.firstRequest();
    expect(connecting).toContain('This project is connected.');
    expect(connecting).toContain("Leftoff's hook has acted on this call");

    desk.leftoff('constraint', 'add', RULE);
    expect(desk.leftoff('agents', 'install', client.name)).toMatch(/^Nothing to change.*has Leftoff's plugin/s);
    const decisions = [{ text: 'Store money as cents', why: 'Floats lost a cent' }];
    const { requests } = await desk.session(
      client,
      'Choose a money type',
      [{ mcp: 'record', input: { decisions } }, DONE],
      {
        folder: desk.shop.path('src'),
        asksApproval: true,
        isSandboxed: true,
      },
    );
    expect(requests.map((request) => count(request, RULE))).toEqual([1, 1]);
    expect(desk.task().decisions).toMatchObject([{ ...decisions[0], by: client.name }]);
    expect(desk.journal()).toMatch(/Choose a money type.*Here you are\./s);
    const { faults } = JSON.parse(desk.shop.cli(['doctor', '--json'], { env: desk.env }).stdout);
    expect(faults.map(({ code }) => code)).toEqual(client.name === 'codex' ? ['untrusted'] : []);
  });

  test('runs nothing twice beside agents install', async () => {
    const desk = new Desk(client);
    desk.leftoff('constraint', 'add', RULE);
    await installPlugin(desk, client);
    const plain = [claude, codex, copilot].find(({ name }) => name === client.name);
    const script = [{ mcp: 'record', input: { risks: ['Rounding'] } }, DONE];
    const { requests } = await desk.session({ ...overheard(client), reply: plain.reply }, 'Name a risk', script);
    expect(requests.map((request) => count(request, RULE))).toEqual([1, 1]);
    expect(requests[0]).not.toContain('plugin_leftoff');
    expect(desk.task().risks).toMatchObject([{ text: 'Rounding' }]);
    expect(count(desk.journal(), '## Round')).toBe(1);
  });
});
