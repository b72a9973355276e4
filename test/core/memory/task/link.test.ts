import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CODE, card, fragment, STORE } from '../../../support/memory';
import { repository } from '../../../support/repository';

const ZONE = fragment(
  'coupons/pitfall_zone',
  { title: 'Dates are local', related_docs: ['src/cart.ts:3'] },
  'Convert first.',
);

async function linked() {
  const shop = repository({
    'src/cart.ts': CODE,
    ...card('coupons'),
    ...ZONE,
    ...fragment('coupons/pitfall_old', { title: 'Floats drift', status: 'superseded' }),
    ...fragment('coupons/decision_cents', { title: 'Store cents' }),
    ...fragment('coupons/pointer_map', { title: 'Read the pricing page' }),
  });
  await shop.run('start', { goal: 'Accept coupons', topic: 'Coupons' });
  return shop;
}

test("show gives the topic's decisions, pitfalls and pointers that are in force", async () => {
  const shop = await linked();
  expect((await shop.run('show')).topic).toMatchObject({
    id: 'coupons',
    state: 'present',
    decisions: [{ title: 'Store cents' }],
    pitfalls: [{ title: 'Dates are local', body: 'Convert first.' }],
    pointers: [{ title: 'Read the pricing page' }],
  });
  expect(shop.cli(['show']).stdout).toMatch(
    /The topic coupons is present.*Store cents.*Dates are local.*pricing page/s,
  );
});

test('show and the brief tell the five states apart', async () => {
  const shop = await linked();
  const state = async () => (await shop.run('show')).topic.state;
  await shop.run('memoryArchive', { topic: 'coupons' });
  expect(await state()).toBe('archived');
  expect(await shop.brief()).toContain('is archived');
  expect(await shop.brief()).not.toContain('Dates are local');
  await shop.run('memoryArchive', { topic: 'coupons', undo: true });
  for (const id of ['pitfall_zone', 'decision_cents', 'pointer_map'])
    await shop.run('memorySupersede', { topic: 'coupons', id });
  expect(await state()).toBe('retired');
  shop.git('add', STORE);
  const commit = shop.commit('Retire them');
  await shop.run('memoryDelete', { topic: 'coupons', confirm: true });
  expect((await shop.run('show')).topic).toMatchObject({ state: 'deleted', commit });
  rmSync(shop.path(STORE), { recursive: true });
  expect(await state()).toBe('broken');
  expect(await shop.brief()).toContain('The link is broken');
  const [{ fix }] = await shop.findings('memory-task-link');
  await shop.run(fix.operation, fix.input);
  expect((await shop.run('show')).topic).toBeUndefined();
});

test('a link to an unknown topic is refused, and starts nothing', async () => {
  const shop = repository(card('coupons'));
  expect(shop.cli(['start', 'Go', '--topic', 'cupons'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('coupons'),
  });
  expect(shop.cli(['task', 'topic', 'cupons']).status).toBe(2);
  expect(await shop.task()).toBeNull();
});

test("the brief has the topic's active pitfalls, and sees a hand edit", async () => {
  const shop = await linked();
  expect(await shop.brief()).toContain('- Dates are local (src/cart.ts:3) — Convert first.');
  expect(await shop.brief()).not.toMatch(/Floats drift|Store cents/);
  shop.write(fragment('coupons/pitfall_zone', { title: 'Dates are in UTC' }));
  expect(await shop.brief()).toContain('Dates are in UTC');
});

test.each(['8', 'TASK-0008', 'docs/Tasks/tasks/0008.md'])(
  "shows the original's task file %s with its topic",
  async (task) => {
    const shop = await linked();
    shop.write({ 'docs/Tasks/tasks/0008.md': '---\ntitle: Coupons\nstatus: todo\nmemory_topic: coupons\n---\n' });
    expect(await shop.run('show', { task })).toMatchObject({
      taskFile: { id: 'TASK-0008' },
      topic: { state: 'present', pitfalls: [{ id: 'pitfall_zone' }] },
    });
  },
);

test('finish offers a command that keeps what lasts, once, with the lines where they are now', async () => {
  const shop = await linked();
  const old = await shop.run('decide', { text: 'Round down', why: 'Simple' });
  await shop.run('decide', { text: 'Round half even', why: 'Banks do', file: ['src/cart.ts:5-6'], supersedes: old.id });
  await shop.run('addInsight', { text: `The rates are in ${shop.root}/rates` });
  shop.write({ 'src/cart.ts': `import 'a';\n${CODE}` });
  const command = /leftoff (memory keep .*)/.exec(shop.cli(['finish']).stdout)[1].split(' ');
  expect(shop.git('status', '--short', STORE)).toBe('');
  expect(shop.cli(command).status).toBe(0);
  const decision = shop.read(`${STORE}/coupons/decision_round-half-even.md`);
  expect(decision).toContain('related_docs: [src/cart.ts:6-7]');
  expect(decision).toContain('Why: Banks do');
  const index = shop.read(`${STORE}/coupons/_index.md`);
  expect(index).toContain('The rates are in ./rates');
  expect(index).not.toContain('Round down');
  expect(shop.cli(command).stdout).toContain('nothing new');
});

test('finish keeps the chosen items in a new topic, and stays undone if it cannot', async () => {
  const shop = repository();
  await shop.run('start', { goal: 'Accept coupons' });
  const { id } = await shop.run('decide', { text: 'Store cents', why: 'Floats drift' });
  await shop.run('addInsight', { text: 'Lunch is at one' });
  expect(shop.cli(['finish', '--keep']).status).toBe(2);
  expect(shop.cli(['finish', '--topic', 'pricing', '--only', 'nosuch']).status).toBe(2);
  expect(await shop.task()).not.toBeNull();
  expect((await shop.run('finish', { topic: 'pricing', only: id })).kept).toEqual([
    `${STORE}/pricing/decision_store-cents.md`,
  ]);
  expect((await shop.run('memoryTopics')).topics).toMatchObject([{ id: 'pricing', title: 'Accept coupons' }]);
});

test("the task list names the original's open task files", () => {
  const shop = repository({
    ...card('coupons'),
    'docs/Tasks/tasks/0001.md': '---\nstatus: done\n---\n',
    'docs/Tasks/tasks/0002.md': '---\nstatus: open\n---\n',
  });
  expect(shop.cli(['task', 'list']).stdout).toMatch(/open task files: TASK-0002\. .*memory tasks/);
});
