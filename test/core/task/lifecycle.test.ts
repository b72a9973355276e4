import { renameSync, rmSync, utimesSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { slug } from '../../../src/core/base/text';
import { openContext } from '../../../src/core/invoke';
import { autoSave } from '../../../src/core/task/commands/lifecycle';
import { lookAtWorkspace, recordTrail } from '../../../src/core/task/leave-point';
import { readOpenTasks } from '../../../src/core/task/tasks';
import { Folder, repository, STATE } from '../../support/repository';

const goals = async (shop, input) =>
  (await shop.run('listTasks', input)).tasks.map(({ goal, where, active }) => [goal, where, active]);

describe('tasks', () => {
  it('makes the latest task of the branch the active one', async () => {
    const shop = repository();
    shop.git('branch', 'other');
    const first = await shop.run('start', { goal: 'Coupons' });
    const second = await shop.run('start', { goal: '超商取貨 / pickup?' });
    expect(second.path).toBe('.git/leftoff/tasks/dev-task-state.超商取貨-pickup.md');
    await shop.run('switchTask', { id: first.id });
    expect((await shop.task()).goal).toBe('Coupons');
    shop.git('switch', 'other');
    expect(await shop.task()).toBeNull();
    expect((await shop.brief()).split('\n').filter((line) => line.includes('Coupons'))).toHaveLength(1);
    await shop.run('switchTask', { id: second.id });
    expect(await shop.task()).toMatchObject({ id: second.id, branch: 'other' });
  });

  it('keeps slugs short', () => expect(slug('word '.repeat(50)).length).toBeLessThanOrEqual(40));

  it('opens a task for a note, which has no goal until start names it', async () => {
    const shop = repository();
    shop.git('switch', '-c', 'feat/coupons');
    await shop.run('note', { text: 'Half way through the regex' });
    expect(await shop.brief()).toMatch(/^# .*\n.*\n\n## Note\n- Half way/);
    expect(await shop.brief()).not.toContain('Goal');
    expect(await shop.task()).toMatchObject({ goal: null, suggestedGoal: { text: 'Work on feat/coupons' } });
    expect(shop.read()).not.toContain('## 🎯 Goal');
    await shop.run('start', { goal: 'Accept coupons' });
    expect(await goals(shop)).toEqual([['Accept coupons', 'here', true]]);
  });

  it('supersedes, edits and forgets', async () => {
    const shop = repository();
    const old = await shop.run('decide', { text: 'Use floats', why: 'Simple' });
    const { id } = await shop.run('decide', { text: 'Use cents', why: 'Exact', supersedes: old.id });
    expect((await shop.task()).decisions[0]).toMatchObject({ superseded: true, supersededBy: id });
    await shop.run('edit', { id, why: 'Exact to the cent' });
    expect(await shop.brief()).toContain('Use cents — why: Exact to the cent');
    expect(await shop.brief()).not.toContain('Use floats');
    await shop.run('forget', { id });
    expect(JSON.stringify(shop.contents())).not.toContain('Use cents');
    await expect(shop.run('forget', { id })).rejects.toThrow(id);
  });

  it('finishes into the vault, reopens, and erases only when confirmed', async () => {
    const shop = repository();
    const { id } = await shop.run('start', { goal: 'Coupons' });
    await shop.run('finish');
    shop.git('clean', '-fdx');
    expect([await goals(shop), await goals(shop, { all: true })]).toEqual([[], [['Coupons', 'finished', false]]]);
    await shop.run('switchTask', { id });
    expect(await goals(shop, { all: true })).toEqual([['Coupons', 'here', true]]);
    await expect(shop.run('forget', { id })).rejects.toMatchObject({ kind: 'refused' });
    await shop.run('forget', { id, yes: true });
    expect(await goals(shop, { all: true })).toEqual([]);
  });

  it('offers a task back once its file is deleted, also in a repository that has moved', async () => {
    const shop = repository();
    const { id } = await shop.run('start', { goal: 'Coupons' });
    rmSync(shop.path(STATE));
    const moved = new Folder(`${shop.root} moved`);
    renameSync(shop.root, moved.root);
    expect(await moved.brief()).toContain(`work tree is gone): \`leftoff task switch ${id}\``);
  });

  it("sees another work tree's task read-only, joins it, and outlives that work tree", async () => {
    const shop = repository();
    const side = new Folder(`${shop.root} side`);
    shop.git('worktree', 'add', '-b', 'side', side.root);
    const one = await side.run('start', { goal: 'One' });
    const step = await side.run('addStep', { text: 'Add the table' });
    await side.run('start', { goal: 'Two' });
    expect(await goals(shop)).toEqual([
      ['Two', 'worktree', false],
      ['One', 'worktree', false],
    ]);
    await expect(shop.run('tickStep', step)).rejects.toThrow(step.id);
    await shop.run('switchTask', one);
    expect(await goals(side)).toContainEqual(['One', 'here', false]);
    shop.git('worktree', 'remove', side.root);
    expect(await goals(shop)).toEqual([
      ['One', 'here', true],
      ['Two', 'vault', false],
    ]);
  });

  it.each([
    ['without git', () => new Folder()],
    ['before the first commit', () => Object.assign(new Folder(), { init: true })],
  ])('works %s, from a subfolder', async (_state, make) => {
    const shop = make().write({ 'src/deep/a.ts': '' });
    if (shop.init) shop.git('init');
    await shop.run('start', { goal: 'Begin', adopt: true });
    const inner = new Folder(shop.path('src/deep'));
    await inner.run('addStep', { text: 'Fill it', file: ['a.ts:2'] });
    await inner.run('pause');
    expect(await shop.task()).toMatchObject({ status: 'paused', steps: [{ files: ['src/deep/a.ts:2'] }] });
    expect((await shop.findings()).filter(({ severity }) => severity !== 'info')).toEqual([]);
  });
});

describe('the leave point', () => {
  const editorAt = async (shop, minutes) => ({
    ...(await openContext({ folder: shop.root, surface: 'editor' })),
    now: new Date(Date.now() + minutes * 60_000),
  });
  const work = async (shop, minutes, line) => {
    const context = await editorAt(shop, minutes);
    const { active } = await readOpenTasks(context.project);
    recordTrail(context, active, (await lookAtWorkspace(context)).point, [{ path: 'src/cart.ts', line, column: 1 }]);
  };
  const cursor = async (shop) => (await shop.run('resume', { peek: true })).places[0]?.line;

  it('follows work in the editor, but stays after an absence', async () => {
    const shop = repository();
    await shop.run('start', { goal: 'Coupons' });
    await work(shop, 30, 1);
    await work(shop, 80, 2);
    await work(shop, 600, 3);
    expect(await cursor(shop)).toBe(2);
  });

  it('stays after a pause until someone resumes, whatever is saved automatically', async () => {
    const shop = repository();
    const { id } = await shop.run('start', { goal: 'Coupons' });
    await shop.run('pause');
    const { leftAt } = await shop.task();
    shop.commit('Work on', { 'src/tax.ts': '' });
    await autoSave(await editorAt(shop, 1), id, 'commit');
    await shop.brief();
    expect(shop.read()).toMatch(/"Work on"[\s\S]*\(trigger: commit\)/);
    expect(await shop.task()).toMatchObject({ status: 'paused', leftAt });
    shop.git('switch', '-c', 'other');
    await autoSave(await editorAt(shop, 2), id, 'branch-change');
    shop.git('switch', 'main');
    expect((await shop.run('resume')).brief).toContain('1 new commit');
    expect([(await shop.task()).status, await shop.findings('workspace-drift')]).toEqual(['active', []]);
  });

  it('gives branch and files with nothing recorded, and writes nothing in the project', async () => {
    const shop = repository();
    const before = shop.contents();
    await work(shop, 0, 7);
    expect((await shop.run('resume')).brief).toMatch(/on main[\s\S]*src\/cart.ts:7/);
    expect(shop.contents()).toEqual(before);
  });

  it("is a hand-written file's last edit", async () => {
    const shop = repository().write({ [STATE]: '## Goal\nCoupons\n' });
    utimesSync(shop.path(STATE), new Date(), new Date(Date.now() - 3.5 * 86_400_000));
    expect(await shop.brief()).toContain('Left 3 days ago');
  });
});

it("keeps the machine's comment whole when a reason holds a comment's marks", async () => {
  const shop = repository();
  await shop.run('start', { goal: 'Sell teapots' });
  await shop.run('pause', { reason: 'tea --> then <!-- lids' });
  const comment = shop.read().slice(shop.read().indexOf('<!-- leftoff\n'));
  expect(comment.match(/<!--|-->/g)).toEqual(['<!--', '-->']);
  expect(await shop.brief()).toContain('tea --> then <!-- lids');
});
