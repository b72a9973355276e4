import { expect, it } from 'vitest';
import { attempt } from '../../../src/core/base/attempt';
import { repository } from '../../support/repository';

it.each(['rebase --merge main', 'rebase --apply main', 'bisect start HEAD HEAD~2'])(
  'keeps to the task of the branch during "git %s"',
  async (command) => {
    const shop = repository();
    shop.git('switch', '-c', 'coupons');
    await shop.run('start', { goal: 'Accept coupons' });
    for (const code of ['a', 'b']) shop.commit(`Add ${code}`, { 'src/cart.ts': code });
    shop.git('switch', 'main');
    const other = await shop.run('start', { goal: 'Fix the tax' });
    shop.commit('Add tax', { 'src/cart.ts': 'tax' });
    shop.git('switch', 'coupons');
    attempt(() => shop.git(...command.split(' ')));
    expect(shop.git('branch', '--show-current')).toBe('');
    await shop.run('addStep', { text: 'Take theirs' });
    expect(await shop.task()).toMatchObject({ goal: 'Accept coupons', steps: [{ text: 'Take theirs' }] });
    await shop.run('switchTask', { id: other.id });
    expect((await shop.task()).goal).toBe('Fix the tax');
  },
);

it('does not advise to commit open conflicts', async () => {
  const shop = repository();
  shop.git('branch', 'coupons');
  shop.commit('Add tax', { 'src/cart.ts': 'tax' });
  shop.git('switch', 'coupons');
  shop.commit('Add coupons', { 'src/cart.ts': 'coupons' });
  attempt(() => shop.git('rebase', 'main'));
  expect(await shop.brief()).toContain('git rebase --continue');
  expect(await shop.findings('unfinished-work')).toEqual([]);
});
