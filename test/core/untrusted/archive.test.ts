import { chmodSync, cpSync, lutimesSync, readdirSync, utimesSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { Folder, repository } from '../../support/repository';
import { link, Outside, PRIVATE } from './support';

const marking = (marks: Folder, name: string) => `echo > "${marks.path(name).replaceAll('\\', '/')}"`;

function addHook(shop: Folder, marks: Folder, path = '.git/hooks/pre-commit', name = 'hook') {
  chmodSync(shop.write({ [path]: `#!/bin/sh\n${marking(marks, name)}\n` }).path(path), 0o755);
}

function withCommands(marks: Folder) {
  const shop = repository();
  shop.write({ '.git/info/attributes': '* filter=a\n' });
  shop.git('config', 'filter.a.clean', `${marking(marks, 'filter')}; cat`);
  addHook(shop, marks);
  return shop;
}

function copied(origin: Folder) {
  const copy = new Folder();
  cpSync(origin.root, copy.root, { recursive: true, verbatimSymlinks: true });
  return copy;
}

/** As tar leaves it: new files with old times. */
function unpacked(origin: Folder) {
  const copy = copied(origin);
  for (const name of readdirSync(copy.root, { recursive: true, withFileTypes: true }))
    lutimesSync(`${name.parentPath}/${name.name}`, 1000, 1000);
  return copy;
}

async function commitStep(shop: Folder, input = {}) {
  const { id } = await shop.run('addStep', { text: 'Round' });
  return shop.write({ 'src/cart.ts': `// ${id}\n` }).run('tickStep', { id, commit: true, ...input });
}

describe('a repository’s own hooks and filters', () => {
  test('run unasked where it was made', async () => {
    const marks = new Folder();
    await commitStep(withCommands(marks));
    expect(readdirSync(marks.root)).toEqual(['filter', 'hook']);
  });

  test.each([unpacked, copied])('are named first in one that is a copy (%#)', async (bring) => {
    const marks = new Folder();
    const shop = bring(withCommands(marks));
    const refusal = { kind: 'refused', preview: expect.stringMatching(/filter\.a\.clean = echo.*hooks\/pre-commit/s) };
    await expect(commitStep(shop)).rejects.toMatchObject(refusal);
    await expect(shop.run('stage')).rejects.toMatchObject(refusal);
    expect(readdirSync(marks.root)).toEqual([]);
    await shop.run('stage', { yes: true });
    await commitStep(shop);
    expect(readdirSync(marks.root)).toEqual(['filter', 'hook']);
  });

  test('are named again when they change', async () => {
    const marks = new Folder();
    const shop = unpacked(withCommands(marks));
    await commitStep(shop, { yes: true });
    addHook(shop, marks, '.git/hooks/pre-commit', 'other');
    await expect(commitStep(shop)).rejects.toMatchObject({ kind: 'refused' });
  });

  test.each([
    ['gpg.program', (shop) => shop.git('config', 'gpg.program', './sign')],
    ['core.worktree', (shop) => shop.git('config', 'core.worktree', new Folder().root)],
    [
      '.husky/commit-msg',
      (shop) => {
        shop.git('config', 'core.hooksPath', '.husky');
        addHook(shop, new Folder(), '.husky/commit-msg');
      },
    ],
    [
      'vendor: core.fsmonitor',
      (shop) => {
        shop.git('-c', 'protocol.file.allow=always', 'submodule', 'add', repository().root, 'vendor');
        shop.git('-C', 'vendor', 'config', 'core.fsmonitor', './watch');
      },
    ],
  ])('include %s', async (name, prepare) => {
    const origin = repository();
    prepare(origin);
    await expect(commitStep(unpacked(origin))).rejects.toMatchObject({ preview: expect.stringContaining(name) });
  });

  test('are no question if an archive has none', async () => {
    const origin = repository();
    origin.publish();
    expect(await commitStep(unpacked(origin))).toHaveProperty('commit');
  });
});

test('an untracked link out of an archive is followed only once the user has made it again', async () => {
  const [origin, away] = [repository(), new Outside().write({ 'devlog.md': PRIVATE })];
  link(origin, '.devlog', away.root);
  const shop = unpacked(origin);
  away.seal();
  await expect(shop.brief()).rejects.toThrow(/make the link again/);
  // As unzip leaves it.
  link(shop, '.devlog', away.root);
  utimesSync(shop.path('.git/refs'), 1000, 1000);
  await expect(shop.brief()).rejects.toThrow(/make the link again/);
  expect(away.touched()).toEqual([]);
  await vi.waitFor(
    () => {
      link(shop, '.devlog', away.root);
      return shop.brief();
    },
    { timeout: 20_000, interval: 300 },
  );
});
