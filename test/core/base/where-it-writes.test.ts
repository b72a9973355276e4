import { chmodSync, lstatSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { openProject } from '../../../src/core/base/project/project';
import { transact } from '../../../src/core/base/store/transaction';
import { setConnected } from '../../../src/core/clients/connection';
import { Folder, ORIGINAL_STATE, repository } from '../../support/repository';

describe('where it writes', () => {
  it('masks what it inserts, whoever asks', async () => {
    const shop = repository();
    const token = ['glpat', 'a1B2c3D4e5'.repeat(2)].join('-');
    await transact(await openProject(shop.root), (transaction) => transaction.write('notes.md', `Use ${token}`));
    expect(shop.read('notes.md')).toBe('Use [masked]');
  });

  it('hides its folder from git also if a full disk left the ignore file empty', async () => {
    const shop = repository().write({ '.leftoff/inbox/.gitignore': '', '.git/leftoff': '' });
    await shop.run('start', { goal: 'Accept coupons' });
    expect(shop.git('status', '--short')).toBe('');
  });

  it("follows the user's own link and keeps the mode, but not a link that came with a clone", async () => {
    const outside = new Folder().write({ 'state.md': '## Goal\nLinked\n' });
    chmodSync(outside.path('state.md'), 0o600);
    const shop = repository({ 'docs/_meta/keep': '' });
    symlinkSync(outside.path('state.md'), shop.path(ORIGINAL_STATE));
    await shop.run('addStep', { text: 'Through the link' });
    expect(lstatSync(shop.path(ORIGINAL_STATE)).isSymbolicLink()).toBe(true);
    expect([
      outside.read('state.md').includes('Through the link'),
      statSync(outside.path('state.md')).mode & 0o777,
    ]).toEqual([true, 0o600]);
    shop.git('add', '-f', ORIGINAL_STATE);
    await expect(shop.run('addStep', { text: 'No' })).rejects.toThrow(/leads outside the project/);
  });

  it.each([[[]], [['docs/_meta/.gitignore']], [['docs/_meta/.gitignore', 'docs/.gitignore']]])(
    "hides its files from git, and none of the user's, beside the tracked %j",
    async (tracked) => {
      const shop = repository(Object.fromEntries([...tracked, 'a'].map((path) => [path, '*.log\n'])));
      shop.commit('Set up', { '.leftoff.json': '{"taskFolder":"docs/_meta"}' });
      await shop.run('start', { goal: 'One' });
      await shop.run('start', { goal: 'Two' });
      await shop.run('pause');
      shop.write({ 'docs/_meta/mine.md': '' });
      expect(shop.git('status', '--short', '-uall')).toBe('?? docs/_meta/mine.md');
    },
  );

  it('writes where git cannot start and neither vault nor home can be written, and catches up later', async () => {
    const shop = repository();
    writeFileSync(shop.path('.git/leftoff'), '');
    const env = { PATH: '', HOME: shop.path('src/cart.ts') };
    expect(shop.cli(['decide', 'Use cents', '--why', 'Floats drift'], { env }).status).toBe(0);
    expect(shop.cli(['pause'], { env }).status).toBe(0);
    expect(shop.cli(['resume'], { env }).stdout).toMatch(/Nothing was checked against git[\s\S]*Use cents/);
    rmSync(shop.path('.git/leftoff'));
    await shop.run('save');
    shop.git('clean', '-fdx');
    await shop.run('switchTask', { id: (await shop.run('listTasks')).tasks[0].id });
    expect((await shop.task()).decisions).toHaveLength(1);
  });

  it("masks secrets in every stored field and in git's text, and leaves a person's own text as it is", async () => {
    const token = ['ghp', 'a1B2c3D4e5'.repeat(4).slice(0, 36)].join('_');
    const shop = repository();
    shop.commit(`${'x'.repeat(55)} ${token}`);
    await shop.run('start', { goal: 'First' });
    await shop.run('start', { goal: `Rotate ${token}`, doneWhen: token });
    await shop.run('decide', { text: token, why: token, insteadOf: token });
    await shop.run('pause', { reason: token });
    expect(JSON.stringify(shop.contents()).toLowerCase()).not.toContain('a1b2c3');
    await shop.run('finish');
    shop.editState((text) => text.replace('First', `First ${token}`));
    await shop.run('addStep', { text: 'More' });
    expect(shop.read()).toContain(token);
    expect(JSON.stringify([await shop.task(), await shop.brief()])).not.toContain('a1B2c3');
  });
});

it('keeps a journal that the user linked to another folder out of git', async () => {
  const shop = repository();
  symlinkSync(new Folder().root, shop.path('.devlog'));
  expect(await shop.brief()).not.toContain('.devlog');
  expect(shop.cli(['log', 'start']).status).toBe(0);
  expect(shop.git('status', '--short')).toBe('');
});

it("names the place and the cause when git's folder cannot be written", () => {
  const shop = repository().write({ '.git/leftoff': '' });
  expect(() => setConnected(shop.root, 'claude', true)).toThrow(/^Cannot write .*leftoff/);
});
