import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { worktreeKey } from '../../../src/core/snapshots/store';
import { FIXTURES, Folder, repository } from '../../support/repository';
import { applyFix, BASE, CART, edited, keep, list, losses, settings } from './support';

const MINE = edited(1, 'coupon');
const NOTES = Array.from({ length: 8 }, (_, index) => `Idea${index} about vouchers${index}\n`).join('');

async function withKeptWork(values = {}) {
  const shop = repository({ [CART]: BASE, ...settings(values) });
  await keep(shop.write({ [CART]: MINE, 'notes.md': NOTES }), 'auto');
  return shop;
}

const git = (shop, ...commands) => commands.map((command) => shop.git(...command.split(' ')));
const checkedOut = (shop) => {
  git(shop, 'checkout .');
  return shop;
};
const lostFiles = async (shop) => (await losses(shop)).flatMap(({ evidence }) => evidence);

describe.each([
  ['before the next snapshot', async () => {}],
  ['after it', (shop) => keep(shop, 'auto')],
])('%s', (_when, goOn) => {
  it.each([
    ['a reset', (shop) => git(shop, 'reset --hard'), [CART]],
    ['a clean', (shop) => git(shop, 'clean -fdx'), ['notes.md']],
    ['a reset after staging', (shop) => git(shop, 'add .', 'reset --hard'), ['notes.md', CART]],
    ['an emptied file', (shop) => shop.write({ 'notes.md': '' }), ['notes.md']],
    ['an overwritten file', (shop) => shop.write({ 'notes.md': 'oops\n' }), ['notes.md']],
    ['a deleted file', (shop) => rmSync(shop.path(CART)), [CART]],
    ['a checkout and another edit', (shop) => checkedOut(shop).write({ [CART]: edited(2, 'tax') }), [CART]],
    [
      "a checkout and a reset to a colleague's commit",
      (shop) => {
        checkedOut(shop).write({ [CART]: edited(2, 'tax') });
        git(shop, 'switch -c theirs', 'commit -am Tax --author=Colleague<c@example.com>', 'switch main');
        git(shop, 'reset --hard theirs');
      },
      [CART],
    ],
    ['a stash that is dropped at once', (shop) => git(shop, 'stash -u', 'stash drop'), ['notes.md', CART]],
  ])('work is lost to %s, with no task', async (_name, destroy, paths) => {
    const shop = await withKeptWork();
    destroy(shop);
    await goOn(shop);
    const found = await losses(shop);
    expect(found).toMatchObject([{ severity: 'warning', evidence: paths }]);
    expect(await shop.brief()).toContain(found[0].message);
    await applyFix(shop, found[0]);
    expect([shop.read(CART).includes('coupon'), shop.read('notes.md'), await losses(shop)]).toEqual([true, NOTES, []]);
  });

  it('work that a commit of the file has replaced is no warning, and can be restored', async () => {
    const shop = await withKeptWork();
    checkedOut(shop).commit('Tax', { [CART]: edited(5, 'tax') });
    await goOn(shop);
    const found = await losses(shop);
    expect(found).toMatchObject([{ severity: 'info', evidence: [CART] }]);
    expect(await shop.brief()).not.toContain(found[0].message);
    await applyFix(shop, found[0]);
    expect([shop.read(CART), await losses(shop)]).toEqual([edited(5, 'tax', MINE), []]);
  });

  it('a part that a person reverts with git outlasts pruning', async () => {
    const shop = repository({ [CART]: BASE, ...settings({ snapshotCount: 4 }) }).write({ [CART]: MINE });
    git(shop, 'add .');
    await keep(shop.write({ [CART]: edited(5, 'tax', MINE) }), 'auto');
    await goOn(checkedOut(shop));
    for (let save = 0; save < 6; save++) await keep(shop.write({ 'notes.md': NOTES + 'More\n'.repeat(save) }), 'auto');
    const found = await losses(shop);
    expect(found).toMatchObject([{ severity: 'info', evidence: [CART] }]);
    await applyFix(shop, found[0]);
    expect(shop.read(CART)).toBe(edited(5, 'tax', MINE));
  });

  const retyped = (shop) => shop.write({ [CART]: edited(1, 'voucher'), 'notes.md': NOTES.replaceAll('about', 'on') });
  it.each([
    ['typing over the edit', retyped],
    ['reformatting', (shop) => shop.write({ [CART]: MINE.replaceAll(' = ', '=\r\n  ') })],
    ['editing and committing', (shop) => git(retyped(shop), 'add .', 'commit -m Go')],
    [
      'editing, committing on a new branch and leaving it',
      (shop) => git(retyped(shop), 'switch -c side', 'add .', 'commit -m Go', 'switch main'),
    ],
    ['taking the work to another branch', (shop) => git(shop, 'switch -c side')],
    ['editing and stashing', (shop) => git(retyped(shop), 'stash -u')],
    ['renaming', (shop) => renameSync(shop.path('notes.md'), shop.path('ideas.md'))],
    [
      'renaming, editing and committing',
      (shop) => {
        rmSync(shop.write({ 'ideas.md': `${NOTES}More\n` }).path('notes.md'));
        git(shop, `mv ${CART} basket.ts`, 'add .', 'commit -m Go');
      },
    ],
    ['ignoring a file', (shop) => shop.write({ '.git/info/exclude': 'notes.md\n' })],
    [
      'stashing, and popping in another work tree',
      async (shop) => {
        const side = new Folder();
        git(shop, 'stash -u');
        await keep(shop, 'auto');
        shop.git('worktree', 'add', '-b', 'side', side.root);
        git(side, 'stash pop');
      },
    ],
    [
      'stashing, popping and typing over the edit',
      async (shop) => {
        git(shop, 'stash -u');
        await keep(shop, 'auto');
        git(shop, 'stash pop');
        retyped(shop);
      },
    ],
    [
      'giving up a merge',
      async (shop) => {
        git(shop, 'switch -c side', 'add .', 'commit -m Go', 'switch main');
        shop.commit('Tax', { [CART]: edited(1, 'tax') });
        expect(() => git(shop, 'merge side')).toThrow();
        await keep(shop, 'auto');
        git(shop, 'merge --abort');
      },
    ],
  ])('nothing is lost by %s', async (_name, work) => {
    const shop = await withKeptWork();
    await work(shop);
    await goOn(shop);
    expect(await losses(shop)).toEqual([]);
  });

  it.skipIf(process.platform === 'win32')('nothing is lost by taking a debugging line out again', async () => {
    const shop = repository({ [CART]: BASE }).write({ [CART]: `${BASE}console.log(cart);\n` });
    await setTimeout(20);
    await keep(shop, 'auto');
    await goOn(shop.write({ [CART]: BASE }));
    expect(await losses(shop)).toEqual([]);
  });

  it('a dropped stash counts beside another edit in the same place', async () => {
    const shop = repository({ [CART]: BASE }).write({ [CART]: MINE });
    git(shop, 'stash');
    await keep(shop.write({ [CART]: edited(1, 'tax') }), 'auto');
    git(shop, 'stash drop');
    await goOn(shop);
    expect(await lostFiles(shop)).toEqual([CART]);
  });

  it('a dropped stash counts, though its work was never in a snapshot of the work tree', async () => {
    const shop = repository({ [CART]: BASE }).write({ [CART]: MINE, 'notes.md': NOTES });
    git(shop, 'stash -u');
    await keep(shop, 'auto');
    expect(await losses(shop)).toEqual([]);
    git(shop, 'stash drop', 'gc --prune=now');
    await goOn(shop);
    const [loss] = await losses(shop);
    expect(loss.message).toBe(`A stash was dropped, and its work is nowhere else: notes.md, ${CART}.`);
    await applyFix(shop, loss);
    expect([shop.contents(), await losses(shop)]).toEqual([{ [CART]: MINE, 'notes.md': NOTES }, []]);
  });
});

describe('lost work', () => {
  it('outlasts saves, a resume and a clean, until it is back by other means', async () => {
    const shop = await withKeptWork();
    await shop.run('start', { goal: 'Coupons' });
    git(shop, 'checkout .');
    for (const operation of ['save', 'pause', 'resume']) await shop.run(operation);
    git(shop, 'clean -fdx');
    expect(await lostFiles(shop)).toEqual(['notes.md', CART]);
    expect(await lostFiles(shop.write({ [CART]: edited(5, 'more', MINE) }))).toEqual(['notes.md']);
  });

  it('is read as 0.2.0 recorded it', async () => {
    const shop = repository();
    const stored = readFileSync(join(FIXTURES, 'format-1-stores', 'lost-work.json'), 'utf8');
    const here = worktreeKey((await shop.context()).project);
    shop.write(JSON.parse(stored.replaceAll('"shop/', '"').replaceAll('abb73a1622a6d8dd', here)));
    expect(await losses(shop)).toMatchObject([{ fix: { input: { id: 'wdd62j', file: ['codes.txt'] } } }]);
    expect(await losses(shop.write({ 'codes.txt': 'SAVE10\nSAVE20\n' }))).toEqual([]);
  });

  it('belongs to its own work tree', async () => {
    const [shop, side] = [await withKeptWork(), new Folder()];
    shop.git('worktree', 'add', '-b', 'side', side.root);
    expect([await lostFiles(shop), await lostFiles(side)]).toEqual([[], []]);
    git(shop, 'reset --hard');
    expect([await lostFiles(shop), await lostFiles(side)]).toEqual([[CART], []]);
  });

  it('is found in a submodule, and restored there', async () => {
    const shop = repository();
    shop.git('-c', 'protocol.file.allow=always', 'submodule', 'add', repository({ [CART]: BASE }).root, 'vendor');
    shop.commit('Add a submodule');
    const vendor = new Folder(shop.path('vendor')).write({ [CART]: MINE });
    await keep(shop, 'auto');
    checkedOut(vendor).commit('Tax', { [CART]: edited(10, 'tax') });
    const [loss] = await losses(shop);
    expect(loss.evidence).toEqual([`vendor/${CART}`]);
    await applyFix(shop, loss);
    expect(vendor.read(CART)).toBe(edited(10, 'tax', MINE));
    await keep(shop, 'auto');
    git(vendor, 'commit -am Coupon');
    expect(await losses(shop)).toEqual([]);
  });
});

describe('pruning', () => {
  const saveOften = async (shop, times) => {
    for (let n = 0; n < times; n++) await keep(shop.write({ 'count.txt': `${n}\n` }), 'save');
  };

  it('spares the only copy of lost work, however many saves follow', async () => {
    const shop = await withKeptWork({ snapshotCount: 4 });
    git(shop, 'reset --hard');
    await saveOften(shop, 12);
    expect(await list(shop)).toHaveLength(4);
    const found = await losses(shop);
    expect(found).toMatchObject([{ evidence: [CART] }]);
    await applyFix(shop, found[0]);
    expect(shop.read(CART)).toBe(MINE);
  });

  it('takes it first once its finding is dismissed', async () => {
    const shop = await withKeptWork({ snapshotCount: 4 });
    git(shop, 'reset --hard');
    await saveOften(shop, 3);
    const [loss] = await losses(shop);
    await shop.run('dismiss', loss);
    expect(await losses(shop)).toEqual([]);
    await saveOften(shop, 1);
    expect((await list(shop)).map(({ id }) => id)).not.toContain(loss.fix.input.id);
    expect(JSON.stringify(await shop.run('check', { all: true }))).not.toContain('reverted');
  });

  it('takes it last at the size cap, with a finding', async () => {
    const shop = repository(settings({ snapshotStoreMegabytes: 1 }));
    const ids = [];
    for (const name of 'abc') {
      ids.push((await keep(shop.write({ [name]: name.repeat(400_000) }), 'auto')).id);
      rmSync(shop.path(name));
    }
    expect(await losses(shop)).toMatchObject([
      { fix: { input: { id: ids[2] } } },
      { fix: { input: { id: ids[1] } } },
      {
        message: 'Uncommitted work was reverted or lost: a. Its copy is gone too, as all snapshots may take only 1 MB.',
      },
    ]);
  });
});
