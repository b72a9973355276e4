import { chmodSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readStatus } from '../../../src/core/base/git/status';
import { staleStash } from '../../../src/core/checks/rules/stale-stash';
import { readOpenTasks } from '../../../src/core/task/tasks';
import { Folder, repository } from '../../support/repository';
import { gitCommandsOf } from '../snapshots/support';

const CART = 'src/cart.ts';
const lines = Array.from({ length: 30 }, (_, index) => `step(${index + 1});\n`);
/** The file with these lines replaced, by number. */
const cart = (edits = {}) => ({ [CART]: lines.map((line, index) => edits[index + 1] ?? line).join('') });

async function situationOf(folder) {
  const context = await folder.context();
  return { ...context, tasks: await readOpenTasks(context.project) };
}

const check = async (folder) => staleStash(await situationOf(folder));
const messages = async (folder) => (await check(folder)).map(({ message }) => message);
const CONTAINED = [expect.stringContaining('is already contained in main')];

function stashed(files, base = cart()) {
  const shop = repository(base).write(files);
  shop.git('stash', 'push', '--include-untracked', '-m', 'coupons');
  return shop;
}

describe('a stash that the branch contains', () => {
  it('is reported with its files and the command, and without a fix', async () => {
    const work = { ...cart({ 10: 'coupon();\n' }), 'src/coupon.ts': 'new\n' };
    const shop = stashed(work);
    shop.commit('Add coupons', work);
    const [finding, ...others] = await check(shop);
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ code: 'stale-stash', severity: 'info', path: CART });
    expect(finding.evidence).toEqual([`stash ${shop.git('rev-parse', '--short=7', 'stash')}`, CART, 'src/coupon.ts']);
    expect(finding.message).toContain("git stash drop 'stash@{0}'");
    expect(finding.fix).toBeUndefined();
  });

  it('is found when squashed together with edits right around it', async () => {
    const shop = stashed(cart({ 10: 'coupon();\nexpiry();\n' }));
    shop.commit('Squash', cart({ 1: '', 9: 'before();\n', 10: 'coupon();\nlog();\nexpiry();\n', 11: 'after();\n' }));
    expect(await messages(shop)).toEqual(CONTAINED);
  });

  it('is found when its very lines were committed and then changed again', async () => {
    const shop = stashed(cart({ 10: 'coupon();\n' }));
    shop.commit('Add coupons', cart({ 10: 'coupon();\n' }));
    shop.commit('Pass the code', cart({ 10: 'coupon(code);\n' }));
    expect(await messages(shop)).toEqual(CONTAINED);
  });

  it('is found after the file was renamed', async () => {
    const shop = stashed(cart({ 10: 'coupon();\n' }));
    shop.commit('Add coupons', cart({ 10: 'coupon();\n' }));
    shop.git('mv', CART, 'src/basket.ts');
    shop.commit('Rename');
    expect(await check(shop)).toMatchObject([{ path: 'src/basket.ts', message: CONTAINED[0] }]);
  });

  it('is not one whose staged version exists nowhere else', async () => {
    const shop = repository(cart()).write(cart({ 10: 'firstTry();\n' }));
    shop.git('add', CART);
    shop.write(cart({ 10: 'coupon();\n' })).git('stash');
    shop.commit('Add coupons', cart({ 10: 'coupon();\n' }));
    expect(await check(shop)).toEqual([]);
  });
});

describe('a stash that would collide', () => {
  it('names the conflicting place, and a command that works', async () => {
    const shop = stashed(cart({ 10: 'coupon();\n' }));
    shop.commit('Add vouchers', cart({ 1: 'one();\ntwo();\n', 10: 'voucher();\n' }));
    const [finding] = await check(shop);
    expect(finding).toMatchObject({ severity: 'warning', path: CART, line: 11 });
    shop.git(...finding.message.split('with: git ')[1].replaceAll("'", '').split(' '));
    expect(shop.read(CART)).toContain('coupon();');
  });

  it.each([
    ['neighbouring lines', cart({ 10: 'a();\n' }), cart({ 11: 'b();\n' })],
    ['insertions in one place', cart({ 10: 'step(10);\na();\n' }), cart({ 10: 'step(10);\nb();\n' })],
    ['only the indentation differs', cart({ 10: '  a();\n' }), cart({ 10: 'a();\n' })],
    ['the same lines in another order', cart({ 10: 'a();\nb();\n' }), cart({ 10: 'b();\na();\n' })],
    ['binary content', { [CART]: 'a\0' }, { [CART]: 'b\0' }],
    ['an untracked file that is tracked now', { 'notes.md': 'a\n' }, { 'notes.md': 'b\n' }],
    ['an equal untracked file beside new work', { ...cart({ 1: '' }), 'notes.md': 'a\n' }, { 'notes.md': 'a\n' }],
  ])('agrees with git about %s', async (_name, work, later) => {
    const shop = stashed(work);
    shop.commit('Go on', later);
    expect(await messages(shop)).toEqual([expect.stringContaining('would collide with main')]);
    expect(() => shop.git('stash', 'apply')).toThrow();
  });

  it('changes a file that was deleted', async () => {
    const shop = stashed(cart({ 10: 'coupon();\n' }));
    shop.git('rm', CART);
    shop.commit('Drop the cart');
    expect((await check(shop))[0].evidence).toContain(`${CART} was deleted, and the stash changes it`);
  });

  it('has an untracked file that exists again', async () => {
    const shop = stashed({ 'my notes.md': 'a\n' }).write({ 'my notes.md': 'b\n' });
    expect(await messages(shop)).toEqual([expect.stringMatching(/exists now.*git show 'stash@\{0\}\^3:my notes.md'/)]);
  });

  it('defines what the same file has got meanwhile', async () => {
    const shop = stashed(cart({ 30: 'function discount() {}\n' }));
    shop.commit('Add discounts', cart({ 2: 'const discount = () => 1;\n' }));
    expect(await check(shop)).toMatchObject([
      { line: 2, message: expect.stringContaining('already defines discount') },
    ]);
  });

  it('exports what another file has got meanwhile', async () => {
    const shop = stashed({ 'coupon.py': 'def apply_coupon(cart):\n    pass\n' });
    shop.commit('Add coupons', { 'pricing.py': 'import os\ndef apply_coupon(order):\n    return 1\n' });
    expect(await check(shop)).toMatchObject([{ path: 'pricing.py', line: 2 }]);
  });

  it('is only information while the branch that it was made on exists', async () => {
    const shop = repository(cart());
    shop.git('switch', '-c', 'coupons');
    shop.write(cart({ 10: 'coupon();\n' })).git('stash');
    shop.git('switch', 'main');
    shop.commit('Add vouchers', cart({ 10: 'voucher();\n' }));
    expect(await check(shop)).toMatchObject([{ severity: 'info' }]);
    shop.git('branch', '-D', 'coupons');
    expect(await check(shop)).toMatchObject([{ severity: 'warning' }]);
  });
});

describe('a stash that applies cleanly', () => {
  const exported = (name) => `export function ${name}() {}\n`;
  it.each([
    ['nothing was committed since', cart({ 10: 'a();\n' }), {}],
    ['edits lie one line apart', cart({ 10: 'a();\n' }), cart({ 12: 'b();\n' })],
    ['only a part was committed', cart({ 10: 'a();\n', 20: 'b();\n' }), cart({ 10: 'a();\n' })],
    ['the same line was added nearby', cart({ 10: 'step(10);\na();\n' }), cart({ 12: 'step(12);\na();\n' })],
    ['its untracked file is still missing', { ...cart({ 10: 'a();\n' }), 'new.md': '' }, cart({ 10: 'a();\n' })],
    ['a local name recurs', cart({ 10: '  const sum = 1;\n' }), cart({ 20: '  const sum = 2;\n' })],
    ['a name is only used', cart({ 10: exported('applyCoupon') }), cart({ 20: 'applyCoupon();\n' })],
    ['a customary name recurs', { 'a.ts': exported('main') }, { 'b.ts': exported('main') }],
    ['a private name recurs', { 'a.ts': 'function toCents() {}\n' }, { 'b.ts': 'function toCents() {}\n' }],
    [
      'the file has a union merge',
      cart({ 10: 'a();\n' }),
      { ...cart({ 10: 'b();\n' }), '.gitattributes': '*.ts merge=union\n' },
    ],
  ])('gives nothing when %s', async (_name, work, later) => {
    const shop = stashed(work);
    shop.commit('Go on', later);
    expect(await check(shop)).toEqual([]);
    shop.git('stash', 'apply');
  });

  it('gives nothing for a name that every page defines', async () => {
    const page = exported('getStaticProps');
    const shop = stashed({ 'b.ts': page }, { 'a.ts': page });
    shop.commit('Add a page', { 'c.ts': page });
    expect(await check(shop)).toEqual([]);
  });

  it('gives nothing after its change was committed and reverted', async () => {
    const shop = stashed(cart({ 10: 'a();\n' }));
    shop.commit('Add', cart({ 10: 'a();\n' }));
    shop.commit('Revert', cart());
    expect(await check(shop)).toEqual([]);
  });

  it('gives nothing when either side renamed the file', async () => {
    const shop = stashed(cart({ 10: 'a();\n' }));
    shop.git('mv', CART, 'src/basket.ts');
    shop.commit('Rename');
    shop.git('mv', 'src/basket.ts', 'src/bag.ts');
    shop.git('stash');
    shop.commit('Edit', { 'src/basket.ts': cart({ 20: 'b();\n' })[CART] });
    expect(await check(shop)).toEqual([]);
  });

  it('gives nothing when it only changes a mode or deletes a file', async () => {
    const shop = repository({ ...cart(), 'old.md': 'old\n' });
    chmodSync(shop.path(CART), 0o755);
    shop.git('add', '--chmod=+x', CART);
    shop.git('stash');
    rmSync(shop.path('old.md'));
    shop.git('stash');
    shop.commit('Edit', cart({ 20: 'b();\n' }));
    expect(await check(shop)).toEqual([]);
  });
});

describe('its cost', () => {
  it('is no git process without a stash, and nothing without git', async () => {
    const situation = await situationOf(repository());
    await readStatus(situation.project);
    expect(await gitCommandsOf(() => staleStash(situation))).toEqual([]);
    expect(await check(new Folder())).toEqual([]);
  });

  it("leaves git's folder as it was", async () => {
    const shop = stashed({ ...cart({ 10: 'export const maxCoupons = 1;\n' }), 'new.md': 'a\n' });
    shop.commit('Go on', { ...cart({ 10: 'b();\n' }), 'src/limits.ts': 'export const maxCoupons = 2;\n' });
    const gitFiles = () =>
      readdirSync(shop.path('.git'), { recursive: true })
        .map((name) => join(shop.path('.git'), name))
        .map((path) => [path, statSync(path).mtimeMs, statSync(path).isFile() && readFileSync(path, 'latin1')]);
    const before = gitFiles();
    expect((await check(shop))[0].evidence).toHaveLength(3);
    expect(gitFiles()).toEqual(before);
  });

  it('is that of the ten newest stashes', async () => {
    const shop = repository(cart());
    for (let index = 0; index < 12; index++) shop.write(cart({ 10: `attempt(${index});\n` })).git('stash');
    shop.commit('Go on', cart({ 10: 'b();\n' }));
    expect((await messages(shop)).map((message) => message.split(' ')[0])).toEqual(
      Array.from({ length: 10 }, (_, index) => `stash@{${index}}`),
    );
  });

  it('stays low for a huge stash, whose collision is still found', async () => {
    const flood = Object.fromEntries(Array.from({ length: 600 }, (_, index) => [`out/${index}.js`, `${index}\n`]));
    const shop = stashed({ ...flood, 'z.md': 'a\n' });
    shop.commit('Go on', { 'z.md': 'b\n' });
    expect((await gitCommandsOf(() => check(shop))).length).toBeLessThan(12);
    expect(await check(shop)).toMatchObject([{ path: 'z.md' }]);
  });
});
