import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { readBranches, readUnpushedCommits } from '../../../src/core/base/git/branches';
import { readRecentCommits } from '../../../src/core/base/git/history';
import { openProject } from '../../../src/core/base/project/project';
import { answerPath } from '../../../src/core/base/store/cache';
import { repository } from '../../support/repository';

async function look(shop) {
  const project = await openProject(shop.root);
  const subjects = (commits) => commits.map(({ subject }) => subject);
  return {
    branches: (await readBranches(project)).all.map(({ name }) => name),
    latest: subjects(await readRecentCommits(project))[0],
    unpushed: subjects(await readUnpushedCommits(project)),
  };
}

const remembered = (shop, name = 'history') => readFileSync(answerPath(shop, name), 'utf8');

/** Looks until the answers about this commit are kept. */
function settled(shop, word) {
  return vi.waitFor(async () => {
    const seen = await look(shop);
    expect(remembered(shop)).toContain(word);
    return seen;
  }, 20_000);
}

test('what git said of the history is used only until a branch moves', async () => {
  const shop = repository();
  shop.publish();
  shop.commit('Add cups', { 'cups.txt': 'cups' });
  expect(await settled(shop, 'Add cups')).toMatchObject({ latest: 'Add cups', unpushed: ['Add cups'] });
  shop.git('push');
  expect((await look(shop)).unpushed).toEqual([]);
  shop.git('switch', '--create', 'feat/deep/lids');
  shop.commit('Add lids', { 'lids.txt': 'lids' });
  expect((await settled(shop, 'Add lids')).branches).toContain('feat/deep/lids');
  shop.git('commit', '--amend', '--message', 'Add pots');
  expect(await settled(shop, 'Add pots')).toMatchObject({ latest: 'Add pots', unpushed: ['Add pots'] });
  shop.git('switch', 'main');
  expect((await look(shop)).latest).toBe('Add cups');
  shop.git('pack-refs', '--all');
  shop.git('branch', '--delete', '--force', 'feat/deep/lids');
  expect((await look(shop)).branches).not.toContain('feat/deep/lids');
});

test('the list of branches outlasts a commit, and has each where it now is', async () => {
  const shop = repository();
  shop.git('branch', 'other');
  const commits = async () => (await readBranches(await openProject(shop.root))).all.map(({ commit }) => commit);
  const actual = () => shop.git('rev-parse', 'main', 'other').trim().split('\n');
  await vi.waitFor(async () => {
    await commits();
    expect(remembered(shop, 'branches')).toContain('other');
  }, 20_000);
  shop.commit('Add cups', { 'cups.txt': 'cups' });
  expect(await commits()).toEqual(actual());
  shop.git('branch', '--force', 'other');
  expect(await commits()).toEqual(actual());
});

test('an answer that holds a secret is not kept', async () => {
  const shop = repository();
  shop.commit('Set password=hunter2hunter2', { 'cups.txt': 'cups' });
  await vi.waitFor(async () => {
    expect((await look(shop)).latest).toContain('hunter2');
    remembered(shop);
  }, 20_000);
  expect(remembered(shop)).not.toContain('hunter2');
});
