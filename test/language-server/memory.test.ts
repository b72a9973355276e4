import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CODE, card, fragment, STORE } from '../support/memory';
import { Folder, repository } from '../support/repository';
import { connect, runCommand } from './client';

const ZONE = `${STORE}/coupons/pitfall_zone.md`;
const zone = (header) => fragment('coupons/pitfall_zone', header)[ZONE];
const FILES = {
  'src/cart.ts': CODE,
  ...card('coupons'),
  ...fragment('coupons/decision_cents', { title: 'Store cents' }),
};

async function opened(text, shop = repository(FILES)) {
  const client = await connect(shop.write({ [ZONE]: zone({}) }));
  await client.open(ZONE, text);
  return client;
}

test('links what the header refers to, in brackets or bullets', async () => {
  const client = await opened(
    zone({ links: ['decision_cents', 'coupons', 'gone/x'], related_docs: '\n  - repo:src/cart.ts:3-4' }).replaceAll(
      '\n',
      '\r\n',
    ),
  );
  expect(await client.links(ZONE)).toEqual([
    ['decision_cents', client.uri(`${STORE}/coupons/decision_cents.md`)],
    ['coupons', client.uri(`${STORE}/coupons/_topic.md`)],
    ['repo:src/cart.ts:3-4', `${client.uri('src/cart.ts')}#L3-L4`],
  ]);
});

test('underlines just the broken entries and unknown words of an unsaved text', async () => {
  const client = await opened(
    zone({ links: ['coupons/decision_cents', 'gone/x'], related_docs: ['src/cart.ts', 'src/lost.ts:2'] }),
  );
  const underlined = async () => (await client.diagnostics()).map(({ range }) => client.textAt(range, ZONE));
  expect(await underlined()).toEqual(['src/lost.ts:2', 'gone/x']);
  await client.open(ZONE, zone({ status: 'activ' }));
  expect(await underlined()).toEqual(['status: activ']);
});

test.each([
  ['links: [a/b, cou', 'coupons/decision_cents', 'links: [a/b, coupons/decision_cents'],
  ['related_docs: [src/c', 'src/cart.ts', 'related_docs: [src/cart.ts'],
  ['type: ', 'pitfall', 'type: pitfall'],
  ['rel', 'related_docs', 'related_docs: '],
])('completes %j', async (typed, label, result) => {
  const client = await opened(`---\ntitle: Zone\n${typed}\n---\n\nMind this.\n`);
  const { textEdit } = (await client.completions(ZONE, 2, typed.length)).find((item) => item.label === label);
  expect('range' in textEdit && typed.slice(0, textEdit.range.start.character) + textEdit.newText).toBe(result);
  expect(await client.completions(ZONE, 5, 0)).toEqual([]);
});

test('completes paths beside a link that loops', async () => {
  const shop = repository(FILES);
  symlinkSync('loop', shop.path('src/loop'));
  const typed = 'related_docs: [src/';
  const client = await opened(`---\ntitle: Zone\n${typed}\n---\n`, shop);
  expect((await client.completions(ZONE, 2, typed.length)).map(({ label }) => label)).toContain('src/cart.ts');
});

test("a store that is a repository of its own cites the project's files, and its lenses work", async () => {
  const shop = repository().write(FILES);
  new Folder(shop.path(STORE)).git('init');
  const client = await opened(zone({ related_docs: ['src/cart.ts'] }), shop);
  expect(await client.diagnostics()).toEqual([]);
  await runCommand(shop, (await client.lenses(ZONE))[0]);
  expect(shop.read(ZONE)).toContain('status: superseded');
});

test("leaves alone a file that only has a fragment's name", async () => {
  const client = await connect(repository());
  await client.open('docs/state_machine.md', zone({ related_docs: ['src/cart.ts'] }));
  expect([await client.lenses('docs/state_machine.md'), await client.links('docs/state_machine.md')]).toEqual([[], []]);
});

test('in a large store, completes the fragments that hold what is typed', async () => {
  const shop = repository(FILES);
  for (let at = 0; at < 520; at++) shop.write(fragment(`bulk/state_${at}`));
  const labels = async (typed) => {
    const client = await opened(`---\ntitle: Zone\n${typed}\n---\n`, shop);
    return (await client.completions(ZONE, 2, typed.length)).map(({ label }) => label);
  };
  expect(await labels('links: [')).toHaveLength(500);
  expect(await labels('links: [store C')).toEqual(['coupons/decision_cents']);
});

test('links a citation to where its lines are now, and offers to follow a rename', async () => {
  const text = zone({ related_docs: ['src/cart.ts:3'] });
  const shop = repository({ ...FILES, [ZONE]: text });
  shop.git('mv', 'src/cart.ts', 'src/basket.ts');
  await shop.write({ 'src/basket.ts': `// One more\n${CODE}` }).findings();
  const client = await connect(shop);
  await client.open(ZONE, text);
  expect(await client.links(ZONE)).toEqual([['src/cart.ts:3', `${client.uri('src/basket.ts')}#L4-L4`]]);
  const [{ range }] = await client.diagnostics();
  const [fix] = await client.ask('codeAction', ZONE, { range, context: { diagnostics: [] } });
  await runCommand(shop, fix);
  expect(shop.read(ZONE)).toContain('related_docs: [src/basket.ts:4]');
});
