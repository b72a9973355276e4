// The revision 2026-07-28 has no `initialize` and no roots. The other tests speak the earlier ones.
import { expect, test } from 'vitest';
import { Agent, connected } from '../hook/support';
import { Folder, repository } from '../support/repository';

const record = (step) => ['tools/call', { name: 'record', arguments: { steps: [step] } }];

/** The server's answers, in the order of the requests. It may send nothing else. */
function ask(shop, name, ...requests) {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientInfo': { name, version: '1' },
    'io.modelcontextprotocol/clientCapabilities': { roots: {} },
  };
  const lines = requests.map(([method, params], id) =>
    JSON.stringify({ jsonrpc: '2.0', id, method, params: { ...params, _meta } }),
  );
  const { status, stdout, stderr } = shop.cli(['mcp'], { input: `${lines.join('\n')}\n`, timeout: 60_000 });
  const answers = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([status, stderr, answers.length]).toEqual([0, '', requests.length]);
  return answers.sort((a, b) => a.id - b.id).map(({ result, error }) => result ?? { error });
}

test('discovers, lists, records under the name in the request, and reads', async () => {
  const shop = repository();
  const [found, { tools }, recorded] = ask(
    shop,
    'Some Client',
    ['server/discover'],
    ['tools/list'],
    record('Parse the code'),
  );
  expect(found).toMatchObject({ supportedVersions: ['2026-07-28'], instructions: expect.stringContaining('record') });
  expect(tools.map(({ name }) => name)).toContain('brief');
  expect(recorded.isError).toBeUndefined();
  expect(shop.read()).toContain('some-client');
  const reads = [
    ['resources/read', { uri: 'leftoff://brief' }],
    ['prompts/get', { name: 'continue' }],
  ];
  for (const answer of ask(shop, 'Some Client', ...reads)) expect(JSON.stringify(answer)).toContain('Parse the code');
});

test('follows a session into another work tree by what its hooks said', async () => {
  const shop = connected();
  const tree = new Folder();
  shop.git('worktree', 'add', '-b', 'feat/refunds', tree.root);
  const agent = new Agent(tree, 'claude', 'moved');
  agent.prompt();
  agent.send('PreToolUse', agent.call('mcp__leftoff__record', {}));
  ask(shop, 'claude-code', record('Parse the code'));
  expect((await tree.task()).steps).toMatchObject([{ text: 'Parse the code' }]);
  expect(await shop.task()).toBeNull();
});
