import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addressProblem, SERVICE_NAMES } from '../../../../src/core/facts/sync/services';
import { syncTargets } from '../../../../src/core/facts/sync/sync';
import { fromNote, toNote } from '../../../../src/core/facts/sync/wire';
import { isAdd, KEY } from '../../../support/memory-service';
import { repository } from '../../../support/repository';
import { decide, Home, SECRET, texts } from '../support';
import { leftoff, machine, run, startService, sync, withRisks } from './support';

async function withOneFact(name) {
  const service = await startService();
  const home = await machine(service, name);
  const shop = repository();
  return { service, home, shop, id: await decide(shop, 'Store cents') };
}

const taking = (reply) => (answer) => answer() && reply;

describe.each(SERVICE_NAMES)('the outbox of %s', (name) => {
  test('waits while the service is down', async () => {
    const { service } = await withOneFact(name);
    service.intercept = () => [503, { detail: 'Down' }];
    expect(await sync()).toMatchObject({ waiting: 1, problem: expect.stringContaining('503'), needsUser: false });
    expect((await run('syncStatus')).targets).toMatchObject([{ waiting: 1, syncedAt: null }]);
    service.intercept = () => undefined;
    expect(await sync()).toMatchObject({ sent: 1, waiting: 0, problem: undefined });
  });

  test('sends no more once cancelled, and goes on the next time', async () => {
    const { service } = await withOneFact(name);
    const cancel = new AbortController();
    service.intercept = () => void cancel.abort();
    await expect(syncTargets({}, { signal: cancel.signal })).rejects.toMatchObject({ name: 'AbortError' });
    expect(service.records).toEqual([]);
    expect(await sync()).toMatchObject({ sent: 1, waiting: 0, problem: undefined });
  });

  test.each([
    ['an error', () => [500, {}]],
    ['an error after the write', taking([502, {}])],
    ['a short Retry-After', () => [429, {}, { 'Retry-After': '1' }]],
  ])('makes no duplicate after %s', async (_what, reply) => {
    const { service } = await withOneFact(name);
    service.onAdd(reply);
    expect(await sync()).toMatchObject({ waiting: 0, deleted: 0, problem: undefined });
    expect(service.records).toHaveLength(1);
  });

  test('does not repeat a write that timed out, and lands later', async () => {
    const { service, home } = await withOneFact(name);
    home.write({ 'data/sync.json': JSON.stringify({ [name]: { url: service.url, timeoutSeconds: 2 } }) });
    let land = () => {};
    service.onAdd((answer) => {
      land = answer;
      return 'hang';
    });
    expect(await sync()).toMatchObject({ waiting: 1 });
    land();
    expect(await sync()).toMatchObject({ waiting: 0, deleted: 0 });
    expect(service.records).toHaveLength(1);
  });

  test('is sent once by two processes at a time', async () => {
    const { service, shop } = await withOneFact(name);
    await withRisks(shop, 20);
    const ended = await Promise.all([leftoff(shop, 'sync'), leftoff(shop, 'sync')]);
    expect(ended.map(({ status }) => status)).toEqual([0, 0]);
    expect(service.records).toHaveLength(21);
  });

  test('goes on past a fact that the service refuses', async () => {
    const { service, shop } = await withOneFact(name);
    await withRisks(shop, 3);
    service.intercept = ({ body }) => (JSON.stringify(body).includes('Till 1') ? [422, { detail: 'No' }] : undefined);
    expect(await sync()).toMatchObject({ sent: 3, waiting: 1, needsUser: true });
  });
});

test('being offline loses nothing, and the command says so', async () => {
  const { service, home, shop } = await withOneFact('honcho');
  home.write({ 'data/sync.json': JSON.stringify({ honcho: { url: service.url, timeoutSeconds: 2 } }) });
  service.dropConnections();
  const { status, stdout } = await leftoff(shop, 'sync');
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/(Cannot reach|did not answer) .*Waiting for the next sync: 1/),
  ]);
});

test.each(['600', new Date(Date.now() + 30 * 60_000).toUTCString()])('a long Retry-After is kept to', async (after) => {
  const { service } = await withOneFact('mem0');
  service.onAdd(() => [429, {}, { 'Retry-After': after }]);
  await sync();
  const asked = service.requests.length;
  expect(await sync()).toMatchObject({ waiting: 1, problem: expect.stringContaining('left alone until') });
  expect(service.requests).toHaveLength(asked);
});

test('a write in the queue of the hosted mem0 is not repeated, and can be forgotten meanwhile', async () => {
  const { service, shop, id } = await withOneFact('mem0');
  service.queue = [];
  await sync();
  expect(await sync()).toMatchObject({ sent: 0, waiting: 1 });
  await shop.run('forget', { id });
  await sync();
  for (const add of service.queue) add();
  expect(await sync()).toMatchObject({ deleted: 1, waiting: 0 });
  expect(service.holding('cents')).toEqual([]);
});

test('Honcho, whose pages overlap within a batch, gets 250 facts once and gives them all', async () => {
  const { service, shop } = await withOneFact('honcho');
  await withRisks(shop, 249);
  expect(await sync()).toMatchObject({ sent: 250, deleted: 0, waiting: 0, problem: undefined });
  await machine(service, 'honcho');
  expect(await sync()).toMatchObject({ received: 250, sent: 0, problem: undefined });
  expect([service.records.length, new Set(texts()).size]).toEqual([250, 250]);
});

test('nothing is sent again to a Honcho that lists fewer than it counts', async () => {
  const { service } = await withOneFact('honcho');
  await sync();
  service.intercept = ({ path }) => (path.endsWith('/list') ? [200, { items: [], total: 1, pages: 1 }] : undefined);
  expect(await sync()).toMatchObject({ sent: 0, problem: expect.stringContaining('listed only 0 of 1') });
});

test('the hosted mem0, which drops a repeated text, gets one decision of two tasks', async () => {
  const { service, shop } = await withOneFact('mem0');
  await shop.run('start', { goal: 'Refunds' });
  await shop.run('finish');
  await shop.run('start', { goal: 'Vouchers' });
  await decide(shop, 'Store cents');
  expect(await sync()).toMatchObject({ sent: 2, waiting: 0 });
  await machine(service, 'mem0');
  expect(await sync()).toMatchObject({ received: 2, sent: 0, waiting: 0 });
  expect(texts()).toEqual(['Store cents', 'Store cents']);
});

test('a service that hangs is waited for once, for as long as the message says', async () => {
  const { service, home } = await withOneFact('mem0');
  home.write({ 'data/sync.json': JSON.stringify({ mem0: { url: service.url, timeoutSeconds: 2 } }) });
  service.intercept = () => 'hang';
  expect(await sync()).toMatchObject({ problem: `${service.url} did not answer within 2 s.`, needsUser: false });
  expect(service.requests).toHaveLength(1);
});

test.each([
  [
    502,
    '<html><title>502</title></html>',
    '502 Bad Gateway with a web page, so the request may not have reached mem0.',
  ],
  [403, '\n<!DOCTYPE html>Blocked', '403 Forbidden with a web page, so the request may not have reached mem0.'],
  [402, '{"detail":"Quota used up"}', '402: "Quota used up".'],
  [404, '', '404 Not Found.'],
])('an answer of %s is told in words', async (status, body, told) => {
  const { service } = await withOneFact('mem0');
  service.intercept = () => [status, Buffer.from(body)];
  expect((await sync()).problem).toBe(`${service.url} answered ${told}`);
});

test('a server that hides some of its list is not flooded', async () => {
  const { service, shop } = await withOneFact('mem0-server');
  service.listLimit = 2;
  await withRisks(shop, 3);
  await sync();
  expect((await sync()).problem).toContain('does not list');
  expect(service.records).toHaveLength(4);
});

test("doubled notes are thinned out, and other tools' are left, also without our own records", async () => {
  const { service, home } = await withOneFact('mem0');
  await sync();
  const [ours] = service.records;
  service.records.push({ ...ours, id: 'twin' }, { ...ours, id: 'other', content: 'Likes tea', metadata: null });
  rmSync(home.path('data/sync'), { recursive: true });
  expect(await sync()).toMatchObject({ sent: 0, deleted: 1 });
  expect([service.holding('tea').length, texts()]).toEqual([1, ['Store cents']]);
});

test('in the background, a service is called only when there is something to do', async () => {
  const { service, shop } = await withOneFact('honcho');
  const calls = async () => (await syncTargets({}, { ifDue: true })).data.targets.length;
  expect([await calls(), await calls()]).toEqual([1, 0]);
  await decide(shop, 'Round last');
  expect([await calls(), service.records.length]).toEqual([1, 2]);
});

describe('setting up', () => {
  test('is off until confirmed, and no file of a project can do it', async () => {
    const service = await startService();
    new Home().enter();
    const settings = { mem0: { url: service.url } };
    const shop = repository({
      '.leftoff.json': JSON.stringify({ sync: settings }),
      'sync.json': JSON.stringify(settings),
    });
    await decide(shop, 'Store cents');
    expect((await leftoff(shop, 'sync', 'setup', 'mem0', '--url', service.url)).status).toBe(3);
    expect((await leftoff(shop, 'sync')).stdout).toContain('Sync is off');
    expect(service.requests).toEqual([]);
  });

  test('a write never calls the service, nor does a sync once it is off', async () => {
    const { service } = await withOneFact('mem0');
    await run('stopSync');
    await sync();
    expect(service.requests).toEqual([]);
  });

  test('plain http is for this machine only, unless the user allows it', () => {
    const refused = [
      'http://memory.example',
      'http://127.0.0.1.example',
      'https://me:word@memory.example',
      'ftp://localhost',
      'localhost:8000',
    ];
    expect(refused.filter((address) => !addressProblem(address))).toEqual([]);
    expect(
      ['http://localhost:8000', 'http://[::1]', 'https://memory.example'].map((each) => addressProblem(each)),
    ).toEqual([undefined, undefined, undefined]);
    expect(addressProblem('http://memory.example', true)).toBeUndefined();
  });

  test('the file may be saved by any editor, and a mistake in it is named', async () => {
    const { service, home } = await withOneFact('honcho');
    const save = (rest) =>
      home.write({ 'data/sync.json': `\ufeff// Mine\r\n{"Honcho": {"url": "${service.url}/", ${rest}}}` });
    save('');
    expect(await sync()).toMatchObject({ sent: 1 });
    save('"apiKey": "abc"');
    await expect(sync()).rejects.toThrow(/sync\.json: "apiKey" is not valid/);
  });
});

describe('a service is not trusted', () => {
  test('with a redirect', async () => {
    const { service } = await withOneFact('mem0-server');
    const other = await startService();
    service.intercept = ({ path }) => [307, {}, { Location: other.url + path }];
    expect((await sync()).problem).toContain('follows no redirect');
    expect(other.requests).toEqual([]);
  });

  test('to keep the key out of its errors', async () => {
    const { service, home } = await withOneFact('mem0');
    service.intercept = (request) => (isAdd(request) ? [400, { detail: `Bad ${KEY}` }] : undefined);
    expect((await sync()).problem).toContain('Bad [masked]');
    expect(home.text).not.toContain(KEY);
  });

  test('to answer in the right shape, or to end its list', async () => {
    const { service } = await withOneFact('mem0');
    service.intercept = () => [200, '<html>'];
    expect((await sync()).problem).toContain('does not answer as mem0 does');
    service.intercept = () => [200, { results: [], next: 'more' }];
    expect((await sync()).problem).toContain('does not end');
  });

  test('with its text', async () => {
    const { service } = await withOneFact('mem0');
    await sync();
    const [ours] = service.records;
    ours.content = `decision: \u001b[2J ${SECRET}`;
    const leftoff = ours.metadata.leftoff.replace(/"task":"\w+"/, '"task":"../../x"');
    service.records.push({ ...ours, id: 'odd', metadata: { leftoff } });
    await machine(service, 'mem0');
    await sync();
    expect(texts()).toEqual(['[2J [masked]']);
  });
});

test('any words come back from a note as they went in', () => {
  const words = fc.string({
    unit: fc.constantFrom('a', ' ', '\n', '門', 'why: ', 'project: ', 'leftoff: '),
    minLength: 1,
  });
  const at = new Date(0).toISOString();
  const base = { project: { id: 'p', name: 'shop' }, task: 't', id: 'i', kind: 'decision', at, changed: at };
  const property = fc.property(words, words, words, (text, why, insteadOf) => {
    const fact = { ...base, text, why, insteadOf };
    expect(fromNote(toNote(fact))).toEqual(fact);
  });
  fc.assert(property, { seed: 1 });
});
