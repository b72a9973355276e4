import { appendFileSync, cpSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { catalog } from '../../../src/core/catalog';
import { invoke } from '../../../src/core/invoke';
import { FIXTURES, Folder, repository } from '../../support/repository';
import { COUPONS, changesIn, memory, STORE, sampleStore } from './support';

const TOPIC = { topic: 'coupons' };
const CENTS = 'coupons/decision_cents.md';

function storeRepository(folder: Folder): Folder {
  cpSync(`${FIXTURES}/workmemory/en/${STORE}`, folder.root, { recursive: true });
  folder.git('init');
  return folder.commitAll();
}

/** Each gives the project, and the repository that owns its store. */
const LAYOUTS = {
  'the project'() {
    const shop = sampleStore();
    return { shop, owner: shop, prefix: `${STORE}/` };
  },
  'a nested repository'() {
    const shop = repository({ '.gitignore': 'AgentCommands/\n' });
    return { shop, owner: storeRepository(new Folder(shop.path(STORE))), prefix: '' };
  },
  'a submodule'() {
    const shop = repository();
    shop.git('-c', 'protocol.file.allow=always', 'submodule', 'add', storeRepository(new Folder()).root, STORE);
    shop.commit('Add the store');
    return { shop, owner: new Folder(shop.path(STORE)), prefix: '' };
  },
};

describe.each(Object.keys(LAYOUTS))('a store in %s', (layout) => {
  test("is deleted with its owner's commit, and read and restored from that", async () => {
    const { shop, owner, prefix } = LAYOUTS[layout]();
    const commit = owner.commit('Add a picture', { [`${prefix}coupons/art/圖 1.png`]: Buffer.from([0x89, 0xff, 10]) });
    const before = new Folder(shop.path(COUPONS)).contents();
    expect(memory(shop, 'delete --topic coupons --by ana --confirm').status).toBe(0);
    expect(shop.has(COUPONS)).toBe(false);
    expect(shop.read(`${STORE}/_tombstones.md`)).toMatch(
      new RegExp(
        `\`\\n- \`coupons\` 「Coupons at checkout」 — 刪於 \\S+Z by ana；8 個檔的內容在 commit \`${commit}\`\\n$`,
      ),
    );
    owner.commitAll();
    const { topic, fragments } = await shop.run('memoryRead', { ...TOPIC, all: true });
    expect([topic.status, fragments.length]).toEqual(['deleted', 5]);
    await shop.run('memoryArchive', { ...TOPIC, undo: true });
    expect(new Folder(shop.path(COUPONS)).contents()).toEqual(before);
    expect((await shop.run('memoryTopics')).deleted).toMatchObject([{ topic: 'old-banner' }]);
  });

  test('is guarded against a change that is not committed', () => {
    const { shop } = LAYOUTS[layout]();
    appendFileSync(shop.path(`${STORE}/${CENTS}`), 'More.\n');
    for (const line of ['archive --topic coupons', 'delete --topic coupons', 'delete --topic coupons --confirm']) {
      expect(memory(shop, line)).toMatchObject({ status: 3, stderr: expect.stringContaining(CENTS) });
    }
  });
});

test.each([
  ['an untracked file', /Untracked.*new\.md/, (shop) => shop.write({ [`${COUPONS}/new.md`]: '' })],
  ['an ignored file', /Ignored.*a\.log/, (shop) => shop.write({ [`${COUPONS}/a.log`]: '', '.gitignore': '*.log' })],
  ['a staged file', /Changed.*new\.md/, (shop) => shop.write({ [`${COUPONS}/new.md`]: '' }).git('add', '.')],
  [
    'a change that git overlooks',
    /does not hold.*decision_cents/,
    (shop) =>
      shop.git('update-index', '--assume-unchanged', `${STORE}/${CENTS}`) || shop.write({ [`${STORE}/${CENTS}`]: '' }),
  ],
  ['a repository inside it', /Untracked.*\.git/, (shop) => new Folder(shop.path(COUPONS)).git('init')],
  ['no repository', /cannot tell/, (shop) => rmSync(shop.path('.git'), { recursive: true })],
])('a topic with %s is not deleted', async (_case, cause, spoil) => {
  const shop = sampleStore();
  spoil(shop);
  const before = shop.contents();
  await expect(shop.run('memoryDelete', { ...TOPIC, confirm: true })).rejects.toMatchObject({
    kind: 'refused',
    message: expect.stringMatching(cause),
  });
  expect(shop.contents()).toEqual(before);
});

test('a given commit must hold the topic', async () => {
  const shop = sampleStore();
  const holding = shop.git('rev-parse', 'HEAD');
  shop.commit('Go on');
  const remove = (commit) => shop.run('memoryDelete', { ...TOPIC, commit, yes: true });
  await expect(remove('HEAD~2')).rejects.toMatchObject({ kind: 'refused' });
  await expect(remove('--all')).rejects.toMatchObject({ kind: 'bad-input' });
  expect(await remove(holding.slice(0, 8))).toMatchObject({ commit: holding, deleted: true });
});

test('converted line ends count as committed', async () => {
  const shop = repository({ '.gitattributes': '* text=auto\n' }).copyFixture('workmemory/zh-TW-crlf');
  expect(await shop.commitAll().run('memoryArchive', { topic: 'store-pickup' })).toMatchObject({ status: 'archived' });
});

test('archiving changes only the card, warns of open tasks, and is undone byte for byte', async () => {
  const shop = sampleStore();
  expect(memory(shop, 'archive --topic coupons')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('TASK-0008'),
  });
  expect(changesIn(shop)).toEqual(['M coupons/_topic.md']);
  expect(shop.read(`${COUPONS}/_topic.md`)).toContain(`Z\narchived_commit: ${shop.git('rev-parse', 'HEAD')}\n---`);
  await shop.run('memoryArchive', { ...TOPIC, undo: true });
  expect(changesIn(shop)).toEqual([]);
});

test('an archived topic whose fragments are gone is read and restored from its commit', async () => {
  const shop = sampleStore();
  await shop.run('memoryArchive', { topic: 'coupons' });
  shop.git('rm', '--', `${COUPONS}/[dps]*`);
  expect(await shop.run('memoryRead', TOPIC)).toMatchObject({
    topic: { status: 'archived' },
    fragments: { length: 4 },
  });
  await shop.run('memoryArchive', { ...TOPIC, undo: true });
  shop.git('add', '--all');
  expect(changesIn(shop)).toEqual([]);
});

test('a tombstone whose commit is not here says so', () => {
  const { status, stderr } = memory(sampleStore(), 'read --topic old-banner');
  expect([status, stderr]).toEqual([2, expect.stringMatching(/was deleted.*1d2e3f4a/)]);
});

test('the editor is asked to confirm, where the command line has a dry run', async () => {
  const shop = sampleStore();
  const asking = invoke(catalog.memoryDelete, TOPIC, { folder: shop.root, surface: 'editor' });
  await expect(asking).rejects.toMatchObject({ preview: expect.stringContaining(COUPONS) });
  expect(await shop.run('memoryDelete', TOPIC)).toMatchObject({ deleted: false });
});

test("a file manager's own files, ignored or not, hold nothing up", async () => {
  const shop = sampleStore();
  shop.write({ '.gitignore': '.DS_Store', [`${COUPONS}/.DS_Store`]: 'x', [`${COUPONS}/Thumbs.db`]: 'x' });
  expect((await shop.run('memoryArchive', TOPIC)).status).toBe('archived');
  shop.git('commit', '-am', 'Archive');
  await shop.run('memoryDelete', { ...TOPIC, confirm: true });
  expect(shop.has(COUPONS)).toBe(false);
});

test('a superseded fragment can be put back as it was', async () => {
  const shop = sampleStore();
  const [cents, before] = [{ ...TOPIC, id: 'decision_cents' }, shop.read(`${STORE}/${CENTS}`)];
  await expect(shop.run('memorySupersede', { ...cents, undo: true })).rejects.toThrow('is not superseded');
  await shop.run('memorySupersede', cents);
  expect(shop.read(`${STORE}/${CENTS}`)).toContain('status: superseded');
  await shop.run('memorySupersede', { ...cents, undo: true });
  expect(shop.read(`${STORE}/${CENTS}`)).toBe(before);
});
