import { describe, expect, test } from 'vitest';
import { readFacts } from '../../../../src/core/facts/store/store';
import { SERVICE_NAMES } from '../../../../src/core/facts/sync/services';
import { isAdd } from '../../../support/memory-service';
import { Folder, repository } from '../../../support/repository';
import { decide, SECRET, texts } from '../support';
import { leftoff, machine, run, startService, sync, withRisks } from './support';

describe.each(SERVICE_NAMES)('two homes on %s', (name) => {
  async function twoHomes() {
    const service = await startService();
    const [desk, laptop] = [await machine(service, name), await machine(service, name)];
    desk.enter();
    return { service, desk, laptop, shop: repository() };
  }

  test('a fact recorded on one is found on the other, and a second sync writes nothing', async () => {
    const { service, laptop, shop } = await twoHomes();
    const id = await decide(shop, 'Store cents\nwhy: 門市', { insteadOf: 'Floats' });
    const [{ root, path, shelved, ...recorded }] = readFacts();
    expect(await leftoff(shop, 'sync')).toEqual({ status: 0, stdout: `${name}: 1 sent, 0 received, 0 deleted.\n` });
    laptop.enter();
    expect((await leftoff(new Folder(), 'sync', 'search', 'cents')).stdout).toContain(`${id}  Store cents`);
    expect(await sync()).toMatchObject({ sent: 0, received: 1, waiting: 0 });
    expect(readFacts()).toEqual([{ ...recorded, shelved: expect.anything() }]);
    expect(await sync()).toMatchObject({ sent: 0, received: 0, deleted: 0 });
    expect(service.requests.filter(isAdd)).toHaveLength(1);
  });

  test('more facts than one page or list holds all arrive, once', async () => {
    const { service, laptop, shop } = await twoHomes();
    const amount = name === 'mem0-server' ? 1005 : 205;
    await shop.run('start', { goal: 'Tills' });
    await withRisks(shop, amount);
    await sync();
    expect(await sync(laptop)).toMatchObject({ sent: 0, received: amount, problem: undefined });
    expect(service.records).toHaveLength(amount);
  });

  test('edits and superseding follow', async () => {
    const { service, desk, laptop, shop } = await twoHomes();
    const old = await decide(shop, 'Use flaots');
    for (const home of [desk, laptop]) await sync(home);
    desk.enter();
    await shop.run('edit', { id: old, text: 'Use floats' });
    await decide(shop, 'Use cents', { supersedes: old });
    for (const home of [desk, laptop]) await sync(home);
    expect(texts()).toEqual(['Use cents', 'Use floats']);
    expect(readFacts().find(({ id }) => id === old).state).toBe('superseded');
    expect(service.records).toHaveLength(2);
    expect(service.holding('decision (superseded): Use floats')).toHaveLength(1);
  });

  test.each(['its own', 'the other'])('what is forgotten on %s machine does not come back', async (where) => {
    const { service, desk, laptop, shop } = await twoHomes();
    const id = await decide(shop, 'Use floats');
    for (const home of [desk, laptop]) await sync(home);
    const [first, second] = where === 'its own' ? [desk, laptop] : [laptop, desk];
    first.enter();
    await (first === desk ? shop : new Folder()).run('forget', { id });
    expect((await run('searchSynced', { query: 'floats' })).facts).toEqual([]);
    await sync(first);
    desk.enter();
    await shop.run('save');
    for (const home of [second, first, second]) {
      await sync(home);
      expect([texts(), service.holding('floats')]).toEqual([[], []]);
    }
    expect(laptop.text).not.toContain('floats');
  });

  test('a task that was handed to a clone has each fact once, and forgetting reaches both', async () => {
    const { service, desk, laptop, shop } = await twoHomes();
    await shop.run('start', { goal: 'Coupons' });
    const id = await decide(shop, 'Use floats');
    await sync();
    await shop.run('handoff');
    shop.git('add', 'docs/retros');
    shop.commit('Hand off');
    const clone = shop.publish().clone();
    await shop.run('save');
    laptop.enter();
    await clone.run('resumeHandoff', (await clone.run('listHandoffs')).handoffs[0]);
    for (const home of [laptop, desk, laptop, desk]) await sync(home);
    expect([texts(), service.records.length]).toEqual([['Use floats'], 1]);
    await shop.run('forget', { id });
    await sync();
    laptop.enter();
    await clone.run('edit', { id, text: 'Use floats everywhere' });
    await sync();
    expect([texts(), service.holding('floats')]).toEqual([[], []]);
  });

  test('only masked facts are sent', async () => {
    const { service, shop } = await twoHomes();
    await shop.run('start', { goal: 'A private goal' });
    await shop.run('note', { text: 'A private note' });
    await shop.editState((text) => `## Risks\n- CI has ${SECRET}\n\n${text}`).run('save');
    await sync();
    await run('searchSynced', { query: SECRET });
    const sent = JSON.stringify(service.requests);
    expect(sent).toContain('CI has [masked]');
    for (const word of ['private', SECRET, shop.root]) expect(sent).not.toContain(word);
  });
});

test('forget reaches every target, also through a machine that has only one of them', async () => {
  const service = await startService();
  const laptop = await machine(service, 'honcho');
  const desk = await machine(service, ...SERVICE_NAMES);
  const id = await decide(repository(), 'Use floats');
  await sync(desk);
  expect(service.holding('floats')).toHaveLength(3);
  await sync(laptop);
  await run('forget', { id });
  for (const home of [laptop, desk]) await sync(home);
  expect(service.holding('floats')).toEqual([]);
});

test('a hand-written item that is reworded leaves no old copy', async () => {
  const service = await startService();
  const [laptop, desk] = [await machine(service, 'honcho'), await machine(service, 'honcho')];
  const shop = repository();
  await shop.run('start', { goal: 'Tills' });
  await withRisks(shop, 1);
  for (const home of [desk, laptop]) await sync(home);
  desk.enter();
  await shop.editState((text) => text.replace('is slow', 'is broken')).run('save');
  for (const home of [desk, laptop]) await sync(home);
  expect([texts(), service.holding('slow')]).toEqual([['Till 0 is broken'], []]);
});
