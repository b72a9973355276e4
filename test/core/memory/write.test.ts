import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseFragment } from '../../../src/core/memory/entries';
import { withHeader } from '../../../src/core/memory/header';
import { Folder, repository } from '../../support/repository';
import { COUPONS, changesIn, memory, pitfall, STORE, sampleStore } from './support';

const ZH = `${STORE}/store-pickup`;

describe('the samples round-trip', () => {
  test.each([
    ['en', 'coupons'],
    ['zh-TW-crlf', 'store-pickup'],
  ])('reading %s changes no byte', async (name, topic) => {
    const shop = sampleStore(name);
    const before = shop.contents();
    await shop.run('memoryTopics');
    await shop.run('memoryRead', { topic, all: true, withLinks: true });
    await shop.run('memoryTasks', { topic });
    await shop.run('memoryDelete', { topic });
    expect(shop.contents()).toEqual(before);
  });

  test("the original's indexes are rebuilt byte for byte", async () => {
    const shop = sampleStore();
    await shop.run('memoryIndex');
    expect(changesIn(shop)).toEqual([]);
  });

  test('add writes a fragment, its row and the merge rule', async () => {
    const shop = sampleStore();
    const index = shop.read(`${COUPONS}/_index.md`);
    shop.write({ '.git/body.txt': '\uFEFFOne.\r\n\r\n---\r\nTwo.\r\n' });
    const line = 'add --topic coupons --type pitfall --id case --body-file .git/body.txt --by ana --links a/b --title';
    expect(memory(shop, line, 'Codes: any case', '--docs', 'src/cart.ts:1, commit:4be91c7').status).toBe(0);
    expect(changesIn(shop)).toEqual(['M coupons/_index.md', '?? .gitattributes', '?? coupons/pitfall_case.md']);
    expect(shop.read(`${COUPONS}/pitfall_case.md`).replace(/\d{4}-\d\d-\d\d/, 'DATE')).toBe(
      '---\nid: pitfall_case\ntopic: coupons\ntitle: Codes: any case\ntype: pitfall\nstatus: active\ncreated_at: DATE\n' +
        'created_by: ana\nlinks: [a/b]\nrelated_docs: [src/cart.ts:1, commit:4be91c7]\n' +
        'anchors: [v1 1 3e11 one 0 0 0 0 13rw9fh 0 0 0 0]\n---\n\nOne.\n\n---\nTwo.\n',
    );
    expect(shop.read(`${COUPONS}/_index.md`)).toBe(
      index.replace('## pitfall\n', '$&- **pitfall_case** — Codes: any case  ↔ a/b\n'),
    );
  });

  test('a change keeps CRLF and every other line, and a file without a header gets one', async () => {
    const shop = sampleStore('zh-TW-crlf');
    const [old, bare] = [`${ZH}/decision_daily-cache.md`, `${ZH}/knowhow_no-front-matter.md`];
    const before = [shop.read(old), shop.read(bare)];
    await shop.run('memoryLink', { from: 'store-pickup/daily-cache', to: 'store-pickup/knowhow_no-front-matter' });
    expect(shop.read(old)).toBe(before[0].replace('links: []', 'links: [store-pickup/knowhow_no-front-matter]'));
    expect(shop.read(bare)).toMatch(/^---\r\nid: knowhow_no-front-matter\r\n.*title: 手寫筆記\r\n/s);
    expect(shop.read(bare).endsWith(`---\r\n\r\n${before[1]}`)).toBe(true);
    expect(shop.read(`${ZH}/_index.md`)).not.toMatch(/[^\r]\n/);
  });
});

test("the exit codes are the original's, and a refused command changes nothing", () => {
  const shop = sampleStore();
  const codes = {
    'init --topic coupons --title x': 1,
    'init --topic ../out --title x': 2,
    'add --topic nope --type state --id a --title x --body y': 2,
    'add --topic coupons --type note --id a --title x --body y': 2,
    'add --topic coupons --type decision --id Cents --title x --body y': 2,
    'add --topic coupons --type state --id ../a --title x --body y': 2,
    'add --topic coupons --type state --id a --title x': 2,
    'add --topic coupons --type state --id a --title x --body-file nope': 2,
    'read --topic nope': 2,
    'read --topic coupons --types note': 2,
    'supersede --topic coupons --id nope': 2,
    'supersede --topic coupons --id decision_cents --by nope': 2,
    'supersede --topic coupons --id decision_cents --new-id a': 2,
    'link --from coupons/decision_cents --to coupons/nope': 2,
    'link --from decision_cents --to coupons/pointer_map': 2,
    'tasks --topic coupons --add eight': 2,
    'index --topic nope': 2,
    'archive --topic gift-wrap': 0,
    'delete --topic coupons': 0,
  };
  expect(Object.fromEntries(Object.keys(codes).map((line) => [line, memory(shop, line).status]))).toEqual(codes);
  expect(changesIn(shop)).toEqual([]);
});

test('a first topic needs no git, and names come from titles in any script', async () => {
  const folder = new Folder();
  expect(await folder.run('memoryInit', { title: '超商 取貨' })).toMatchObject({ id: '超商-取貨' });
  const add = () => folder.run('memoryAdd', pitfall({ topic: '超商-取貨', title: '門市代號' }));
  expect([(await add()).id, (await add()).id]).toEqual(['pitfall_門市代號', 'pitfall_門市代號-2']);
  expect(folder.read('docs/work-memory/超商-取貨/_index.md')).toMatch(/^# Work memory index/);
});

test('a similar title in any topic warns, also after a hand edit, and is marked if retired', async () => {
  const shop = sampleStore();
  for (let number = 0; number < 30; number++) shop.write({ [`${COUPONS}/state_${number}.md`]: '# Filler' });
  const similarTo = async (title) => (await shop.run('memoryAdd', pitfall({ title }))).similar.map(({ id }) => id);
  expect(await similarTo('The fee is its own line!')).toEqual(['knowhow_fee-line']);
  shop.write({ [`${COUPONS}/state_3.md`]: '# Refunds take a week' });
  expect(await similarTo('refunds take one week')).toEqual(['state_3']);
  const { stdout } = memory(shop, 'add --topic coupons --type state --body x --title', 'Prices as float');
  expect(stdout).toContain('coupons/decision_floats: Prices as floats [superseded]');
});

test('supersede names a successor, or writes one like the old fragment', async () => {
  const shop = sampleStore();
  memory(shop, 'supersede --topic coupons --id state_2026-03-02 --by pointer_map');
  memory(shop, 'supersede --topic coupons --id decision_cents --new-id decimal --new-title Decimals --new-body Yen.');
  const { fragments } = await shop.run('memoryRead', { topic: 'coupons', types: 'decision,state', all: true });
  expect(fragments).toMatchObject([
    { id: 'decision_decimal', createdBy: 'mina', relatedDocs: ['src/cart.ts'], links: [{ status: 'superseded' }] },
    { id: 'decision_cents', status: 'superseded', links: [{}, { link: 'coupons/decision_decimal' }] },
    { id: 'decision_floats' },
    { id: 'state_2026-03-02', status: 'superseded', links: [{ link: 'coupons/pointer_map' }] },
  ]);
});

test('tasks are set, added and removed in any spelling, and their files are only read', async () => {
  const shop = sampleStore();
  const after = (flags) => memory(shop, `tasks --topic coupons ${flags}`) && shop.read(`${COUPONS}/_topic.md`);
  expect(after('-- 15,#5,TASK-0008')).toContain('task_indices: [5, 8, 15]\n---');
  expect(after('--add 17 --remove 5')).toContain('task_indices: [8, 15, 17]\n---');
  expect(after('--set 8,9')).toContain('task_indices: [8, 9]\n---');
  expect((await shop.run('memoryTasks', { topic: 'coupons' })).tasks).toMatchObject([
    { id: 'TASK-0008', status: 'in_progress', isOpen: true, participants: ['mina (dev)'] },
    { id: 'TASK-0009', status: 'missing' },
  ]);
  expect(changesIn(shop)).toEqual(['M coupons/_topic.md']);
});

test("setting the tasks keeps a person's own entry, and tells how to link the others again", () => {
  const shop = sampleStore();
  const card = `${COUPONS}/_topic.md`;
  shop.write({ [card]: '---\ntitle: Coupons\ntask_indices: [5, 8, ask-finance]\n---\n' });
  expect(shop.cli('memory tasks --topic coupons --set 9'.split(' ')).stdout).toContain('--topic coupons --add 5,8');
  expect(shop.read(card)).toContain('task_indices: [9, ask-finance]');
});

test('any title and reference come back, and leave the header whole for the original', () => {
  const text = fc
    .array(fc.constantFrom('-', '---', ',', ':', '[', ']', '#', '&#45;', '&', 'a', '門', ' a'), { minLength: 1 })
    .map((parts) => parts.join('').trim());
  const property = fc.property(text, text, (title, doc) => {
    const file = withHeader({ title, related_docs: [doc], status: 'closed' }, 'Body');
    expect(parseFragment('a/state_b.md', file)).toMatchObject({ title, relatedDocs: [doc], body: 'Body' });
    // The original's header ends at the first three dashes.
    expect(file.split('---')[1]).toContain('status: closed');
  });
  fc.assert(property, { seed: 1 });
});

test('secrets are masked, and a line break in a title adds no key', async () => {
  const shop = sampleStore();
  const token = `ghp_${'a1B2c3'.repeat(6)}`;
  shop.write({ '.git/body.txt': `Use ${token}` });
  const { path } = await shop.run('memoryAdd', pitfall({ title: 'a\nstatus: closed', bodyFile: '.git/body.txt' }));
  expect(parseFragment(path, shop.read(path))).toMatchObject({
    status: 'active',
    body: expect.stringContaining('Use [masked]'),
  });
  expect(JSON.stringify(shop.contents())).not.toContain(token);
});

describe('the index', () => {
  test('merges when two branches both add', async () => {
    const shop = sampleStore();
    for (const branch of ['left', 'right']) {
      shop.git('switch', '--create', branch, 'main');
      await shop.run('memoryAdd', pitfall({ id: branch }));
      shop.commitAll();
    }
    shop.git('merge', 'left', '--no-edit');
    expect(shop.read(`${COUPONS}/_index.md`)).toMatch(/pitfall_right.*\n.*pitfall_left/);
  });

  test('is never needed, even if it cannot be read', async () => {
    const shop = sampleStore().write({ [`${COUPONS}/_index.md`]: Buffer.from([0xff]) });
    await shop.run('memoryAdd', pitfall());
    expect((await shop.run('memoryRead', { topic: 'coupons', types: 'pitfall' })).fragments).toHaveLength(2);
  });

  test('loses no row to writers at once', async () => {
    const shop = sampleStore();
    await Promise.all(Array.from({ length: 8 }, () => shop.run('memoryAdd', pitfall())));
    expect(new Set(shop.read(`${COUPONS}/_index.md`).match(/pitfall_codes\S*/g)).size).toBe(8);
  });

  test('of a large topic is the same after an add as after a rebuild', async () => {
    const shop = repository();
    for (let number = 0; number < 90; number++) {
      const status = number % 2 ? 'active' : 'superseded';
      shop.write({ [`${COUPONS}/pitfall_m${number}.md`]: `---\nstatus: ${status}\n---\n` });
    }
    for (const id of ['first', 'a', 'm15x', 'z']) await shop.run('memoryAdd', pitfall({ id }));
    const index = shop.read(`${COUPONS}/_index.md`);
    await shop.run('memoryIndex');
    expect(shop.read(`${COUPONS}/_index.md`)).toBe(index);
  });
});

test('a cited file is committed as git spells it', async () => {
  const shop = repository({ 'src/Till.ts': 'open\n' });
  // Where the disk ignores letter case, so may the user.
  const typed = shop.has('SRC/till.ts') ? 'SRC\\till.ts' : 'src\\Till.ts';
  await shop.run('memoryInit', { topic: 'till', title: 'Till' });
  const fields = { topic: 'till', type: 'pitfall', id: 'drawer', title: 'It sticks', body: 'Push it.' };
  const { path } = await shop.run('memoryAdd', { ...fields, docs: `${typed}:1, src/, commit:4be91c7` });
  expect(shop.read(path)).toContain('related_docs: [src/Till.ts:1, src/, commit:4be91c7]');
});

test('the index keeps what a person typed into it', async () => {
  const shop = sampleStore();
  const path = `${COUPONS}/_index.md`;
  shop.write({ [path]: shop.read(path).replace('## pitfall\n', '$&Read these first.\n') });
  await shop.run('memoryAdd', pitfall());
  await shop.run('memoryIndex');
  expect(shop.read(path).split('Read these first.')).toHaveLength(2);
});
