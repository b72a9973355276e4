import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, inject, test } from 'vitest';
import { indexFolder } from '../../src/core/search/index/folder';
import { loadStored } from '../../src/core/search/index/store';
import { repository } from '../support/repository';

test('answers server/discover, prints only the protocol, and ends with stdin once its calls are done', async () => {
  const shop = repository();
  const clientInfo = { name: 'some-client', version: '1' };
  const requests = [
    { method: 'server/discover', params: {} },
    { method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    { method: 'tools/call', params: { name: 'record', arguments: { steps: ['Parse the code'] } } },
  ].map((request, id) => JSON.stringify({ jsonrpc: '2.0', id, ...request }));
  const { status, stdout } = shop.cli(['mcp'], { input: `not JSON\n${requests.join('\n')}\n`, timeout: 60_000 });
  expect(status).toBe(0);
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { id: 0, error: { code: -32601 } },
    { id: 1, result: { serverInfo: { name: 'leftoff' } } },
    { id: 2, result: { content: [{ type: 'text' }] } },
  ]);
  expect((await shop.task()).steps).toMatchObject([{ text: 'Parse the code' }]);
});

test('leaves no file in the index that its manifest does not name, as a later forget would miss that', async () => {
  const shop = repository();
  expect(shop.cli(['step', 'add', 'Parse the code']).status).toBe(0);
  const server = spawn(process.execPath, [inject('cli'), 'mcp'], { cwd: shop.root });
  const answers = createInterface(server.stdout)[Symbol.asyncIterator]();
  const call = (id, name, input) =>
    `${JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name, arguments: input } })}\n`;
  server.stdin.write(call(1, 'search', { query: 'code' }));
  await answers.next();
  server.stdin.end(call(2, 'record', { steps: ['Call the courier'] }));
  await once(server, 'close');
  const folder = indexFolder(shop);
  const named = ['manifest', ...loadStored(folder, undefined, new Set()).segments.keys()];
  expect(readdirSync(folder).sort()).toEqual(named.sort());
});

test('ends with stdin also where a client has installed it, and its refresh is due', () => {
  const env = { ...process.env, LEFTOFF_CLIENT: 'claude' };
  const { status, error } = repository().cli(['mcp'], { input: '', env, timeout: 60_000 });
  expect({ status, error }).toEqual({ status: 0, error: undefined });
});

test('no other command loads the SDK', () => {
  const holdsSdk = (file) => readFileSync(join(dirname(inject('cli')), file), 'utf8').includes('tools/list');
  expect(['mcp.js', 'cli-program.js'].filter(holdsSdk)).toEqual(['mcp.js']);
});
