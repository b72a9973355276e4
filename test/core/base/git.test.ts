import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { readCommits } from '../../../src/core/base/git/history';
import { readHead, readStatus } from '../../../src/core/base/git/status';
import { openProject } from '../../../src/core/base/project/project';
import { Folder, repository } from '../../support/repository';

const CART = 'export const total = 0;\nexport function applyCoupon() {}\n';

/** A repository with settings that people really have. */
function tuned() {
  const shop = repository({ 'src/cart.ts': CART, '.mailmap': 'Test <work@example.com> <test@example.com>\n' });
  const settings = [
    'color.diff=always',
    'color.grep=always',
    'diff.algorithm=histogram',
    'diff.noprefix=true',
    'diff.renames=copies',
    'i18n.logOutputEncoding=ISO-8859-1',
    'log.showRoot=false',
    'submodule.recurse=true',
  ];
  for (const setting of settings) shop.git('config', ...setting.split('='));
  return shop;
}

async function messages(shop, code) {
  return (await shop.findings(code)).map(({ message }) => message).join('\n');
}

describe("the user's git settings", () => {
  it("hide neither a subject's letters nor the first commit's files", async () => {
    const shop = tuned();
    shop.commit('Add the café');
    const commits = await readCommits(await openProject(shop.root), ['HEAD'], { withFiles: true });
    expect(commits).toMatchObject([{ subject: 'Add the café' }, { files: ['.mailmap', 'src/cart.ts'] }]);
  });

  it('do not make a copy count as a move', async () => {
    const shop = tuned().write({ 'src/basket.ts': CART, 'src/cart.ts': `${CART}// more\n` });
    shop.git('add', '.');
    const { files } = await readStatus(await openProject(shop.root));
    expect(files.map(({ path, renamedFrom }) => renamedFrom ?? path)).toEqual(['src/basket.ts', 'src/cart.ts']);
  });

  it('do not hide a squashed branch', async () => {
    const shop = tuned();
    shop.git('switch', '-c', 'coupons');
    await shop.run('start', { goal: 'Accept coupons' });
    shop.commit('Add a table', { 'db/coupons.sql': 'create table;\n' });
    shop.commit('Index it', { 'db/index.sql': 'create index;\n' });
    shop.git('switch', 'main');
    shop.git('merge', '--squash', 'coupons');
    shop.commit('Coupons');
    shop.git('switch', 'coupons');
    expect(await messages(shop)).toContain('squashed and merged');
  });

  it('do not hide a symbol that is gone', async () => {
    const shop = tuned();
    await shop.run('decide', { text: 'Round in `applyCoupon`', why: 'One place' });
    shop.commit('Drop coupons', { 'src/cart.ts': 'export const total = 0;\n' });
    expect(await messages(shop)).toContain('is gone from the code');
  });

  it('keep the commits of an address that the mailmap changes in the stand-up', () => {
    expect(tuned().cli(['log', 'report', '--since', '3d']).stdout).toContain('Add the cart');
  });
});

it('does not take a file that a sparse checkout leaves out for gone', async () => {
  const shop = repository({ 'src/cart.ts': CART, 'api/tax.ts': CART, 'api/old.ts': 'old\n' });
  await shop.run('decide', { text: 'Tax last', why: 'The law', file: ['api/tax.ts', 'api/old.ts'] });
  shop.git('rm', 'api/old.ts');
  shop.commit('Tidy');
  shop.git('sparse-checkout', 'set', '--cone', 'src');
  expect(await shop.findings('stale-reference')).toMatchObject([{ message: expect.stringContaining('api/old.ts') }]);
});

it('does not take what work memory cites outside a sparse checkout for missing', async () => {
  const shop = repository({ 'src/cart.ts': CART, 'api/tax.ts': CART });
  shop.git('sparse-checkout', 'set', '--cone', 'src', 'docs');
  await shop.run('memoryInit', { topic: 'tax', title: 'Tax' });
  const docs = 'api/tax.ts:1,api/,api/old.ts';
  const added = shop.cli([
    'memory',
    'add',
    '--topic=tax',
    '--type=pitfall',
    '--title=Last',
    '--body=Law',
    '--docs',
    docs,
  ]);
  expect(added.stdout.match(/Note: .*/g)).toEqual(['Note: api/old.ts leads nowhere yet.']);
  const { findings } = await shop.run('check');
  expect(findings.filter(({ message }) => message.includes('api/'))).toMatchObject([
    { message: expect.stringContaining('api/old.ts') },
  ]);
  expect(shop.cli(['memory', 'read', '--topic=tax', '--with-links']).stdout).toContain(
    'The sparse checkout leaves it out.',
  );
});

it('does not doubt a commit that a shallow clone lacks', async () => {
  const shop = repository();
  const first = shop.git('rev-parse', 'HEAD');
  shop.commit('Go on');
  const copy = new Folder();
  copy.git('clone', '--depth=1', pathToFileURL(shop.root).href, '.');
  await copy.run('decide', { text: `Keep the rounding of commit ${first}`, why: 'It works' });
  expect(await copy.findings('stale-reference')).toEqual([]);
});

it('sees further edits in a submodule that was dirty already', async () => {
  const shop = repository();
  shop.git('-c', 'protocol.file.allow=always', 'submodule', 'add', repository().root, 'lib');
  shop.commit('Add the library');
  shop.write({ 'lib/src/cart.ts': 'one\n' });
  await shop.run('start', { goal: 'Accept coupons' });
  await shop.run('pause');
  expect(await messages(shop, 'workspace-drift')).toBe('');
  shop.write({ 'lib/src/cart.ts': 'two\n' });
  expect(await messages(shop, 'workspace-drift')).toBe('Files changed since you left: lib.');
});

// Windows searches the current folder whatever the PATH says.
it("never takes a project's own program for git", async () => {
  const shop = repository().write({ git: '#!/bin/sh\nexit 1\n', 'git.exe': 'not a program' });
  chmodSync(shop.path('git'), 0o755);
  const env = { ...process.env, PATH: `.${delimiter}${process.env.PATH}` };
  expect(shop.cli(['start', 'Accept coupons', '--adopt'], { env }).status).toBe(0);
  expect(shop.cli(['stage', '--yes'], { env })).toMatchObject({ status: 0, stderr: '' });
  expect(shop.git('diff', '--cached', '--name-only')).toBe('git\ngit.exe');
});

it('knows HEAD on a branch, once its file is packed away, in a second work tree, and detached', async () => {
  const shop = repository({ 'src/cart.ts': CART });
  const headOf = async (path) => readHead(await openProject(path));
  shop.git('switch', '--create', 'feat/門市');
  const commit = shop.git('rev-parse', 'HEAD').trim();
  expect(await headOf(shop.root)).toEqual({ branch: 'feat/門市', commit });
  shop.git('pack-refs', '--all');
  expect(await headOf(shop.root)).toEqual({ branch: 'feat/門市', commit });
  shop.git('worktree', 'add', '-b', 'other', 'second');
  expect(await headOf(shop.path('second'))).toEqual({ branch: 'other', commit });
  shop.git('switch', '--detach');
  expect(await headOf(shop.root)).toEqual({ commit });
});

it('reads a log with merges, empty commits, and any character in a subject or a name', async () => {
  const shop = repository();
  const names = ['\x01lid', '\n', '\ncup', 'A', 'pot\x01'];
  shop.git('switch', '--create', 'side');
  shop.commit('Add \x01 names', Object.fromEntries(names.map((name) => [name, 'text'])));
  shop.git('switch', 'main');
  shop.git('merge', '--no-ff', '--message', 'M', 'side');
  shop.git('commit', '--allow-empty', '--allow-empty-message', '--message', '');
  shop.git('rm', 'A');
  shop.commit('D', { 'src/cart.ts': CART });
  const commits = await readCommits(await openProject(shop.root), ['--topo-order', 'HEAD'], { withFiles: true });
  expect(commits.map(({ id }) => id)).toEqual(shop.git('rev-list', '--topo-order', 'HEAD').split('\n'));
  expect(
    commits.map(({ subject, changes }) => [subject, ...changes.map((each) => `${each.change} ${each.path}`)]),
  ).toEqual([
    ['D', 'deleted A', 'changed src/cart.ts'],
    [''],
    ['M'],
    ['Add \x01 names', ...names.map((name) => `added ${name}`)],
    ['Add the cart', 'added src/cart.ts'],
  ]);
});
