import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, watch } from 'node:fs';
import { describe, expect, inject, it } from 'vitest';
import { Folder, repository, STATE } from '../../support/repository';
import { CART, create, keep, list, restore, SHELF, settings, wipe } from './support';

const ids = async (shop) => (await list(shop)).map(({ id }) => id);
const auto = async (shop, files) => (await keep(shop.write(files), 'auto')).id;
const start = (shop) => spawn(process.execPath, [inject('cli'), 'snapshot', 'create'], { cwd: shop.root });

describe('the cap', () => {
  it('takes automatic snapshots before explicit ones, oldest first', async () => {
    const shop = repository(settings({ snapshotCount: 3 }));
    const first = await create(shop.write({ a: '1' }));
    await auto(shop, { a: '2' });
    const [third, fourth] = [await auto(shop, { a: '3' }), await auto(shop, { a: '4' })];
    expect(await ids(shop)).toEqual([fourth, third, first]);
    const explicit = [];
    for (const a of '567') explicit.unshift(await create(shop.write({ a })));
    expect(await ids(shop)).toEqual(explicit);
  });

  it('never takes the newest work, even for explicit snapshots of a clean tree', async () => {
    const shop = repository(settings({ snapshotCount: 2 }));
    const work = await auto(shop, { a: 'precious' });
    wipe(shop);
    for (const text of '123') await auto(shop, { [STATE]: text });
    for (const text of '456') await create(shop.write({ [STATE]: text }));
    expect(await ids(shop)).toEqual([expect.any(String), work]);
  });

  it('keeps the work from before a reset while saves repeat a leftover file', async () => {
    const shop = repository({ [CART]: 'a\n', ...settings({ snapshotCount: 3 }) });
    const work = await auto(shop, { [CART]: 'precious', 'leftover.md': 'x' });
    shop.git('reset', '--hard');
    for (const text of '123456') await auto(shop, { [STATE]: text });
    expect(await ids(shop)).toContain(work);
  });

  it("keeps another work tree's last work", async () => {
    const [shop, side] = [repository(settings({ snapshotCount: 3 })), new Folder()];
    shop.git('worktree', 'add', side.root, '-b', 'side');
    const work = await auto(side, { a: 'precious' });
    for (const a of '1234') await auto(shop, { a });
    expect(await ids(shop)).toContain(work);
  });

  it('limits the size, and counts a shared copy once', async () => {
    const shop = repository(settings({ snapshotStoreMegabytes: 1 }));
    for (const a of '12345') await auto(shop, { a, big: 'x'.repeat(400_000) });
    const [newest] = await ids(shop);
    expect(await ids(shop)).toHaveLength(5);
    const later = [await auto(shop, { big: 'y'.repeat(400_000) })];
    expect(await ids(shop)).toContain(newest);
    later.unshift(await auto(shop, { big: 'z'.repeat(400_000) }));
    expect(await ids(shop)).toEqual(later);
  });

  it('lets no snapshot take more than half', async () => {
    const shop = repository(settings({ snapshotStoreMegabytes: 1 }));
    const { skipped } = await keep(shop.write({ a: 'a'.repeat(400_000), b: 'b'.repeat(400_000), c: 'c' }));
    expect(skipped).toEqual([{ path: 'b', reason: 'beyond the first 0.5 MB of a snapshot' }]);
  });

  it('spares the snapshot that is being restored', async () => {
    const shop = repository(settings({ snapshotCount: 2 }));
    const source = await auto(shop, { a: '1' });
    await create(shop.write({ a: '2' }));
    const { undo } = await restore(shop, source);
    expect(await ids(shop)).toEqual([expect.any(String), undo, source]);
  });
});

describe('other processes', () => {
  it('leave only whole snapshots while they write and prune at once', async () => {
    const shop = repository(settings({ snapshotCount: 3 })).write({ shared: 'shared' });
    const exits = [];
    for (let index = 0; index < 8; index++) {
      const child = start(shop.write({ [`file-${index}`]: `${index}` }));
      exits.push(once(child, 'exit'));
      await keep(shop, 'auto');
    }
    expect((await Promise.all(exits)).map(([code]) => code)).toEqual(Array(8).fill(0));
    const snapshots = await list(shop);
    expect(snapshots.length).toBeLessThanOrEqual(3);
    shop.commit('Make room', settings({}));
    for (const { id, files } of snapshots) {
      wipe(shop);
      expect((await restore(shop, id)).files).toEqual(files);
    }
  });

  it('are not held up by one that was killed, whose leftovers go in time', async () => {
    const shop = repository().write({ [CART]: 'b\n' });
    const before = await create(shop);
    shop.write(Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`out/${index}`, `${index}`])));
    const child = start(shop);
    const watcher = watch(shop.path(SHELF), () => child.kill('SIGKILL'));
    await once(child, 'exit');
    watcher.close();
    mkdirSync(shop.path(`${SHELF}/draft-1-killed`));
    const after = await create(shop);
    expect(await ids(shop)).toEqual([after, before]);
    expect(readdirSync(shop.path(SHELF))).not.toContain('draft-1-killed');
    wipe(shop);
    expect((await restore(shop, after)).files).toHaveLength(2001);
  });
});
