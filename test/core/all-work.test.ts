import { renameSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { presentPoint, recordTrail } from '../../src/core/task/leave-point';
import { Folder, repository } from '../support/repository';
import { Agent } from './journal/support';

test('all my work is the waiting agents, the tasks with their next steps, the other work trees and what is finished', async () => {
  const [shop, blog, wiki] = [repository(), repository(), repository()];
  await shop.run('start', { goal: 'Open the shop' });
  await shop.run('finish');
  await shop.run('start', { goal: 'Accept coupons' });
  await shop.run('addStep', { text: 'Refuse expired codes' });
  const hotfix = new Folder();
  shop.git('worktree', 'add', '-b', 'hotfix', hotfix.root);
  for (const folder of [blog, wiki]) {
    const context = await folder.context();
    recordTrail(context, undefined, await presentPoint(context), []);
  }
  const agent = new Agent(wiki);
  const kill = await agent.runInProcess();
  await agent.prompt('Migrate the pages');
  await kill();

  const work = await new Folder().run('recentTasks');
  expect(work).toMatchObject({
    agents: [{ label: 'Claude Code', state: 'interrupted', about: 'Migrate the pages', root: wiki.root }],
    tasks: [{ goal: 'Accept coupons', next: 'Refuse expired codes', root: shop.root }],
    finished: [{ goal: 'Open the shop' }],
  });
  expect(work.worktrees.map(({ root }) => root).sort()).toEqual([blog.root, wiki.root, hotfix.root].sort());
  expect(new Folder().cli(['task', 'recent']).stdout).toMatch(
    /Claude Code: interrupted[\s\S]*Accept coupons .*main, just now\)\n +Next: Refuse expired codes[\s\S]*hotfix[\s\S]*Open the shop/,
  );
});

async function withTwoTasks() {
  const shop = repository();
  await shop.run('start', { goal: 'Open the shop' });
  await shop.run('finish');
  await shop.run('start', { goal: 'Accept coupons' });
  return shop;
}

async function listedIn(folder, from = folder) {
  const { tasks, finished } = await from.run('recentTasks');
  return [...tasks, ...finished].filter(({ root }) => root === folder.root).map(({ project, goal }) => [project, goal]);
}

test('a project that is renamed, and then moved, keeps its open and finished tasks under its new name', async () => {
  const shop = await withTwoTasks();
  const [renamed, moved] = [new Folder(`${shop.root} too`), new Folder(new Folder().path('mall'))];
  const both = ({ root }) => ['Accept coupons', 'Open the shop'].map((goal) => [basename(root), goal]);
  renameSync(shop.root, renamed.root);
  expect(await listedIn(renamed, new Folder())).toEqual(both(renamed));
  renameSync(renamed.root, moved.root);
  expect(await listedIn(moved)).toEqual(both(moved));
});

test('a task stays listed when the work tree that last saved it is removed', async () => {
  const shop = repository();
  await shop.run('start', { goal: 'Accept coupons' });
  const { id } = await shop.task();
  const tree = new Folder(shop.path('.claude/worktrees/tax'));
  shop.git('worktree', 'add', '-b', 'tax', tree.root);
  await tree.run('switchTask', { id });
  await tree.run('addStep', { text: 'Round the sum' });
  shop.git('worktree', 'remove', tree.root);
  expect(await listedIn(shop, new Folder())).toEqual([[basename(shop.root), 'Accept coupons']]);
});
