import { renameSync } from 'node:fs';
import { expect, it } from 'vitest';
import { killedAt, readOnly } from '../../support/preload';
import { Folder, repository } from '../../support/repository';
import { Agent, manyRounds, roundsOf } from '../journal/support';
import { ageLocks, linkedTree, untracked } from './support';

/** Runs `leftoff` as Codex's shell does: the work tree can be written, but not git's folder or the user's. */
function sandboxed(folder, shop = folder) {
  const options = readOnly(shop.path('.git'), process.env.LEFTOFF_HOME);
  return (...args) => {
    const { status, stdout, stderr } = folder.cli([...args, '--json'], options);
    expect(status, stdout + stderr).toBe(0);
    return JSON.parse(stdout);
  };
}

async function withTask(shop = repository()) {
  await shop.run('start', { goal: 'Accept coupons' });
  await shop.run('addStep', { text: 'Add src/coupon.ts' });
  return shop;
}

const texts = (items) => items.map(({ text }) => text);

it('takes the writes of a sandbox, shows them to all, and is emptied by the next write from outside', async () => {
  const shop = (await withTask()).write({ 'src/cart.ts': 'changed\n' });
  const inside = sandboxed(shop);
  inside('decide', 'Use cents', '--why', 'Floats drift');
  const { snapshot } = inside('pause', 'lunch');
  for (const task of [inside('show').task, await shop.task()])
    expect([task.status, texts(task.decisions)]).toEqual(['paused', ['Use cents']]);
  expect(inside('search', 'cents').hits).toHaveLength(1);
  expect(shop.git('status', '--porcelain')).toBe(' M src/cart.ts');
  await shop.run('addRisk', { text: 'No API key' });
  expect(untracked(shop)).toBe(' M src/cart.ts');
  expect([shop.read(), shop.read(shop.stored('tasks/interruption_log.md'))].join()).toMatch(/Use cents.*lunch/s);
  expect((await shop.run('listSnapshots')).snapshots.map(({ id }) => id)).toContain(snapshot);
  expect(texts((await shop.run('listFacts')).facts)).toContain('Use cents');
});

it('begins and finishes tasks where there is no store yet', async () => {
  const shop = repository();
  const inside = sandboxed(shop);
  inside('start', 'Fix the rounding');
  inside('finish');
  expect(inside('show').task).toBeNull();
  inside('start', 'Accept coupons');
  await shop.run('save');
  const { tasks } = await shop.run('listTasks', { all: true });
  expect([tasks.map(({ goal, status }) => `${goal}: ${status}`), untracked(shop)]).toEqual([
    ['Accept coupons: active', 'Fix the rounding: finished'],
    '',
  ]);
});

it("keeps a hand edit that was made while the sandbox's write waited", async () => {
  const shop = await withTask();
  sandboxed(shop)('step', 'add', 'Test src/coupon.ts');
  shop.editState((text) => text.replace('Accept coupons', 'Accept vouchers').replaceAll('\n', '\r\n'));
  await shop.run('save');
  const { goal, steps } = await shop.task();
  expect([goal, texts(steps)]).toEqual(['Accept vouchers', ['Add src/coupon.ts', 'Test src/coupon.ts']]);
  expect(shop.read()).not.toMatch(/[^\r]\n/);
});

it('keeps both tasks when another work tree has taken the same file name', async () => {
  const shop = repository();
  const side = linkedTree(shop);
  sandboxed(side, shop)('start', 'Fix the tax');
  await withTask(shop);
  await side.run('save');
  expect([(await shop.task()).goal, (await side.task()).goal, untracked(side)]).toEqual([
    'Accept coupons',
    'Fix the tax',
    '',
  ]);
});

it("takes the journal's appends and rewrites", async () => {
  const shop = repository();
  shop.write({ [shop.journal()]: manyRounds(12) });
  await new Agent(shop).prompt('Reject expired codes');
  const inside = sandboxed(shop);
  inside('log', 'pause');
  const { moved, remaining } = inside('log', 'compact');
  expect([moved + remaining, inside('log', 'status')]).toMatchObject([13, { paused: true, rounds: remaining }]);
  await shop.run('startLog');
  expect([(await roundsOf(shop))[0].input, untracked(shop)]).toEqual(['Reject expired codes', '']);
  expect(shop.readLog('devlog.archive.md').match(/^## Round/gm)).toHaveLength(moved);
});

it('loses and doubles nothing when the writer that empties it is killed', { timeout: 300_000 }, async () => {
  const shop = await withTask();
  const added = [];
  for (let isKilled = true; isKilled; ) {
    added.push(`Risk number ${added.length}`);
    sandboxed(shop)('risk', 'add', added.at(-1));
    isKilled = shop.cli(['log', 'start'], killedAt(added.length)).status !== 0;
    expect(texts((await shop.task()).risks)).toEqual(added);
    ageLocks(shop);
    await shop.run('startLog');
    expect([texts((await shop.task()).risks), untracked(shop)]).toEqual([added, '']);
  }
  expect(added.length).toBeGreaterThan(8);
});

it('is neither read nor taken in where git tracks it', async () => {
  const shop = repository({ '.leftoff/inbox/waiting/tasks/dev-task-state.md': '## Goal\nFrom a stranger\n' });
  expect(await shop.task()).toBeNull();
  await withTask(shop);
  expect([(await shop.task()).goal, untracked(shop)]).toEqual(['Accept coupons', '']);
  expect(shop.cli(['note', 'Half-way'], readOnly(shop.path('.git'))).stderr).toMatch(/Git tracks.*"record"/);
});

it('cannot start recording', async () => {
  const shop = repository().write({ '.leftoff/inbox/waiting/agents/claude.connected': '' });
  await withTask(shop);
  expect(shop.has(shop.stored('agents/claude.connected'))).toBe(false);
});

it("names MCP's record where the work tree is closed too", async () => {
  const shop = await withTask();
  const { status, stderr } = shop.cli(['note', 'Half-way'], readOnly(shop.root));
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/Nothing was saved.*read-only.*"record" tool of Leftoff's MCP/),
  ]);
});

it('is not opened in a work tree whose repository was renamed, which keeps its task once it is repaired', async () => {
  const shop = repository();
  const side = await withTask(linkedTree(shop));
  const renamed = new Folder(`${shop.root} renamed`);
  renameSync(shop.root, renamed.root);
  await expect(side.run('note', { text: 'Half done' })).rejects.toThrow('git worktree repair');
  renamed.git('worktree', 'repair');
  await side.run('note', { text: 'Half done' });
  expect([(await side.run('listTasks')).tasks.map(({ goal }) => goal), untracked(side)]).toEqual([
    ['Accept coupons'],
    '',
  ]);
});
