import { readdirSync, statSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Folder, repository } from '../../support/repository';

const LAYOUTS: [string, (shop: Folder) => unknown][] = [
  ['SHA-256 ids', (shop) => shop.git('init', '--object-format=sha256')],
  ['its git folder elsewhere', (shop) => shop.git('init', '--separate-git-dir', new Folder().root)],
  [
    'a split index and settings for each work tree',
    (shop) => {
      shop.git('init');
      for (const key of ['core.splitIndex', 'extensions.worktreeConfig']) shop.git('config', key, 'true');
    },
  ],
];

it.each(LAYOUTS)("works in a repository with %s, and changes nothing of git's", async (_layout, init) => {
  const shop = new Folder();
  init(shop);
  const commit = shop.commit('Add the cart', { 'src/cart.ts': 'first\n' });
  shop.git('pack-refs', '--all');
  const gitFolder = new Folder(shop.git('rev-parse', '--absolute-git-dir'));
  const gitsOwn = () =>
    readdirSync(gitFolder.root, { recursive: true, encoding: 'utf8' })
      .filter((name) => !name.startsWith('leftoff') && statSync(gitFolder.path(name)).isFile())
      .map((name) => [name, gitFolder.read(name)]);
  const before = gitsOwn();

  await shop.run('start', { goal: 'Accept coupons' });
  shop.write({ 'src/cart.ts': 'second\n' });
  const { snapshot } = await shop.run('pause');
  shop.write({ 'src/cart.ts': 'third\n' });
  expect(await shop.findings('workspace-drift')).toMatchObject([{ message: expect.stringContaining('src/cart.ts') }]);
  await shop.run('restoreSnapshot', { id: snapshot, yes: true });
  expect(shop.read('src/cart.ts')).toBe('second\n');
  expect((await shop.run('listSnapshots')).snapshots.at(-1)).toMatchObject({ commit, branch: 'main' });
  expect(gitFolder.has('leftoff/snapshots')).toBe(true);
  expect(gitsOwn()).toEqual(before);
});

it('writes nothing in a bare repository, but works in a worktree of it', async () => {
  const [outer, tree] = [new Folder(), new Folder()];
  outer.git('clone', '--bare', repository().root, 'shop.git');
  const bare = new Folder(outer.path('shop.git'));
  outer.write({ 'beside/.git': 'gitdir: ../shop.git\n' });
  const files = () => readdirSync(outer.root, { recursive: true });
  const before = files();
  for (const folder of [bare, new Folder(bare.path('refs')), new Folder(outer.path('beside'))]) {
    expect(folder.cli(['start', 'Go'])).toMatchObject({
      status: 3,
      stderr: expect.stringContaining('bare repository'),
    });
  }
  expect(files()).toEqual(before);
  bare.git('worktree', 'add', '--detach', tree.root);
  expect(tree.cli(['start', 'Go']).status).toBe(0);
});
