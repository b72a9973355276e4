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
