import { lstatSync, readFileSync, readlinkSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Folder, repository, STATE } from '../../support/repository';
import { CART, create, folderOf, list, restore, settings, wipe } from './support';

const remove = (shop, path) => rmSync(shop.path(path), { recursive: true });

describe('a restore', () => {
  it('only previews without --yes', async () => {
    const shop = repository().write({ [CART]: 'b\n', 'new.md': 'new\n' });
    const id = await create(shop);
    wipe(shop);
    const before = shop.contents();
    const { status, stderr } = shop.cli(['snapshot', 'restore', id]);
    expect(status).toBe(3);
    expect(stderr).toMatch(/create +new\.md\n +overwrite src\/cart\.ts/);
    expect(shop.contents()).toEqual(before);
    expect(await list(shop)).toHaveLength(1);
  });

  it('leaves other files and the index alone, and is undone by the command that it prints', async () => {
    const shop = repository({ [CART]: 'a\n', 'gone.md': 'gone\n', 'other.md': 'a\n' });
    remove(shop.write({ [CART]: 'b\n', 'new/deep/a.md': 'new\n' }), 'gone.md');
    const id = await create(shop);
    wipe(shop);
    const before = shop.write({ 'other.md': 'mine\n', 'mine.md': 'mine\n' }).contents();
    const index = readFileSync(shop.path('.git/index'));
    const { stdout } = shop.cli(['snapshot', 'restore', id, '--yes']);
    expect([CART, 'other.md', 'mine.md'].map((path) => shop.read(path))).toEqual(['b\n', 'mine\n', 'mine\n']);
    expect(readFileSync(shop.path('.git/index'))).toEqual(index);
    expect(shop.cli(/To undo: leftoff (.*)/.exec(stdout)[1].split(' ')).status).toBe(0);
    expect(shop.contents()).toEqual(before);
    expect(shop.has('new')).toBe(false);
  });

  it('takes only the named files and folders', async () => {
    const shop = repository().write({ [CART]: 'b\n', 'a.md': 'a', 'src2/b.md': 'b', 'c.md': 'c' });
    const id = await create(shop);
    wipe(shop);
    expect((await restore(shop, id, { file: ['src', 'a.md'] })).files).toEqual(['a.md', CART]);
    expect(await restore(shop, id, { file: ['a.md'] })).toEqual({ id, files: [], undo: null });
  });

  it('of one file prints an undo for that file alone, which works from a subfolder', async () => {
    const shop = repository().write({ [CART]: 'b', 'a.md': 'b' });
    const id = await create(shop);
    const inSource = (args) => shop.cli(args, { cwd: shop.path('src') }).stdout;
    shop.write({ [CART]: 'c' });
    const [, undo] = /To undo: leftoff (.*)/.exec(inSource(['snapshot', 'restore', id, '--file', 'cart.ts', '--yes']));
    shop.write({ 'a.md': 'later' });
    inSource(undo.split(' '));
    expect([shop.read(CART), shop.read('a.md')]).toEqual(['c', 'later']);
  });

  it('says when the commit is another, and files come back whole', async () => {
    const shop = repository().write({ [CART]: 'b\n' });
    const id = await create(shop);
    shop.commit('Go on', { [CART]: 'c\n' });
    await expect(restore(shop, id, { yes: false, exact: true })).rejects.toThrow("without later commits' changes");
  });

  it('names an unknown snapshot or file', async () => {
    const shop = repository(settings({ snapshotFileMegabytes: 0.001 })).write({ big: 'x'.repeat(2000) });
    const id = await create(shop);
    expect(shop.cli(['snapshot', 'restore', '../x', '--yes']).status).toBe(2);
    await expect(restore(shop, id, { file: ['a.md'] })).rejects.toThrow('does not hold a.md');
    await expect(restore(shop, id, { file: ['big'] })).rejects.toThrow('larger than 0.001 MB');
    await expect(restore(shop, id, { staged: true })).rejects.toThrow('no staged version');
  });

  it('swaps files and folders, both ways', async () => {
    const shop = repository({ 'was-file': 'a', 'was-folder/deep/a': 'a' });
    for (const path of ['was-file', 'was-folder']) remove(shop, path);
    const swapped = shop.write({ 'was-file/deep/b': 'b', 'was-folder': 'b' }).contents();
    const id = await create(shop);
    wipe(shop);
    const before = shop.write({ 'was-folder/later': 'c' }).contents();
    await expect(restore(shop, id, { yes: false })).rejects.toThrow('was-folder/later (in the way of was-folder)');
    const { undo } = await restore(shop, id);
    expect(shop.contents()).toEqual(swapped);
    await restore(shop, undo);
    expect(shop.contents()).toEqual(before);
  });

  it('replaces a link and never writes or deletes through it', async () => {
    const shop = repository({ 'lib/gone.md': 'a', [CART]: 'a' });
    remove(shop.write({ [CART]: 'b', 'new.md': 'b' }), 'lib');
    const id = await create(shop);
    const outside = new Folder().write({ 'cart.ts': 'outside', 'gone.md': 'outside' });
    const before = outside.contents();
    for (const path of ['src', 'new.md']) remove(shop, path);
    for (const path of ['src', 'lib']) symlinkSync(outside.root, shop.path(path));
    symlinkSync(outside.path('cart.ts'), shop.path('new.md'));
    const { undo } = await restore(shop, id);
    expect(outside.contents()).toEqual(before);
    expect([shop.read(CART), lstatSync(shop.path('new.md')).isFile()]).toEqual(['b', true]);
    await restore(shop, undo);
    expect(readlinkSync(shop.path('src'))).toBe(outside.root);
    expect(outside.contents()).toEqual(before);
  });
});

describe('a restore is refused', () => {
  it.each([
    ['an oversized file', { thing: 'x'.repeat(2000) }, 'thing (larger than'],
    ['an ignored file', { thing: 'local', '.git/info/exclude': 'thing\n' }, 'thing (ignored'],
    [
      'an ignored file in a folder that is in the way',
      { 'thing/a.log': 'x', '.git/info/exclude': '*.log\n' },
      'thing/a.log',
    ],
  ])('over %s', async (_name, present, named) => {
    const shop = repository(settings({ snapshotFileMegabytes: 0.001 })).write({ thing: 'a', other: 'a' });
    const id = await create(shop);
    wipe(shop);
    const before = shop.write(present).contents();
    await expect(restore(shop, id)).rejects.toMatchObject({ kind: 'refused', message: expect.stringContaining(named) });
    expect(shop.contents()).toEqual(before);
    expect((await restore(shop, id, { file: ['other'] })).files).toEqual(['other']);
  });

  it('when the present cannot be kept', async () => {
    const shop = repository().write({ [CART]: 'b\n', '.git/leftoff': '' });
    const id = await create(shop);
    remove(shop, '.leftoff/inbox/.gitignore');
    symlinkSync('missing/folder', shop.write({ [CART]: 'c\n' }).path('.leftoff/inbox/.gitignore'));
    await expect(restore(shop, id)).rejects.toThrow('the present cannot be kept first');
    expect(shop.read(CART)).toBe('c\n');
  });

  it.each(['../outside.md', '/outside.md', '.git/config', 'a/.GIT/config'])('from a manifest with %s', async (path) => {
    const shop = repository().write({ 'a.md': 'a' });
    const id = await create(shop);
    const manifest = join(folderOf(shop, id), 'manifest.json');
    writeFileSync(manifest, readFileSync(manifest, 'utf8').replace('"a.md"', `"${path}"`));
    await expect(restore(shop, id, { yes: false })).rejects.toThrow('is damaged');
  });
});

describe('the task', () => {
  async function withLaterDecision() {
    const shop = repository();
    const task = await shop.run('start', { goal: 'Coupons' });
    const id = await create(shop.write({ [CART]: 'b\n' }));
    const then = shop.read();
    await shop.run('decide', { text: 'Store cents', why: 'Floats drift' });
    return { shop, id, then, task };
  }
  const decisions = async (shop) => (await shop.task()).decisions.map(({ text }) => text);

  it('keeps later decisions through a full restore', async () => {
    const { shop, id } = await withLaterDecision();
    shop.git('reset', '--hard');
    expect(shop.cli(['snapshot', 'restore', id, '--yes']).stdout).toContain(`restore ${id} --file ${STATE}`);
    expect(await decisions(shop)).toEqual(['Store cents']);
  });

  it('comes back with them when its file is gone, and stays private', async () => {
    const { shop, id, task } = await withLaterDecision();
    wipe(shop);
    remove(shop, STATE);
    // As on a file system whose times are coarse.
    utimesSync(shop.path(`.git/leftoff/tasks/written/${task.id}.md`), 1, 1);
    await restore(shop, id);
    expect(await decisions(shop)).toEqual(['Store cents']);
    expect(shop.git('status', '--short')).toBe(` M ${CART}`);
  });

  it('comes back with hand edits that only the snapshot has', async () => {
    const { shop } = await withLaterDecision();
    const edited = shop.editState((text) => text.replace('Store cents', 'Store whole cents')).read();
    const id = await create(shop);
    remove(shop, STATE);
    await restore(shop, id);
    expect(shop.read()).toBe(edited);
  });

  it('turns back when named, says what that loses, and can get it again', async () => {
    const { shop, id, then } = await withLaterDecision();
    const now = shop.read();
    await expect(restore(shop, id, { file: [STATE], yes: false })).rejects.toThrow('decision "Store cents"');
    const { undo } = await restore(shop, id, { file: [STATE] });
    expect(shop.read()).toBe(then);
    expect(await shop.findings('overwritten-items')).toHaveLength(1);
    await restore(shop, undo, { file: [STATE] });
    expect(shop.read()).toBe(now);
  });

  it('does not take the file of a task that was started since', async () => {
    const { shop, id } = await withLaterDecision();
    remove(shop, STATE);
    await shop.run('start', { goal: 'Gift wrap' });
    await restore(shop, id);
    expect(shop.read()).toContain('Gift wrap');
    const { tasks } = await shop.run('listTasks');
    expect(tasks.map(({ goal, where }) => `${goal} ${where}`)).toEqual(['Gift wrap here', 'Coupons here']);
  });

  it('stays finished', async () => {
    const { shop, id, task } = await withLaterDecision();
    await shop.run('finish');
    expect(shop.cli(['snapshot', 'restore', id, '--yes']).stdout).toContain(`task switch ${task.id}`);
    expect(shop.has(STATE)).toBe(false);
  });
});
