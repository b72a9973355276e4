import {
  chmodSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readStatus } from '../../../src/core/base/git/status';
import { contentHash } from '../../../src/core/base/hash';
import { keepSnapshot } from '../../../src/core/snapshots/take';
import { readSnapshotFile } from '../../../src/core/snapshots/versions';
import { Folder, repository, STATE } from '../../support/repository';
import { CART, create, folderOf, gitCommandsOf, keep, list, restore, SHELF, settings, wipe } from './support';

describe('what a snapshot keeps', () => {
  it('comes back byte for byte after reset, clean and gc', async () => {
    const shop = repository({ [CART]: 'a\n', 'gone.md': 'gone\n', 'old.md': 'moved\n', 'run.sh': 'run\n' });
    shop.write({ [CART]: 'b\r\nc\n', '新 [1]/-x.bin': Buffer.from([0, 255, 13, 10]), empty: '' });
    rmSync(shop.path('gone.md'));
    shop.git('mv', 'old.md', 'new.md');
    chmodSync(shop.path('run.sh'), 0o750);
    symlinkSync('nowhere', shop.path('link'));
    const [before, { mode }] = [shop.contents(), statSync(shop.path('run.sh'))];
    const id = await create(shop);
    wipe(shop);
    await restore(shop, id);
    expect(shop.contents()).toEqual(before);
    expect(statSync(shop.path('run.sh')).mode).toBe(mode);
    expect(readlinkSync(shop.path('link'))).toBe('nowhere');
  });

  it('is not altered by autocrlf, filters or masking', async () => {
    const shop = repository({ '.gitattributes': '*.txt text filter=upper\n', 'a.txt': 'A\n' });
    shop.git('config', 'core.autocrlf', 'true');
    shop.git('config', 'filter.upper.clean', 'tr a-z A-Z');
    const text = 'mixed\r\nends\nPASSWORD=hunter2hunter2\r';
    const id = await create(shop.write({ 'a.txt': text }));
    wipe(shop);
    expect(String(await readSnapshotFile((await shop.context()).project, id, 'a.txt'))).toBe(text);
    await restore(shop, id);
    expect(shop.read('a.txt')).toBe(text);
  });

  it('includes what only the index had, and gives it back without touching the index', async () => {
    const shop = repository().write({ [CART]: 'staged\n', 'added.md': 'only staged\n' });
    shop.git('add', '.');
    rmSync(shop.write({ [CART]: 'later\n' }).path('added.md'));
    const id = await create(shop);
    wipe(shop);
    expect(shop.cli(['snapshot', 'restore', id, '--yes']).stdout).toContain(`restore ${id} --staged`);
    expect([shop.read(CART), shop.has('added.md')]).toEqual(['later\n', false]);
    await restore(shop, id, { staged: true });
    expect([shop.read(CART), shop.read('added.md')]).toEqual(['staged\n', 'only staged\n']);
    expect(shop.git('diff', '--cached')).toBe('');
  });

  it('outlives its work tree', async () => {
    const [shop, side] = [repository(), new Folder()];
    shop.git('worktree', 'add', '-b', 'side', side.root);
    const id = await create(side.write({ [CART]: 'side\n' }));
    shop.git('worktree', 'remove', '--force', side.root);
    expect(await list(shop)).toMatchObject([
      { id, branch: 'side', trigger: 'manual', files: [CART], worktree: side.root },
    ]);
    await restore(shop, id);
    expect(shop.read(CART)).toBe('side\n');
  });

  it('is there before the first commit, and is the tasks alone without git', async () => {
    const fresh = new Folder().write({ 'a.md': 'a\n' });
    fresh.git('init');
    await create(fresh);
    expect(await list(fresh)).toMatchObject([{ files: ['a.md'], commit: null }]);
    const plain = new Folder().write({ 'a.md': 'a\n', [STATE]: '# Task\n' });
    await create(plain);
    expect(await list(plain)).toMatchObject([{ files: [], tasks: [STATE], skipped: [{ path: './' }] }]);
  });

  it('is nothing behind a link that replaced a folder', async () => {
    const [shop, outside] = [repository(), new Folder().write({ 'cart.ts': 'private\n' })];
    rmSync(shop.path('src'), { recursive: true });
    symlinkSync(outside.root, shop.path('src'));
    const id = await create(shop);
    expect(await readSnapshotFile((await shop.context()).project, id, CART)).toBeUndefined();
  });
});

describe('what it skips and names', () => {
  it('is ignored and oversized files, and nested repositories that are no submodules', async () => {
    const shop = repository({ '.gitignore': '.env\nnode_modules/\n', ...settings({ snapshotFileMegabytes: 0.01 }) });
    shop.git('-c', 'protocol.file.allow=always', 'submodule', 'add', repository().root, 'vendor');
    shop.commit('Add a submodule');
    await shop.run('start', { goal: 'Coupons' });
    shop.write({ '.env': 'x', 'node_modules/a/b.js': 'x', 'big.bin': 'x'.repeat(20_000), 'vendor/new.md': 'x' });
    shop.write({ 'nested/a.md': 'x', 'staged.bin': 'x'.repeat(20_000) }).git('init', 'nested');
    shop.git('add', 'staged.bin');
    const { skipped } = await shop.write({ 'staged.bin': 'small' }).run('createSnapshot');
    expect(Object.fromEntries(skipped.map(({ path, reason }) => [path, reason]))).toEqual({
      '.env': 'ignored',
      'node_modules/': 'ignored',
      'big.bin': 'larger than 0.01 MB',
      'staged.bin': 'as staged, larger than 0.01 MB',
      'nested/': 'a repository of its own',
    });
    expect((await list(shop))[0].files).toEqual(['staged.bin', 'vendor/new.md']);
  });

  it('is the flood, not the work beside it, when a pause meets very many files', async () => {
    const flood = Object.fromEntries(Array.from({ length: 1500 }, (_, index) => [`src/built/${index}.js`, 'x']));
    const shop = repository().write({ ...flood, [CART]: 'b\n', 'src/new.ts': 'c\n', 'z/deep/new.ts': 'd\n' });
    const { skipped } = await keep(shop);
    expect(skipped).toEqual([{ path: 'src/', reason: '503 files beyond the first 1000 of a snapshot' }]);
    expect((await list(shop))[0].files).toEqual(expect.arrayContaining([CART, 'src/new.ts', 'z/deep/new.ts']));
    await create(shop);
    expect((await list(shop))[0].files).toHaveLength(1503);
  });
});

describe('a thousand generated files', () => {
  const generated = (name, text = 'x') => Object.fromEntries(Array.from({ length: 1100 }, (_, n) => [name(n), text]));

  it.each([
    ['beside it', (n) => `src/api_${n}.ts`],
    ['each in a folder of its own', (n) => `gen/${n}/index.ts`],
  ])('do not push out the one real edit: %s', async (_name, name) => {
    const shop = repository({ 'src/zone.ts': 'a\n' }).write(generated(name));
    await keep(shop.write({ 'src/wrap.ts': 'new\n' }));
    expect((await list(shop))[0].files).toContain('src/wrap.ts');
    shop.commitAll().write({ ...generated(name, 'y'), 'src/zone.ts': 'b\n' });
    await keep(shop);
    expect((await list(shop))[0].files).toContain('src/zone.ts');
  });

  it('are named once if they are packages that nobody ignored', async () => {
    const shop = repository().write({ ...generated((n) => `web/node_modules/p${n}/node_modules/a.js`), [CART]: 'b' });
    expect((await keep(shop)).skipped).toEqual([{ path: 'web/node_modules/', reason: 'installed packages' }]);
    expect((await list(shop))[0].files).toEqual([CART]);
  });
});

describe('taking one', () => {
  it("changes nothing of git's or the user's, is not pushed, and is closed to others", async () => {
    const shop = repository().write({ [CART]: 'staged\n' });
    const origin = shop.publish();
    shop.git('add', '.');
    shop.write({ [CART]: 'later\n', 'new.md': 'new\n' });
    const look = () => [
      shop.contents(),
      readFileSync(shop.path('.git/index')),
      shop.git('for-each-ref'),
      shop.git('count-objects', '-v'),
    ];
    const before = look();
    const folder = folderOf(shop, await create(shop));
    expect(look()).toEqual(before);
    shop.git('push', '--mirror', 'origin');
    expect(origin.git('rev-list', '--all', '--count')).toBe('1');
    const paths = [shop.path(SHELF), folder, ...readdirSync(folder).map((name) => join(folder, name))];
    const openToOthers = paths.filter((path) => process.platform !== 'win32' && statSync(path).mode & 0o077);
    expect(openToOthers).toEqual([]);
  });

  it('starts no git process beyond the status, unless a staged file was changed again', async () => {
    const shop = repository().write({ [CART]: 'b\n', 'added.md': 'a\n' });
    shop.git('add', 'added.md');
    const commands = async () => {
      const context = await shop.context();
      await readStatus(context.project);
      return gitCommandsOf(() => keepSnapshot(context, 'pause'));
    };
    expect(await commands()).toEqual([]);
    shop.write({ 'added.md': 'b\n' });
    expect(await commands()).toContain('cat-file');
  });

  it('makes none for nothing, and no second one of the same state', async () => {
    const shop = repository();
    expect(await keep(shop)).toBeUndefined();
    const { id } = await keep(shop.write({ [CART]: 'b\n' }));
    expect(await keep(shop, 'auto')).toEqual({ id, skipped: [] });
    const explicit = await create(shop);
    expect(explicit).not.toBe(id);
    expect([await create(shop), (await keep(shop)).id]).toEqual([explicit, explicit]);
    expect((await keep(shop.write({ [CART]: 'c\n' }))).id).not.toBe(explicit);
  });

  it('does not rely on a damaged copy', async () => {
    const shop = repository().write({ [CART]: 'b\n' });
    const damaged = await create(shop);
    writeFileSync(join(folderOf(shop, damaged), contentHash('b\n')), '\0\0');
    const { id } = await keep(shop);
    wipe(shop);
    await expect(restore(shop, damaged)).rejects.toThrow(
      `The copy of ${CART} in snapshot ${damaged} is missing or damaged`,
    );
    await restore(shop, id);
    expect(shop.read(CART)).toBe('b\n');
  });

  it('waits in the inbox while the store cannot be written, and moves there later', async () => {
    const shop = repository().write({ [CART]: 'b\n', '.git/leftoff': 'not a folder' });
    const { id } = await keep(shop);
    expect(await list(shop)).toMatchObject([{ id }]);
    expect(shop.git('status', '--short')).toBe(` M ${CART}`);
    rmSync(shop.path('.git/leftoff'));
    await shop.run('startLog');
    wipe(shop);
    await restore(shop, id);
    expect(shop.read(CART)).toBe('b\n');
  });

  it('tells of a failure without throwing', async () => {
    const shop = repository().write({ [CART]: 'b\n', '.git/leftoff': '', '.leftoff': '' });
    expect(await keep(shop)).toEqual({ failure: expect.stringContaining('Cannot write a snapshot to') });
  });
});
