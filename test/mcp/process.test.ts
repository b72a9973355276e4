import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, inject, onTestFinished, test } from 'vitest';
import { CAN_WATCH } from '../../src/core/base/store/watch';
import { Corpus } from '../../src/core/search/index/corpus';
import { indexFolder } from '../../src/core/search/index/folder';
import { loadStored } from '../../src/core/search/index/store';
import { round } from '../support/journal';
import { repository } from '../support/repository';

test('serves a client that turns to an earlier revision, prints only the protocol, and ends with stdin once its calls are done', async () => {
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

const call = (id, name, input) =>
  `${JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name, arguments: input } })}\n`;

async function afterSearch(shop) {
  const server = spawn(process.execPath, [inject('cli'), 'mcp'], { cwd: shop.root });
  onTestFinished(() => void server.kill());
  server.stdin.write(call(1, 'search', { query: 'code' }));
  await once(createInterface(server.stdout), 'line');
  return server;
}

test.skipIf(!CAN_WATCH)('after a search, it indexes a new round before it is asked again', async () => {
  const shop = repository();
  shop.write({ '.devlog/devlog.md': round(1, 'Parsed the code') });
  await afterSearch(shop);
  const entries = () => new Corpus(loadStored(indexFolder(shop), undefined, new Set())).liveCount;
  const before = entries();
  appendFileSync(shop.path('.devlog/devlog.md'), round(2, 'Called the courier'));
  await expect.poll(entries, { timeout: 20_000 }).toBeGreaterThan(before);
});

test('leaves no file in the index that its manifest does not name, as a later forget would miss that', async () => {
  const shop = repository();
  expect(shop.cli(['step', 'add', 'Parse the code']).status).toBe(0);
  const server = await afterSearch(shop);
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
  const holdsSdk = (file) =>
    readFileSync(join(dirname(inject('cli')), file), 'utf8').includes('notifications/initialized');
  expect(['mcp.js', 'cli-program.js'].filter(holdsSdk)).toEqual(['mcp.js']);
});
