import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FIXTURES, repository } from '../../support/repository';

const ORIGINAL = 'docs/_meta/dev-task-state.md';

async function started() {
  const shop = repository();
  await shop.run('start', { goal: 'Accept coupons', doneWhen: 'A code lowers the total' });
  const { id } = await shop.run('decide', { text: 'Use cents', why: 'Floats drift', file: ['src/cart.ts:1'] });
  return { shop, id };
}

async function wordsOf(shop) {
  const { goal, doneWhen, decisions } = await shop.task();
  return [goal, doneWhen, ...decisions.flatMap(({ text, why, files }) => [text, why, ...files])];
}

test.each([
  ['setGoal', () => ({ text: 'Accept gift cards' })],
  ['setDoneWhen', () => ({ text: 'It ships' })],
  ['edit', (id) => ({ id, text: 'Use decimals', why: 'Yen', file: ['README.md'] })],
  ['relink', (id) => ({ id, from: 'src/cart.ts:1', to: 'src/till.ts' })],
])('%s is undone and redone, and what was added since stays', async (name, input) => {
  const { shop, id } = await started();
  const before = await wordsOf(shop);
  await shop.run(name, input(id));
  const after = await wordsOf(shop);
  expect(after).not.toEqual(before);
  await shop.run('addStep', { text: 'Print the discount' });
  await shop.run('pause');
  await shop.run('undo');
  expect(await wordsOf(shop)).toEqual(before);
  await expect(shop.run('undo')).rejects.toThrow('No command has removed text');
  await shop.run('undo', { redo: true });
  expect(await wordsOf(shop)).toEqual(after);
  expect((await shop.task()).steps).toHaveLength(1);
  expect(await shop.findings('overwritten-items')).toEqual([]);
});

test('goes back through several changes, the newest first', async () => {
  const { shop, id } = await started();
  for (const why of ['Second', 'Third']) await shop.run('edit', { id, why });
  for (const why of ['Second', 'Floats drift']) {
    await shop.run('undo');
    expect(await wordsOf(shop)).toContain(why);
  }
});

test.each(['\n', '\r\n'])('tidy is undone line for line (%j)', async (eol) => {
  const shop = repository().copyFixture('task-state/unfilled-template');
  shop.write({ [ORIGINAL]: shop.read(ORIGINAL).replaceAll('\n', eol) });
  const before = shop.read(ORIGINAL);
  await shop.run('tidy');
  await shop.run('undo');
  expect(shop.read(ORIGINAL).slice(0, before.length)).toBe(before);
  await shop.run('tidy');
  await shop.run('addStep', { text: 'Print the discount' });
  await shop.run('undo');
  for (const line of [...before.split(eol), 'Print the discount']) expect(shop.read(ORIGINAL)).toContain(line);
});

test('items that were discarded can be recovered after all', async () => {
  const { shop } = await started();
  const { path } = await shop.task();
  const older = shop.read(path);
  await shop.run('addRisk', { text: 'The till rounds down' });
  await shop.write({ [path]: older }).run('recover', { discard: true });
  await shop.run('undo');
  await shop.run('recover');
  expect((await shop.task()).risks).toMatchObject([{ text: 'The till rounds down' }]);
});

test.each(['item', 'task'])('forgetting the %s erases its earlier wording too', async (what) => {
  const { shop, id } = await started();
  await shop.run('edit', { id, why: 'Yen' });
  const folder = join((await shop.context()).project.store, 'tasks', 'replaced');
  expect(readdirSync(folder)).toHaveLength(1);
  await shop.run('forget', { id: what === 'item' ? id : (await shop.task()).id, yes: true });
  expect(readdirSync(folder)).toEqual([]);
});

test('what version 1 kept is brought back', async () => {
  const { shop } = await started();
  const stored = readFileSync(join(FIXTURES, 'replaced-1.json'), 'utf8');
  await shop.write({ [`.git/leftoff/tasks/replaced/${(await shop.task()).id}.json`]: stored }).run('undo');
  expect(await wordsOf(shop)).toEqual(expect.arrayContaining(['Accept vouchers', 'Round half up', 'The till does']));
});
