// Repositories as cloud agents, CI and people with their own git set-up have them.
import { chmodSync, cpSync, utimesSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { Folder, repository } from '../../support/repository';

const lines = (word) => Array.from({ length: 20 }, (_, number) => `const ${word}${number} = 0;\n`).join('');

/** `pickup` has two commits, and `main` has moved on since it left. */
function origin() {
  const shop = repository({ 'src/cart.ts': lines('cart'), 'src/old.ts': lines('old'), 'src/tax.ts': lines('tax') });
  shop.git('config', 'uploadpack.allowFilter', 'true');
  shop.git('switch', '-c', 'pickup');
  shop.git('rm', 'src/old.ts');
  shop.git('mv', 'src/tax.ts', 'src/vat.ts');
  shop.commit('Add the stores', { 'src/cart.ts': lines('store') });
  shop.commit('Sort the stores', { 'src/cart.ts': lines('sorted') });
  shop.git('switch', 'main');
  shop.commit('Round last', { 'src/cart.ts': lines('round'), 'src/old.ts': lines('older') });
  return shop;
}

async function cloned(...options) {
  const shop = new Folder();
  shop.git('clone', '--branch=pickup', ...options, pathToFileURL(origin().root).href, '.');
  await shop.run('start', { goal: 'Pick up at a store' });
  return shop;
}

describe.each([
  [['--filter=blob:none'], 'Lines were not counted', ['Sort the stores', 'src/old.ts', '4 files changed']],
  [['--filter=tree:0'], 'The changed files were not checked', ['Sort the stores']],
])('a clone with %s', (options, remark, known) => {
  test('gets a handoff, a pull request and a retro, which say what is missing, and fetches nothing', async () => {
    const shop = await cloned(...options);
    const objects = shop.git('count-objects', '-v');
    const handoff = shop.read((await shop.run('handoff')).path);
    const { body } = await shop.run('draftPullRequest');
    const retro = shop.read((await shop.run('finish', { retro: true })).retro);
    for (const text of [handoff, body, retro]) {
      for (const part of [remark, ...known]) expect(text).toContain(part);
      expect(text).not.toMatch(/binary|insertion|\+0 /);
    }
    expect(shop.git('count-objects', '-v')).toBe(objects);
  });
});

test.each([[['--depth=1']], [['--depth=1', '--no-single-branch']]])(
  'a clone with %s drafts a pull request, and says that it has not seen the commits',
  async (options) => {
    const shop = await cloned(...options);
    const { body } = await shop.run('draftPullRequest', { base: 'main' });
    expect(body).toContain('this shallow clone does not reach back to main');
    await expect(shop.run('draftPullRequest', { base: 'main', send: true })).rejects.toHaveProperty('preview');
  },
);

describe('a file that a handoff cites, and that was then deleted or renamed', () => {
  async function received(option) {
    const shop = origin();
    await shop.run('start', { goal: 'Refunds' });
    await shop.run('decide', { text: 'Keep the totals', why: 'Audits', file: ['src/old.ts', 'src/tax.ts'] });
    const { path } = await shop.run('handoff');
    shop.commitAll();
    shop.git('rm', 'src/old.ts');
    shop.git('mv', 'src/tax.ts', 'src/vat.ts');
    shop.commit('Tidy', { 'src/new.ts': lines('fresh') });
    const copy = new Folder();
    copy.git('clone', option, pathToFileURL(shop.root).href, '.');
    await copy.run('resumeHandoff', { source: path });
    return copy;
  }
  const messages = async (shop) => (await shop.findings('stale-reference')).map(({ message }) => message).join('\n');

  test('is followed in a partial clone', async () => {
    expect(await messages(await received('--filter=blob:none'))).toMatch(
      /old\.ts, which is gone.*renamed to src\/vat/s,
    );
  });

  test.each(['--depth=1', '--filter=tree:0'])('is named in a clone with %s', async (option) => {
    const shop = await received(option);
    expect(await messages(shop)).toContain('src/old.ts, which is not here; this clone lacks the history');
    expect(await shop.brief()).toContain('is not here');
  });
});

test('a handoff in a shallow clone does not say that the task has no commit', async () => {
  const shop = origin();
  await shop.run('start', { goal: 'Refunds' });
  const { path } = await shop.run('handoff');
  shop.commitAll();
  const copy = new Folder();
  copy.git('clone', '--depth=1', pathToFileURL(shop.root).href, '.');
  await copy.run('resumeHandoff', { source: path });
  const text = copy.read((await copy.run('handoff')).path);
  expect(text).toContain('this shallow clone does not reach back to');
  expect(text).not.toContain('No commit');
});

test('a partial clone names the handoff of a branch whose files it has not fetched', async () => {
  const shop = origin();
  shop.git('switch', 'pickup');
  const { path } = await shop.run('handoff');
  shop.commitAll().git('switch', 'main');
  const copy = new Folder();
  copy.git('clone', '--filter=blob:none', pathToFileURL(shop.root).href, '.');
  expect(copy.cli(['handoff', 'list']).stdout).toContain(`origin/pickup has ${path}, which this partial clone gets`);
});

describe('a repository from a template without a description', () => {
  async function fromTemplate() {
    const template = new Folder().write({ 'hooks/pre-commit': '#!/bin/sh\n' });
    chmodSync(template.path('hooks/pre-commit'), 0o755);
    utimesSync(template.path('hooks/pre-commit'), 1000, 1000);
    const shop = new Folder();
    shop.git('clone', `--template=${template.root}`, repository().root, '.');
    await shop.run('start', { goal: 'Refunds' });
    return shop.write({ 'src/cart.ts': '// changed\n' });
  }

  test('is staged in unasked', async () => {
    const shop = await fromTemplate();
    shop.commit('Add the tax', { 'src/tax.ts': '' });
    expect((await shop.run('stage')).files).toEqual(['src/cart.ts']);
  });

  test('is still known once it is unpacked, also after git has written its settings, HEAD and index', async () => {
    const copy = new Folder();
    cpSync((await fromTemplate()).root, copy.root, { recursive: true });
    utimesSync(copy.path('.git/hooks/pre-commit'), 1000, 1000);
    copy.git('config', 'user.name', 'Me');
    copy.git('switch', '-c', 'mine');
    copy.git('add', 'src/cart.ts');
    const staging = copy.write({ 'src/tax.ts': '' }).run('stage', { file: ['src/tax.ts'] });
    await expect(staging).rejects.toMatchObject({ preview: expect.stringContaining('unpacked or copied') });
  });
});

test('a repository inside the project, with or without commits, is skipped and named', async () => {
  const shop = repository();
  await shop.run('start', { goal: 'Refunds' });
  const { id } = await shop.run('addStep', { text: 'Round' });
  shop.git('clone', repository().root, 'libs/cloned');
  shop.git('init', 'libs/fresh');
  shop.write({ 'libs/fresh/a.ts': '', 'libs/own.ts': '', 'src/cart.ts': '// changed\n' });
  const warning = 'Left out (it is a repository of its own): libs/cloned/, libs/fresh/.';
  expect(await shop.run('stage', { file: ['libs'] })).toMatchObject({ files: ['libs/own.ts'], warning });
  expect(await shop.run('stage', { file: ['libs/fresh'] })).toMatchObject({ files: [], left: ['libs/fresh/'] });
  expect(await shop.run('stage')).toMatchObject({ files: ['libs/own.ts', 'src/cart.ts'], warning });
  expect(await shop.run('tickStep', { id, commit: true })).toMatchObject({ warning });
  expect(shop.git('ls-files').split('\n')).toEqual(['libs/own.ts', 'src/cart.ts']);
});
