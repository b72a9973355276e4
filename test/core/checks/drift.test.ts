import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { contentHash } from '../../../src/core/base/hash';
import { repository } from '../../support/repository';

const MINE = 'export const total = 0;\nexport const coupon = 1;\n';

async function paused(files = { 'src/cart.ts': MINE }) {
  const shop = repository();
  shop.git('switch', '-c', 'feat/coupons');
  await shop.run('start', { goal: 'Accept coupons' });
  shop.commit('Add the coupon table', { 'db/coupons.sql': 'create table coupons;\n' });
  await shop.write(files).run('pause');
  return shop;
}

const drift = async (shop) =>
  (await shop.findings('workspace-drift')).map(({ severity, message }) => `${severity} ${message}`).join('\n');

describe('workspace-drift', () => {
  it('is silent when files were only touched or staged', async () => {
    const shop = await paused();
    shop.write({ 'src/cart.ts': MINE }).git('add', '.');
    expect(await drift(shop)).toBe('');
  });

  it('sees a further edit to a file that was dirty already, and a new one', async () => {
    const shop = await paused();
    shop.write({ 'src/cart.ts': `${MINE}more\n`, 'src/門 市.ts': '' });
    expect(await drift(shop)).toBe('info Files changed since you left: src/門 市.ts, src/cart.ts.');
  });

  it.each([MINE, `${MINE}more\n`])('tells that the work got committed, and names the commit (%#)', async (text) => {
    const shop = await paused();
    shop.commit('Price coupons', { 'src/cart.ts': text });
    expect(await drift(shop)).toMatch(
      /^info 1 new commit since you left: \w{7} Price coupons.*\ninfo Your uncommitted work got committed: src\/cart.ts.$/,
    );
  });

  it('tells that work was lost, even behind a commit to the same file, and restores it', async () => {
    const shop = await paused({ 'src/cart.ts': MINE, 'src/new.ts': 'new\n' });
    shop.git('reset', '--hard');
    shop.git('clean', '-fd');
    shop.commit('Something else', { 'src/cart.ts': 'export const total = 0;\nexport const tax = 5;\n' });
    const [lost] = await shop.findings('workspace-drift');
    expect(lost).toMatchObject({ severity: 'warning', evidence: ['src/cart.ts', 'src/new.ts'] });
    await shop.run(lost.fix.operation, { ...lost.fix.input, exact: true, yes: true });
    expect([shop.read('src/cart.ts'), shop.read('src/new.ts')]).toEqual([MINE, 'new\n']);
  });

  it('tells a rebase from lost commits', async () => {
    const shop = await paused({});
    shop.git('switch', 'main');
    shop.commit('Add tax', { 'src/tax.ts': '' });
    shop.git('rebase', 'main', 'feat/coupons');
    expect(await drift(shop)).toMatch(/^info The history was rebased.*coupon table.\ninfo 1 new commit.*Add tax/);
    shop.git('reset', '--hard', 'main');
    expect(await drift(shop)).toMatch(/^warning The history was reset or rebased, and lost 1 commit.*coupon table/);
  });

  it('does not take a soft reset or a stash for a loss', async () => {
    const shop = await paused();
    shop.git('reset', '--soft', 'HEAD~');
    expect(await drift(shop)).not.toContain('warning');
    shop.commit('Add the coupon table');
    shop.git('stash');
    expect(await drift(shop)).toMatch(/info Your uncommitted work is in the latest stash: src\/cart.ts.$/);
  });

  it('keeps telling of a loss after a note or a handoff, and a save says it before moving on', async () => {
    const shop = await paused();
    shop.git('checkout', '.');
    await shop.run('note', { text: 'Back' });
    await shop.run('handoff');
    expect(await drift(shop)).toBe('warning Uncommitted work was reverted or lost: src/cart.ts.');
    expect(shop.cli(['save']).stdout).toContain('Restore it: leftoff snapshot restore');
  });

  it('says what was lost when a note moves the leave point', async () => {
    const shop = await paused();
    await shop.run('resume');
    shop.git('checkout', '.');
    expect(shop.cli(['note', 'Off to lunch']).stdout).toContain('reverted or lost: src/cart.ts. Restore it');
  });

  it('names both branches', async () => {
    const shop = await paused({});
    shop.git('switch', 'main');
    expect(await drift(shop)).toMatch(/left on feat\/coupons, and you are on main/);
  });

  it('stays dismissed until the evidence changes', async () => {
    const shop = await paused();
    shop.write({ 'src/cart.ts': 'one' });
    await shop.run('dismiss', (await shop.findings('workspace-drift'))[0]);
    expect([await drift(shop), (await shop.brief()).includes('changed since you left')]).toEqual(['', false]);
    shop.write({ 'src/cart.ts': 'two' });
    expect(await drift(shop)).toContain('src/cart.ts');
  });
});

describe('step-maybe-done', () => {
  it('suggests an open step whose files were committed since the save, and no other', async () => {
    const shop = await paused({});
    const { id } = await shop.run('addStep', { text: 'Check expiry in src/coupon.ts' });
    await shop.run('addStep', { text: 'Round', file: ['src/cart.ts'] });
    shop.commit('Check expiry', { 'src/coupon.ts': '', 'src/cart.tsx': '' });
    await shop.run('addStep', { text: 'Recorded after the commit', file: ['src/coupon.ts'] });
    shop.write({ 'src/cart.ts': 'uncommitted' });
    expect(await shop.findings('step-maybe-done')).toMatchObject([{ item: id, fix: { operation: 'tickStep' } }]);
    expect((await shop.task()).steps.some(({ done }) => done)).toBe(false);
  });
});

it('takes no commit that a rebase made again for progress on a step', async () => {
  const shop = await paused({});
  await shop.run('addStep', { text: 'Index db/coupons.sql' });
  shop.git('switch', 'main');
  shop.commit('Add tax', { 'src/tax.ts': '' });
  shop.git('rebase', 'main', 'feat/coupons');
  expect(await shop.findings('step-maybe-done')).toEqual([]);
});

describe('task-maybe-finished', () => {
  const finished = async (shop) =>
    (await shop.findings('task-maybe-finished')).flatMap(({ evidence }) => evidence).join();

  it.each([
    ['merged', (shop) => shop.git('merge', 'feat/coupons')],
    ['squashed and merged', (shop) => [shop.git('merge', '--squash', 'feat/coupons'), shop.commit('Coupons')]],
    ['rebased and merged', (shop) => shop.git('cherry-pick', 'feat/coupons~', 'feat/coupons')],
  ])('sees a branch that was %s, from either side', async (how, merge) => {
    const shop = await paused({});
    shop.commit('Index it', { 'db/index.sql': 'create index;\n' });
    shop.git('switch', 'main');
    shop.commit('Add tax', { 'src/tax.ts': '' });
    expect(await finished(shop)).toBe('');
    merge(shop);
    shop.commit('Go on', { 'db/coupons.sql': 'changed later\n' });
    expect(await finished(shop)).toBe(`its branch feat/coupons was ${how} into main`);
    shop.git('switch', 'feat/coupons');
    expect(await shop.brief()).toMatch(/may be finished.*leftoff finish[\s\S]*## Last commits\n.*Index it/);
  });

  it('follows a branch that was renamed', async () => {
    const shop = await paused({});
    shop.git('branch', '-m', 'feat/vouchers');
    await shop.run('addStep', { text: 'Rename the table' });
    expect([await finished(shop), (await shop.task()).goal]).toEqual(['', 'Accept coupons']);
  });

  it('sees a branch that is gone', async () => {
    const shop = await paused({});
    shop.git('switch', 'main');
    shop.git('branch', '-D', 'feat/coupons');
    expect(await finished(shop)).toBe('its branch feat/coupons is gone');
  });

  it('does not miss a branch that never had a commit', async () => {
    const shop = repository();
    shop.git('switch', '--orphan', 'first');
    await shop.run('start', { goal: 'Accept coupons' });
    shop.git('switch', '-c', 'feat/coupons');
    shop.commit('Add the coupons');
    expect(await finished(shop)).toBe('');
  });

  it('does not take a branch without commits of its own for merged', async () => {
    const shop = repository();
    shop.git('switch', '-c', 'feat/coupons');
    await shop.run('start', { goal: 'Accept coupons' });
    shop.git('switch', 'main');
    shop.commit('Add tax');
    expect(await finished(shop)).toBe('');
    shop.git('rebase', 'main', 'feat/coupons');
    expect(await finished(shop)).toBe('');
  });

  it('sees that all steps are ticked', async () => {
    const shop = await paused({});
    const steps = [await shop.run('addStep', { text: 'One' }), await shop.run('addStep', { text: 'Two' })];
    await shop.run('tickStep', steps[0]);
    expect(await finished(shop)).toBe('');
    await shop.run('tickStep', steps[1]);
    expect(await finished(shop)).toBe('all its steps are ticked');
  });

  it("sees that the user's later work is about something else, but not in a colleague's", async () => {
    const shop = await paused({});
    for (const subject of ['Logo', 'Footer', 'Fonts'])
      shop.git('commit', '--allow-empty', '-m', subject, '--author', 'Other <o@example.com>');
    expect(await finished(shop)).toBe('');
    for (const subject of ['Dark mode', 'Darker mode', 'Darkest mode']) shop.commit(subject, { 'theme.css': subject });
    expect(await finished(shop)).toContain('later commits are about something else');
    shop.commit('Expire a coupon');
    expect(await finished(shop)).toBe('');
  });
});

it('does without a damaged copy in the snapshot', async () => {
  const shop = await paused();
  const [snapshot] = readdirSync(shop.path('.git/leftoff/snapshots'));
  shop.write({ [`.git/leftoff/snapshots/${snapshot}/${contentHash(MINE)}`]: '' });
  shop.commit('Rewrite the cart', { 'src/cart.ts': 'export const total = 1;\n' });
  expect(await shop.brief()).toContain('committed with other content: src/cart.ts');
});
