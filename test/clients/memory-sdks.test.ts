// The official SDKs and our adapters do the same things on one loopback server, and their requests are compared.
import { createRequire } from 'node:module';
import { Honcho } from '@honcho-ai/sdk';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { contentHash } from '../../src/core/base/hash';
import { connect } from '../../src/core/facts/sync/remotes/connect';
import { keyName } from '../../src/core/facts/sync/services';
import { targetFrom } from '../../src/core/facts/sync/targets';
import { KEY, MemoryService } from '../support/memory-service';
import { toolPath } from '../support/tools';

// It is read as the SDK loads. Otherwise each call is reported to the SDK's makers.
process.env.MEM0_TELEMETRY = 'false';
const { MemoryClient } = createRequire(import.meta.url)(toolPath('mem0', 'mem0ai'));

const notes = Array.from({ length: 205 }, (_, number) => ({
  content: `risk: 門市 n${number}`,
  label: `{"n":${number}}`,
}));
const sorted = (all) => all.toSorted((a, b) => (a.content < b.content ? -1 : 1));
/** As the hosted mem0 is sent them. */
const marked = notes.map(({ content, label }) => ({ content: `${content}\nref: ${contentHash(label)}`, label }));

let service: MemoryService;
beforeEach(async () => {
  service = await new MemoryService().start();
});
afterEach(() => service.stop());

/** What `action` asked of an empty service, without the ids that the service made up. */
async function requestsOf(action) {
  Object.assign(service, { records: [], requests: [] });
  await action();
  expect(service.records).toHaveLength(notes.length - 1);
  return service.requests.map(({ path, ...rest }) => ({ ...rest, path: path.replace(/[\da-f-]{36}/, 'ID') }));
}

async function useAdapter(name, held) {
  const target = targetFrom(name, { url: service.url, user: 'me', workspace: 'desk' });
  const remote = connect(target, { [keyName(target)]: KEY });
  for (let start = 0; start < notes.length; start += remote.batchSize) {
    await remote.add(notes.slice(start, start + remote.batchSize));
  }
  expect(sorted(await remote.list())).toMatchObject(sorted(held));
  const found = await remote.search('n7', 5);
  expect(found).toMatchObject([held[7]]);
  await remote.delete(found[0].id);
}

test('mem0: we ask what mem0ai asks, and both read the answers', async () => {
  const theirs = await requestsOf(async () => {
    const client = new MemoryClient({ apiKey: KEY, host: service.url });
    const filters = { user_id: 'me' };
    await client.initialized;
    for (const { content, label } of marked) {
      await client.add([{ role: 'user', content }], { userId: 'me', metadata: { leftoff: label }, infer: false });
    }
    const listed = [];
    for (let page = 1, next = true; next; page++) {
      const reply = await client.getAll({ filters, page, pageSize: 200 });
      listed.push(...reply.results.map(({ memory, metadata }) => ({ content: memory, label: metadata.leftoff })));
      next = reply.next;
    }
    expect(listed).toEqual(marked.toReversed());
    await client.delete((await client.search('n7', { filters, topK: 5 })).results[0].id);
  });
  // The SDK pings to learn who the user is, for its telemetry.
  expect(theirs.shift().path).toBe('/v1/ping/');
  expect(await requestsOf(() => useAdapter('mem0', marked))).toEqual(theirs);
});

test('Honcho: we ask what @honcho-ai/sdk asks, and both read the answers', async () => {
  const theirs = await requestsOf(async () => {
    const { conclusions } = await new Honcho({ apiKey: KEY, baseURL: service.url, workspaceId: 'desk' }).peer('me');
    const all = notes.map(({ content, label }) => ({ content: `${content}\nleftoff: ${label}` }));
    for (let start = 0; start < all.length; start += 100) await conclusions.create(all.slice(start, start + 100));
    const listed = [];
    for await (const { content } of await conclusions.list({ size: 100 })) listed.push({ content });
    // The SDK's pages overlap too, so it gets the right number, but not each one.
    expect(listed).toHaveLength(all.length);
    expect(all).toEqual(expect.arrayContaining(listed));
    await conclusions.delete((await conclusions.query('n7', 5))[0].id);
  });
  const ours = await requestsOf(() => useAdapter('honcho', notes));
  expect(ours.filter(({ body }) => !body.filters?.created_at)).toEqual(theirs);
});
