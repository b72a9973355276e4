import { symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Folder, ORIGINAL_STATE, repository, STATE } from '../support/repository';
import { connect, runCommand } from './client';

const HANDOFF = 'docs/retros/2026-03-04-coupons-handoff.md';
const sample = () => repository().copyFixture('task-state/en');
const titles = (lenses) => lenses.map(({ command }) => command.title);
const titled = (lenses, title) => lenses.find(({ command }) => command.title === title);

describe('lenses on a task file', () => {
  it('stand at the top, on two headings and on each open step', async () => {
    const shop = sample();
    const client = await connect(shop);
    await client.open();
    const lines = shop.read().split('\n');
    const lenses = await client.lenses();
    expect(lenses.map(({ command, range }) => [command.command, lines[range.start.line].slice(0, 19)])).toEqual([
      ['leftoff.resume', '<!--'],
      ['leftoff.save', '<!--'],
      ['leftoff.handoff', '<!--'],
      ['leftoff.decide', '## 📋 Decisions (wi'],
      ['leftoff.addStep', '## ⏭️ Next 3-5 Step'],
      ['leftoff.tickStep', '2. [ ] **Reject exp'],
      ['leftoff.tickStep', '3. [ ] **Fix the ro'],
    ]);
    expect(lenses[1].command.arguments).toEqual([{ root: shop.root, input: { task: shop.state } }]);
  });

  it('tick a step that was typed by hand, once it is saved', async () => {
    const shop = repository().write({ [STATE]: '## Goal\nCoupons\n' });
    const client = await connect(shop);
    await client.open();
    const text = '## Goal\nCoupons\n## Next Steps\n- [ ] Refuse expired codes\n';
    await client.type(text);
    const tick = titled(await client.lenses(), 'Tick step');
    await runCommand(shop.write({ [STATE]: text }), tick);
    expect((await shop.task()).steps).toMatchObject([{ text: 'Refuse expired codes', done: true }]);
  });

  it('act on their own file when another task is the active one', async () => {
    const shop = repository();
    await shop.run('start', { goal: 'Coupons' });
    shop.git('switch', '--create', 'receipts');
    await shop.run('start', { goal: 'Receipts' });
    const client = await connect(shop);
    await client.open();
    const lenses = await client.lenses();
    await runCommand(shop, titled(lenses, 'Add step'), { text: 'Refuse expired codes' });
    expect(shop.read()).toContain('Refuse expired codes');

    expect(lenses[0].command.command).toBe('leftoff.switchAndResume');
    await shop.run('switchTask', lenses[0].command.arguments[0].input);
    expect((await shop.task()).goal).toBe('Coupons');
    expect(titles(await client.lenses())[0]).toBe('Resume');
  });

  it('are asked for again when the branch or another task changes', async () => {
    const client = await connect(sample());
    await client.reportChange('.git/HEAD');
    await expect.poll(() => client.requests, { timeout: 60_000 }).toContain('workspace/codeLens/refresh');
  });

  it.each([
    ['without git', () => new Folder().copyFixture('task-state/en')],
    ['before the first commit', () => withoutCommit()],
    ['through a linked task folder', () => withLinkedTaskFolder()],
  ])('work %s', async (_, create) => {
    const shop = create();
    const client = await connect(shop);
    await client.open();
    const lenses = await client.lenses();
    expect(titles(lenses)[0]).toBe('Resume');
    expect(lenses[1].command.arguments).toEqual([{ root: shop.root, input: { task: shop.state } }]);
  });

  it('name the root of a repository inside the folder', async () => {
    const projects = new Folder().write({ [`shop/${STATE}`]: '## Goal\nCoupons\n' });
    projects.git('init', 'shop');
    const client = await connect(projects);
    await client.open(`shop/${STATE}`);
    expect((await client.lenses(`shop/${STATE}`))[0].command.arguments[0].root).toBe(projects.path('shop'));
  });

  it('leave out a copy that is no open task', async () => {
    const shop = sample();
    const client = await connect(shop);
    await client.open('old/dev-task-state.md', shop.read());
    expect(await client.lenses('old/dev-task-state.md')).toEqual([]);
  });

  it('stay while the settings hold a mistake', async () => {
    const client = await connect(sample().write({ '.leftoff.json': '{ "briefBytes": 1 }' }));
    await client.open();
    expect(await client.lenses()).not.toEqual([]);
  });
});

describe('lenses on a handoff', () => {
  it('resume from it, and write one where a task is active', async () => {
    const client = await connect(sample());
    await client.open(HANDOFF);
    expect((await client.lenses(HANDOFF)).map(({ command }) => [command.command, command.arguments[0].input])).toEqual([
      ['leftoff.resumeHandoff', { source: HANDOFF }],
      ['leftoff.handoff', { task: ORIGINAL_STATE }],
    ]);
  });

  it("update the day's handoff, and keep its patch", async () => {
    const shop = repository();
    await shop.run('start', { goal: 'Coupons' });
    const { path } = await shop
      .write({ 'src/cart.ts': 'export const total = 1;\n' })
      .run('handoff', { withPatch: true, yes: true });
    await shop.run('addStep', { text: 'Refuse expired codes' });
    const client = await connect(shop);
    await client.open(path);
    await runCommand(shop, titled(await client.lenses(path), 'Update this handoff'));
    expect(shop.read(path)).toContain('Refuse expired codes');
    expect(shop.read(path)).toContain('+export const total = 1;');
  });

  it('only resume in a fresh clone', async () => {
    const clone = repository({ [HANDOFF]: sample().read(HANDOFF) }).clone();
    const client = await connect(clone);
    await client.open(HANDOFF);
    const lenses = await client.lenses(HANDOFF);
    expect(titles(lenses)).toEqual(['Resume from this handoff']);
    await runCommand(clone, lenses[0]);
    expect((await clone.task()).goal).toBe('Accept a coupon at checkout.');
  });
});

function withoutCommit(): Folder {
  const shop = new Folder().copyFixture('task-state/en');
  shop.git('init');
  return shop;
}

function withLinkedTaskFolder(): Folder {
  const shop = repository({ 'docs/pricing.md': '# Pricing\n' });
  symlinkSync(new Folder().copyFixture('task-state/en').path('docs/_meta'), shop.path('docs/_meta'), 'junction');
  return shop;
}
