import { statSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Folder, repository, STATE, STORE } from '../../support/repository';
import { Agent, roundsOf } from '../journal/support';
import { linkedTree, untracked } from './support';

const warnings = async (folder) => (await folder.findings()).filter(({ severity }) => severity !== 'info');

it('leaves nothing in the work tree, and nothing for other users to read', async () => {
  const shop = repository();
  await shop.run('start', { goal: 'Accept coupons' });
  await shop.run('pause', { reason: 'lunch' });
  await shop.run('runTests', { command: 'node -e 0', yes: true });
  await new Agent(shop).turn('Add the table');
  expect(untracked(shop)).toBe('');
  const paths = [STORE, ...Object.keys(shop.contents()).filter((path) => path.startsWith('.git'))];
  expect(paths.length).toBeGreaterThan(6);
  if (process.platform !== 'win32') expect(paths.filter((path) => statSync(shop.path(path)).mode & 0o077)).toEqual([]);
});

it('keeps the active task for each work tree, also for a detached one, and prints paths that exist', async () => {
  const shop = repository();
  const side = linkedTree(shop, '--detach');
  await shop.run('start', { goal: 'Accept coupons' });
  expect(await side.task()).toBeNull();
  const { path } = await side.run('start', { goal: 'Fix the tax' });
  expect([(await shop.task()).path, path]).toEqual([
    STATE,
    shop.path(`${STORE}/tasks/dev-task-state.fix-the-tax.md`).replaceAll('\\', '/'),
  ]);
  side.write({ [path]: side.read(path).replace('Fix the tax', 'Fix the VAT') });
  expect((await side.task()).goal).toBe('Fix the VAT');
});

it('lets two work trees share a task, each with its own leave point and files', async () => {
  const shop = repository();
  const { id } = await shop.run('start', { goal: 'Accept coupons' });
  await shop.write({ 'src/cart.ts': 'in the main tree\n' }).run('save');
  const side = linkedTree(shop).write({ 'notes.txt': 'lying around\n' });
  await side.run('switchTask', { id });
  await side.write({ 'src/tax.ts': 'on the side\n' }).run('save');
  await side.run('decide', { text: 'Use cents', why: 'Floats drift' });
  await shop.run('save');
  expect([await shop.task(), await side.task()]).toMatchObject([
    { id, branch: 'main', decisions: [{ text: 'Use cents' }] },
    { id, branch: 'side' },
  ]);
  expect([await warnings(shop), await warnings(side)]).toMatchObject([[], [{ code: 'foreign-wip' }]]);
  expect([(await shop.run('stage')).files, (await side.run('stage', { yes: true })).files]).toEqual([
    ['src/cart.ts'],
    ['src/tax.ts'],
  ]);
});

it("shares the journal, and keeps each work tree's sessions and modes", async () => {
  const shop = repository();
  const side = linkedTree(shop);
  const agent = new Agent(side);
  await agent.turn('On the side');
  await agent.prompt('Cut short');
  await shop.run('pauseLog');
  expect([(await side.run('logStatus')).paused, await roundsOf(shop)]).toEqual([false, []]);
  await agent.act((session) => Object.assign(session, { hasLeft: true }));
  shop.git('worktree', 'remove', side.root);
  shop.git('switch', 'side');
  await shop.run('startLog');
  expect((await roundsOf(shop)).map(({ input }) => input)).toEqual(['Cut short', 'On the side']);
});

it('finds a project without git from a subfolder, and keeps its task through git init', async () => {
  const shop = new Folder().write({ 'src/cart.ts': '' });
  await shop.run('start', { goal: 'Accept coupons' });
  expect([(await new Folder(shop.path('src')).task()).goal, Object.keys(shop.contents()).length]).toEqual([
    'Accept coupons',
    1,
  ]);
  shop.git('init');
  expect((await shop.task()).goal).toBe('Accept coupons');
});
