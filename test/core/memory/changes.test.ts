import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { worktreeFolder } from '../../../src/core/base/project/folders';
import { openProject } from '../../../src/core/base/project/project';
import { readDigests } from '../../../src/core/memory/citations/digests';
import { findPitfalls } from '../../../src/core/memory/citations/pitfalls';
import { fragment, STORE } from '../../support/memory';
import { repository } from '../../support/repository';
import { filesIn } from '../search/support';

/** Less than the minute after which a watch ends by itself. Some systems report a change a little late. */
const PATIENCE = { timeout: 20_000 };

const pitfall = (address, file) => fragment(address, { title: `Mind ${file}`, related_docs: [file] });

function storeOf(amount) {
  const shop = repository().write({ [`${STORE}/README.md`]: 'A loose file.' });
  for (let at = 0; at < amount; at++) shop.write(pitfall(`topic${at % 3}/pitfall_${at}`, 'src/cups.ts'));
  return shop;
}

/** The fragments about the lids, on which both caches must agree. */
async function aboutLids(shop) {
  const project = await openProject(shop.root);
  const digests = (await readDigests(project)).filter(({ docs }) => docs.includes('src/lids.ts'));
  const pitfalls = [...(await findPitfalls(project, ['src/lids.ts'])).keys()];
  expect(digests.map(({ path }) => path).sort()).toEqual(pitfalls.sort());
  return pitfalls.map((path) => path.slice(STORE.length + 1, -'.md'.length));
}

const expectLids = (shop, addresses) => expect.poll(() => aboutLids(shop), PATIENCE).toEqual(addresses);

test.each([30, 1200])('a process that stays follows each kind of change in a store of %i files', async (amount) => {
  const shop = storeOf(amount).commitAll();
  const path = (address) => shop.path(`${STORE}/${address}`);
  await expectLids(shop, []);
  shop.write(pitfall('topic1/pitfall_7', 'src/lids.ts'));
  await expectLids(shop, ['topic1/pitfall_7']);
  renameSync(path('topic1/pitfall_7.md'), path('topic2/pitfall_7.md'));
  await expectLids(shop, ['topic2/pitfall_7']);
  renameSync(path('topic2'), path('lids'));
  await expectLids(shop, ['lids/pitfall_7']);
  shop.commitAll('Move the lids').git('switch', '--detach', 'HEAD~');
  await expectLids(shop, []);
  shop.git('switch', 'main');
  await expectLids(shop, ['lids/pitfall_7']);
  rmSync(path('lids/pitfall_7.md'));
  await expectLids(shop, []);
});

test('a watched store follows an edit of the file that a fragment links to', async () => {
  const shop = storeOf(300);
  const note = (file) => fragment('pitfall_note', { type: 'pitfall', related_docs: [file] }, 'Mind this.', 'notes');
  shop.write(note('src/cups.ts'));
  mkdirSync(shop.path(`${STORE}/linked`));
  symlinkSync(shop.path('notes/pitfall_note.md'), shop.path(`${STORE}/linked/pitfall_note.md`));
  await expectLids(shop, []);
  shop.write(note('src/lids.ts'));
  await expectLids(shop, ['linked/pitfall_note']);
});

test('no secret in a header reaches the caches', async () => {
  const shop = storeOf(30);
  const [url, token] = ['https://ann:hunter2hunter2@example.com/wiki', `ghp_${'hunter2abc'.repeat(4)}`];
  const header = { title: token, status: token, links: [url], related_docs: [url], related_topics: [url] };
  shop.write({ ...fragment('cups/pitfall_a', { ...header, type: token }), ...fragment('cups/_topic', header) });
  shop.write(fragment('cups/pitfall_b', { related_docs: [url, `src/${token}.ts`] }));
  await aboutLids(shop);
  const cached = filesIn(worktreeFolder(shop, 'cache')).map((path) => readFileSync(path, 'utf8'));
  expect(cached.join()).toContain('cups/pitfall_a');
  expect(cached.join().match(/.{30}hunter2/g)).toBeNull();
});

test('a link to a fragment whose name looks like a token stays as it is', async () => {
  const link = 'slack/pitfall_xoxb-tokens-expire-after-12-hours';
  const shop = repository().write({ ...fragment(link), ...fragment('cups/pitfall_a', { links: [link] }) });
  expect((await readDigests(await openProject(shop.root))).flatMap(({ links }) => links)).toEqual([link]);
});
