import { appendFileSync, chmodSync, cpSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { delimiter } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Folder, repository } from '../../support/repository';
import { furnished, link, Outside, PRIVATE, useEverything } from './support';

/** A command that only notes that it ran. */
const marking = (marks: Folder, name: string) => `sh -c 'echo > "${marks.path(name).replaceAll('\\', '/')}"; cat' --`;

const PROGRAMS = [
  ...['core.fsmonitor', 'core.pager', 'pager.log', 'core.sshCommand', 'core.alternateRefsCommand', 'gpg.program'],
  ...['filter.a.clean', 'filter.a.smudge', 'diff.a.textconv', 'diff.a.command', 'diff.external', 'merge.a.driver'],
];

/** Settings as an archive may bring them, and files whose times have changed as in unpacking. */
function unpack(folder: Folder, marks: Folder, prefix = '', config = '.git/config') {
  folder.write({ '.git/info/attributes': '* filter=a diff=a merge=a\n' });
  for (const key of PROGRAMS) folder.git('config', '--file', config, key, marking(marks, prefix + key));
  for (const key of ['log.showSignature', 'submodule.recurse', 'filter.a.required']) folder.git('config', key, 'true');
  for (const hook of ['post-index-change', 'reference-transaction', 'pre-auto-gc']) {
    folder.write({ [`.git/hooks/${hook}`]: `#!/bin/sh\n${marking(marks, prefix + hook)}\n` });
    chmodSync(folder.path(`.git/hooks/${hook}`), 0o755);
  }
  utimesSync(folder.path('src/cart.ts'), 1000, 1000);
}

describe('no operation or hook runs a program that a repository names', () => {
  test('in its settings, those that they include, or those of a repository inside it', async () => {
    const [shop, marks] = [furnished(), new Folder()];
    const inner = new Folder(shop.path('vendor'));
    cpSync(repository().root, inner.root, { recursive: true });
    shop.write({ '.gitmodules': '[submodule "vendor"]\npath = vendor\nurl = ./vendor\nignore = none\n' }).commitAll();
    shop.git('switch', '-c', 'feature');
    shop.commit('Add coupons', { 'src/coupon.ts': 'export const code = 1;\n' });
    shop.write({ 'TODO.md': '- Stashed\n' }).git('stash');
    shop.write({ 'src/coupon.ts': '// TODO: finish\n' });
    shop.git('config', 'diff.submodule', 'diff');
    shop.git('config', 'include.path', 'more');
    unpack(inner, marks, 'inner ');
    unpack(shop, marks, '', '.git/more');
    expect(await useEverything(shop)).toContain('src/coupon.ts');
    expect(readdirSync(marks.root)).toEqual([]);
    // Git by itself does run them.
    shop.git('status');
    expect(readdirSync(marks.root)).toEqual(expect.arrayContaining(['filter.a.clean', 'inner filter.a.clean']));
  });

  test('as a remote for missing objects, a repository among its files, or a file named like a program', async () => {
    const [shop, marks] = [furnished(), new Folder()];
    const store = new Folder(shop.path('AgentCommands/WorkMemory'));
    store.git('init', '--bare');
    const settings = { 'core.bare': 'false', 'core.worktree': '.', 'filter.a.clean': marking(marks, 'bare') };
    for (const [key, value] of Object.entries(settings)) shop.git('config', '--file', store.path('config'), key, value);
    store.write({ '.gitattributes': '* filter=a\n' });
    for (const name of ['git', 'gh', 'docker', 'node', 'ps']) {
      chmodSync(shop.write({ [name]: `#!/bin/sh\n${marking(marks, name)}\n` }).path(name), 0o755);
    }
    shop.write({ '.leftoff.json': '{ "builds": [{ "image": "shop", "sources": ["src"] }] }' }).commitAll();
    shop.git('switch', '-c', 'feature');
    const blob = shop.git('rev-parse', 'HEAD:src/cart.ts');
    shop.commit('Change the cart', { 'src/cart.ts': 'export const total = 1;\n' });
    rmSync(shop.path(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
    shop.git('config', 'remote.origin.url', new Folder().root);
    shop.git('config', 'remote.origin.promisor', 'true');
    shop.git('config', 'remote.origin.uploadpack', marking(marks, 'fetch'));
    // Windows looks in the current folder first. Elsewhere this entry has the same effect.
    const [{ PATH }, cwd] = [process.env, process.cwd()];
    process.env.PATH = `.${delimiter}${PATH}`;
    process.chdir(shop.root);
    onTestFinished(() => {
      process.env.PATH = PATH;
      process.chdir(cwd);
    });
    await useEverything(shop);
    expect(readdirSync(marks.root)).toEqual([]);
  });
});

describe('git’s folder does not lead out of the project', () => {
  test('by core.worktree', async () => {
    const [shop, away] = [repository(), new Outside().write({ [`${PRIVATE}.ts`]: '' })];
    shop.git('config', 'core.worktree', away.root);
    await shop.run('start', { goal: 'Accept coupons' });
    expect((await shop.brief()) + shop.read()).not.toContain(PRIVATE);
  });

  test.each([
    ['a .git file', (shop, away) => shop.write({ '.git': `gitdir: ${away.root}\n` })],
    ['a .git link', (shop, away) => link(shop, '.git', away.root)],
    ['commondir', (shop, away) => shop.git('init') && shop.write({ '.git/commondir': away.root })],
    ['info/exclude', (shop, away) => shop.git('init') && link(shop, '.git/info/exclude', away.path('new.md'))],
  ])('by %s', async (_name, prepare) => {
    const [shop, away] = [new Folder().write({ '.leftoff.json': '{ "taskFolder": "." }' }), new Outside()];
    prepare(shop, away.write({ 'note.md': PRIVATE }));
    away.seal();
    await shop.run('start', { goal: 'Accept coupons' });
    await shop.run('connectAgents', { clients: ['claude'], yes: true }).catch(() => {});
    expect(away.touched()).toEqual([]);
  });
});

test('the user’s own filters still run', async () => {
  const shop = repository({ '.gitattributes': '*.txt filter=upper\n', 'a.txt': 'A\n' });
  appendFileSync(`${process.env.HOME}/.gitconfig`, '[filter "upper"]\nclean = tr a-z A-Z\n');
  await shop.write({ 'a.txt': 'a\n' }).run('start', { goal: 'Accept coupons' });
  expect(await shop.brief()).not.toContain('a.txt');
});

test('changes inside a submodule still count as uncommitted', async () => {
  const shop = repository();
  shop.git('-c', 'protocol.file.allow=always', 'submodule', 'add', repository().root, 'vendor');
  shop.commit('Add a submodule');
  await shop.run('start', { goal: 'Accept coupons' });
  expect(await shop.brief()).not.toMatch(/^- .*vendor/m);
  expect(await shop.write({ 'vendor/src/cart.ts': '' }).brief()).toContain('vendor');
});
