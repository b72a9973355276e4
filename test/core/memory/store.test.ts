import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openProject } from '../../../src/core/base/project/project';
import { listFragments, listTopics } from '../../../src/core/memory/store';
import { Folder, repository } from '../../support/repository';

const STORE = 'docs/work-memory';

async function fragmentsOf(files: Record<string, string | Buffer>) {
  const folder = new Folder();
  for (const [name, text] of Object.entries(files)) folder.write({ [`${STORE}/prices/${name}`]: text });
  return { folder, fragments: listFragments(await openProject(folder.root), 'prices') };
}

test("the original's topics and fragments load, in their order", async () => {
  const project = await openProject(new Folder().copyFixture('workmemory/en').root);
  expect(listTopics(project)).toMatchObject([
    { id: 'coupons', title: 'Coupons at checkout', status: 'active', fragmentCount: 5 },
    { id: 'gift-wrap', title: 'Gift wrap', status: 'archived', fragmentCount: 1 },
  ]);
  const fragments = listFragments(project, 'coupons');
  expect(fragments.map(({ id }) => id)).toEqual([
    'decision_cents',
    'decision_floats',
    'pitfall_expiry-zone',
    'state_2026-03-02',
    'pointer_map',
  ]);
  expect(fragments[1]).toEqual({
    id: 'decision_floats',
    title: 'Prices as floats',
    type: 'decision',
    status: 'superseded',
    path: 'AgentCommands/WorkMemory/coupons/decision_floats.md',
    createdAt: '2026-03-02',
    createdBy: 'mina',
    links: ['coupons/decision_cents'],
    relatedDocs: ['src/cart.ts'],
  });
  for (const { id, title, problem } of [...fragments, ...listFragments(project, 'gift-wrap')]) {
    expect({ isTitled: title !== id, problem }).toEqual({ isTitled: true, problem: undefined });
  }
});

test('Chinese files with CRLF load, also the one without a header', async () => {
  const project = await openProject(new Folder().copyFixture('workmemory/zh-TW-crlf').root);
  expect(listTopics(project)).toMatchObject([{ title: '超商取貨', fragmentCount: 3 }]);
  expect(listFragments(project, 'store-pickup')).toMatchObject([
    { type: 'decision' },
    { type: 'knowhow', title: '手寫筆記', status: 'active' },
    { type: 'pitfall', title: '門市代號開頭可能是零', relatedDocs: ['src/shipping.ts:17'] },
  ]);
});

test.each(['0012', '1234e56', '12:30', '2024-02-31', 'Tax: a --- b', '[draft] "open', '*star #1'])(
  'the title %s stays as it is written',
  async (title) => {
    const { fragments } = await fragmentsOf({ 'state_a.md': `\uFEFF---\n# note: x\ntitle: ${title}\n---\n` });
    expect(fragments[0].title).toBe(title);
  },
);

test.each(['js', 'javascript', ' JS', 'toml'])('a header opened with ---%s is text, and is not run', async (engine) => {
  const { fragments } = await fragmentsOf({ 'state_a.md': `---${engine}\n{ title: (globalThis.ran = 'yes') }\n---\n` });
  expect(fragments).toMatchObject([{ title: 'state_a' }]);
  expect(globalThis.ran).toBeUndefined();
});

test("a file that cannot be read is named, an editor's own files are not, and the rest loads", async () => {
  const { fragments } = await fragmentsOf({
    'state_a.md': Buffer.from([0xff, 0xfe, 0x41]),
    'state_b.md': '---\n---\n# Empty header\n',
    'state_c.md': '---\n# Never closed\n',
    '.#state_b.md': '',
    'state_b.md~': '',
  });
  expect(fragments).toMatchObject([
    { problem: expect.stringContaining('state_a.md is not UTF-8') },
    { title: 'Empty header' },
    { title: 'Never closed' },
  ]);
});

test('listing the topics reads no fragment', async () => {
  const { folder } = await fragmentsOf({ 'state_a.md': Buffer.from([0xff]) });
  expect(listTopics(await openProject(folder.root))).toEqual([
    { id: 'prices', title: 'prices', status: 'active', fragmentCount: 1 },
  ]);
});

test('the settings move the store, or switch it off', async () => {
  const folder = new Folder().copyFixture('workmemory/en').write({ 'notes/tax/_topic.md': '---\ntitle: Tax\n---\n' });
  const topicsWith = async (memoryFolder: string | false) =>
    listTopics(await openProject(folder.write({ '.leftoff.json': JSON.stringify({ memoryFolder }) }).root));
  expect(await topicsWith('notes')).toMatchObject([{ title: 'Tax' }]);
  expect(await topicsWith(false)).toEqual([]);
});

test('nothing outside the store is read through a name or a committed link', async () => {
  const outside = new Folder().write({ 'state_private.md': '---\ntitle: Private\n---\n' });
  const shop = repository({ [`${STORE}/prices/state_a.md`]: '' });
  symlinkSync(outside.root, shop.path(`${STORE}/linked`));
  shop.git('add', STORE);
  const project = await openProject(shop.root);
  expect(listTopics(project)[0]).toMatchObject({ fragmentCount: 0, problem: expect.stringContaining('leads outside') });
  expect(() => listFragments(project, '../..')).toThrow('has no topic');
});

test('a link that leads to itself hides no topic', async () => {
  const shop = repository();
  await shop.run('memoryInit', { title: 'Tax' });
  symlinkSync('loop', shop.path('docs/work-memory/loop'));
  expect((await shop.run('memoryTopics')).topics).toMatchObject([{ id: 'tax' }]);
});
