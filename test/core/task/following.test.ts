import { renameSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { DAY, HOUR } from '../../../src/core/base/time';
import { readRoots } from '../../../src/core/transcripts/stores/roots';
import { Folder, repository } from '../../support/repository';
import { ClaudeTranscript } from '../transcripts/support';

const RULE = 'Only touch README.md';

afterEach(() => vi.useRealTimers());

async function earlier(milliseconds, work) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - milliseconds });
  await work();
  vi.useRealTimers();
}

async function begun(ago = 0, steps = []) {
  const shop = repository();
  await earlier(ago, async () => {
    await shop.run('start', { goal: 'Explain coupons' });
    await shop.run('addConstraint', { text: RULE });
    for (const text of steps) await shop.run('addStep', { text });
  });
  return shop;
}

function addTree(shop, path, ...args) {
  shop.git('worktree', 'add', path, ...args);
  return new Folder(shop.path(path));
}

describe('a branch or work tree', () => {
  test('takes along the task that is in use, says so, and keeps it once something is recorded', async () => {
    const shop = await begun();
    shop.git('checkout', '-b', 'first');
    shop.git('switch', '-c', 'second');
    expect(await shop.brief()).toMatch(new RegExp(`came along from main.*${RULE}`, 's'));
    await shop.run('note', { text: 'Half done' });
    expect((await shop.run('listTasks')).tasks).toMatchObject([{ branch: 'second', active: true }]);
    expect(await shop.brief()).not.toContain('came along');
  });

  test('leaves a task that was last used hours ago, or was paused', async () => {
    const [old, paused] = [await begun(2 * HOUR), await begun()];
    await paused.run('pause');
    for (const shop of [old, paused]) {
      shop.git('switch', '-c', 'other');
      expect(await shop.task()).toBeNull();
    }
  });

  test('leaves it for good when another is started there', async () => {
    const shop = await begun();
    shop.git('switch', '-c', 'hotfix');
    await shop.run('start', { goal: 'Fix the footer' });
    await shop.run('finish');
    expect(await shop.task()).toBeNull();
    shop.git('switch', 'main');
    expect((await shop.task()).goal).toBe('Explain coupons');
  });

  test.each([[['-b', 'tax']], [['--detach']]])('made with %s has it too, with no drift in either', async (args) => {
    const shop = await begun();
    await shop.write({ 'half.ts': '1\n' }).run('save');
    const tree = addTree(shop, new Folder().root, ...args);
    expect(await tree.findings()).toEqual([]);
    await tree.run('note', { text: 'From the tree' });
    expect(await shop.brief()).toContain('From the tree');
    expect(await shop.findings('workspace-drift')).toEqual([]);
  });

  test('that a client made has the task of the tree round it, whatever its base and age', async () => {
    const shop = repository();
    shop.git('switch', '-c', 'coupons');
    shop.commit('Begin', { 'a.ts': '1\n' });
    await earlier(DAY, () => shop.run('start', { goal: 'Accept coupons' }));
    const tree = addTree(shop, '.claude/worktrees/tax', '-b', 'worktree-tax', 'main');
    expect((await tree.task()).goal).toBe('Accept coupons');
    expect([await tree.findings('workspace-drift'), await shop.findings()]).toEqual([[], []]);
    expect(await addTree(shop, new Folder().root, '-b', 'other', 'main').task()).toBeNull();
  });
});

describe('a task of another work tree', () => {
  async function besideAnother() {
    const shop = await begun();
    const tree = addTree(shop, new Folder().root, '-b', 'tax');
    const { id } = await tree.run('start', { goal: 'Add the tax' });
    const step = await tree.run('addStep', { text: 'Write src/tax.ts' });
    return { shop, tree, id, step: step.id };
  }

  test('is not said to be unknown, and neither are its items', async () => {
    const { shop, id, step } = await besideAnother();
    await expect(shop.run('note', { text: 'Half done', task: id })).rejects.toThrow(/open here.*task switch/);
    await expect(shop.run('forget', { id: step })).rejects.toThrow(new RegExp(`Add the tax.*task switch ${id}`));
    await shop.run('finish');
    await expect(shop.run('finish')).rejects.toThrow('shows the others');
  });

  test('can be finished by its id, also once that tree is removed', async () => {
    const { shop, tree, id } = await besideAnother();
    await tree.write({ 'tax.ts': '1\n' }).run('save');
    shop.git('worktree', 'remove', '--force', tree.root);
    await shop.run('finish', { task: id });
    expect((await shop.run('listTasks')).tasks).toMatchObject([{ goal: 'Explain coupons', active: true }]);
    await shop.run('switchTask', { id });
    expect(await shop.findings('workspace-drift')).toEqual([]);
  });
});

describe('a task that later work has left behind', () => {
  test('is one line with Finish, and its steps whose files were committed may be done', async () => {
    const shop = await begun(10 * DAY, ['Write docs/coupons.md', 'Ask legal']);
    shop.commit('Write the page', { 'docs/coupons.md': 'x\n' });
    shop.commit('Speed up the build', { 'build.sh': 'x\n' });
    expect(await shop.brief()).toContain(RULE);
    shop.commit('Log slow queries', { 'db.ts': 'x\n' });
    const brief = await shop.brief();
    const lines = brief.split('\n').filter((line) => line.includes('Explain coupons'));
    expect(lines).toEqual([expect.stringMatching(/left behind.*leftoff finish --task \w+/)]);
    expect(brief).not.toMatch(/Only touch|Ask legal/);
    expect(await shop.findings('step-maybe-done')).toMatchObject([{ message: /docs\/coupons\.md/ }]);
    const [{ id }] = (await shop.run('listTasks')).tasks;
    await shop.run('switchTask', { id });
    expect(await shop.brief()).toContain(RULE);
  });

  test('does not take the next job, once its steps seem done', async () => {
    const shop = await begun(4 * DAY, ['Write docs/coupons.md']);
    shop.commit('Write the page', { 'docs/coupons.md': 'x\n' });
    await shop.run('addStep', { text: 'Cache the build in src/cache.ts' });
    const brief = await shop.brief();
    expect(brief).toMatch(/Cache the build.*Explain coupons \(left behind.*leftoff finish --task/s);
    expect(brief).not.toContain(RULE);
    expect(await shop.findings('step-maybe-done')).toHaveLength(1);
  });

  test.each([
    ['an item is about it', 'Write docs/coupons.md', 'Link the coupons page'],
    ['a step is still to do', 'Ask legal', 'Cache the build'],
  ])('is not one that goes on after days because %s', async (_why, step, text) => {
    const shop = await begun(4 * DAY, [step]);
    shop.commit('Write the page', { 'docs/coupons.md': 'x\n' });
    await shop.run('addStep', { text });
    expect((await shop.task()).steps).toHaveLength(2);
  });

  test('is not one whose own work goes on, or that was written to yesterday', async () => {
    const [continued, recent] = [await begun(10 * DAY), await begun(DAY)];
    for (const shop of [continued, recent]) for (const subject of ['Speed up', 'Log queries']) shop.commit(subject);
    continued.commit('Explain expired coupons');
    for (const shop of [continued, recent]) expect(await shop.brief()).toContain(RULE);
  });
});

test('a step whose file a commit made may be done, also after a later save', async () => {
  const shop = await begun(0, ['Write CONTRIBUTING.md']);
  shop.commit('Say how to help', { 'CONTRIBUTING.md': 'x\n' });
  await shop.run('save');
  expect(await shop.findings('step-maybe-done')).toHaveLength(1);
});

test('start begins a new task when the unnamed one is older than an hour', async () => {
  const shop = repository();
  await earlier(3 * DAY, () => shop.run('addConstraint', { text: RULE }));
  await shop.run('start', { goal: 'Fix the footer' });
  expect(await shop.brief()).not.toContain(RULE);
  expect((await shop.run('listTasks')).tasks).toHaveLength(2);
});

test('resolve withdraws a constraint, and reopen puts it back', async () => {
  const shop = await begun();
  const [{ id }] = (await shop.task()).constraints;
  expect(await shop.brief()).toContain(id);
  await shop.run('resolve', { id });
  expect(await shop.brief()).not.toContain(RULE);
  await shop.run('reopen', { id });
  expect(await shop.brief()).toContain(RULE);
});

test('a withdrawn constraint is named as that where the request that gave it is quoted', async () => {
  const shop = await begun();
  new ClaudeTranscript(shop.root, { at: Date.now() }).prompt(`Build the form. ${RULE}.`).reply('The form is built.');
  await shop.run('resolve', (await shop.task()).constraints[0]);
  expect(await shop.brief()).toContain(`## Constraints\n- Withdrawn: ${RULE}\n`);
});

test.each([
  ['with git', () => repository()],
  ['without git', () => new Folder()],
])('a renamed folder %s keeps its task, its place among the recent ones, and its sessions', async (_name, make) => {
  const shop = make();
  const { id } = await shop.run('start', { goal: 'Accept coupons' });
  const renamed = new Folder(`${shop.root} renamed`);
  renameSync(shop.root, renamed.root);
  expect((await new Folder().run('recentTasks')).tasks).toContainEqual(
    expect.objectContaining({ id, root: renamed.root }),
  );
  expect((await renamed.task()).id).toBe(id);
  expect(await readRoots((await renamed.context()).project)).toContain(shop.root);
});
