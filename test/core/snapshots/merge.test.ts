import { renameSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { repository } from '../../support/repository';
import { applyFix, BASE, CART, create, edited, losses, restore } from './support';

const MINE = edited(1, 'coupon');
const BOTH = edited(10, 'tax', MINE);

async function lostToReset(mine: string | Buffer = MINE, base: string | Buffer = BASE) {
  const shop = repository({ [CART]: base });
  const id = await create(shop.write({ [CART]: mine }));
  shop.git('reset', '--hard');
  return { shop, id };
}

describe('the offered restore', () => {
  it.each([
    ["a colleague's later commit", (shop) => shop.commit('Add tax', { [CART]: edited(10, 'tax') })],
    ['an edit that is not committed', (shop) => shop.write({ [CART]: edited(10, 'tax') })],
  ])('keeps %s, and can be undone', async (_name, goOn) => {
    const { shop } = await lostToReset();
    goOn(shop);
    const { undo } = await applyFix(shop, (await losses(shop))[0]);
    expect([shop.read(CART), await losses(shop)]).toEqual([BOTH, []]);
    await restore(shop, undo, { exact: true });
    expect(shop.read(CART)).toBe(edited(10, 'tax'));
  });

  it.each([
    ['committed', (shop) => [shop.git('mv', CART, 'src/basket.ts'), shop.commit('Rename')]],
    ['staged', (shop) => shop.git('mv', CART, 'src/basket.ts')],
    ['made by hand', (shop) => renameSync(shop.path(CART), shop.path('src/basket.ts'))],
  ])('follows a rename that is %s', async (_name, rename) => {
    const { shop } = await lostToReset();
    rename(shop);
    await applyFix(shop, (await losses(shop.write({ 'src/basket.ts': edited(10, 'tax') })))[0]);
    expect([shop.read('src/basket.ts'), shop.has(CART), await losses(shop)]).toEqual([BOTH, false, []]);
  });

  it('shows a conflict, and --exact takes the snapshot whole', async () => {
    const { shop, id } = await lostToReset();
    shop.commit('Add tax', { [CART]: edited(1, 'tax') });
    expect(shop.cli(['snapshot', 'restore', id]).stderr).toContain(`Conflicts for you to settle:\n  ${CART}`);
    const { status, stdout } = shop.cli(['snapshot', 'restore', id, '--yes', '--json']);
    expect([status, JSON.parse(stdout).conflicts]).toEqual([1, [CART]]);
    expect(shop.read(CART)).toMatch(/<{7} now\n.*tax;\n={7}\n.*coupon;\n>{7} snapshot/);
    await restore(shop, id, { exact: true });
    expect(shop.read(CART)).toBe(MINE);
  });

  it('leaves a binary file that both sides changed, whose work stays lost', async () => {
    const { shop, id } = await lostToReset(Buffer.from([0, 1]), Buffer.from([0]));
    shop.commit('Redraw', { [CART]: Buffer.from([0, 2]) });
    expect(await restore(shop, id)).toMatchObject({ files: [], conflicts: [CART] });
    expect([shop.read(CART), (await losses(shop)).length]).toEqual(['\0\x02', 1]);
  });

  it('says that a later commit deleted the file that it brings back', async () => {
    const { shop, id } = await lostToReset();
    shop.git('rm', CART);
    shop.commit('Remove the cart');
    expect((await restore(shop, id)).conflicts).toEqual([CART]);
    expect(shop.read(CART)).toBe(MINE);
  });

  it('merges under autocrlf', async () => {
    const crlf = (text) => text.replaceAll('\n', '\r\n');
    const shop = repository({ [CART]: BASE });
    shop.git('config', 'core.autocrlf', 'true');
    const id = await create(shop.write({ [CART]: crlf(MINE) }));
    shop.git('reset', '--hard');
    shop.commit('Add tax', { [CART]: crlf(edited(10, 'tax')) });
    await restore(shop, id);
    expect(shop.read(CART)).toBe(crlf(BOTH));
  });

  it('replaces what was written over the work', async () => {
    const { shop } = await lostToReset();
    await applyFix(shop, (await losses(shop.write({ [CART]: 'oops\n' })))[0]);
    expect(shop.read(CART)).toBe(MINE);
  });

  it('takes only the lost files, however many', async () => {
    const notes = Object.fromEntries([...'abcdefg'].map((name) => [`notes/${name}.md`, `About ${name}\n`]));
    const shop = repository({ [CART]: BASE });
    await create(shop.write({ ...notes, [CART]: MINE }));
    shop.write({ [CART]: BOTH }).git('clean', '-fd');
    const [loss] = await losses(shop);
    expect(loss.next).toMatch(/^leftoff snapshot restore \w+ --lost$/);
    await applyFix(shop, loss);
    expect(shop.contents()).toEqual({ ...notes, [CART]: BOTH });
  });
});
