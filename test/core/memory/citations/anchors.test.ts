import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findCitedLines, placeOfCitation } from '../../../../src/core/memory/citations/cited-lines';
import { Agent, connected, contextOf } from '../../../hook/support';
import { CODE, card, fragment, STORE } from '../../../support/memory';
import { repository } from '../../../support/repository';

const [CART, BASKET] = ['src/cart.ts', 'src/basket.ts'];
const ZONE = `${STORE}/coupons/pitfall_zone.md`;
const imports = (amount) => Array.from({ length: amount }, (_, index) => `import 'm${index}';\n`).join('');
const pitfall = (docs) => ({ topic: 'coupons', type: 'pitfall', id: 'zone', title: 'Zone', body: 'Mind', docs });

async function lensesIn(shop, path) {
  const found = await findCitedLines((await shop.context()).project, path, shop.read(path));
  return found.map(({ line, endLine }) => `${line}-${endLine}`);
}

/** A clone, with no cache, of a project whose cited lines moved from 10 to 17 before anything was committed. */
async function movedBeforeCommit() {
  const shop = repository({ [CART]: CODE, ...card('coupons') });
  await shop.run('memoryAdd', pitfall(`${CART}:10-12`));
  return shop
    .write({ [CART]: imports(7) + CODE })
    .commitAll()
    .clone();
}

/** The same for a fragment without an anchor, whose lines moved in a later commit. */
async function movedAfterCommit() {
  const files = fragment('coupons/pitfall_zone', { title: 'Zone', related_docs: [`${CART}:10-12`] });
  const shop = repository({ [CART]: CODE, ...card('coupons'), ...files });
  shop.commit('Import', { [CART]: imports(7) + CODE });
  return shop.clone();
}

describe.each([
  ['with an anchor', movedBeforeCommit],
  ['without an anchor', movedAfterCommit],
])('a pitfall %s', (_name, checkout) => {
  test('has the same lines for the lens, a reader, the brief and an agent', async () => {
    const shop = await checkout();
    expect(await lensesIn(shop, CART)).toEqual(['17-19']);
    const { fragments, excerpts } = await shop.run('memoryRead', { topic: 'coupons' });
    expect(fragments).toMatchObject([{ relatedDocs: [`${CART}:17-19`] }]);
    expect(excerpts).toMatchObject([{ line: 17, text: expect.stringMatching(/^const value10 /) }]);
    await shop.run('start', { goal: 'Coupons', topic: 'coupons' });
    expect((await shop.run('show')).topic.pitfalls).toMatchObject([{ relatedDocs: [`${CART}:17-19`] }]);
    expect(await shop.brief()).toContain(`Zone (${CART}:17-19)`);
    shop.write({ [CART]: imports(9) + CODE });
    expect(await shop.brief()).toContain(`Zone (${CART}:19-21)`);
    const agent = new Agent(connected(undefined, shop));
    const told = agent.send('PreToolUse', agent.call('Edit', { file_path: shop.path(CART) }));
    expect(contextOf(told)).toContain(`${CART}:19-21: Zone`);
  });

  test('shows no other code once its lines are gone', async () => {
    const shop = (await checkout()).write({ [CART]: imports(40) });
    expect(await shop.run('memoryRead', { topic: 'coupons' })).toMatchObject({
      fragments: [{ relatedDocs: [`${CART} (the cited lines are gone)`] }],
      excerpts: [],
    });
    expect(await placeOfCitation((await shop.context()).project, ZONE, `${CART}:10-12`)).toEqual({ path: CART });
  });

  test('follows a rename with its fix', async () => {
    const shop = await checkout();
    shop.git('mv', CART, BASKET);
    const [{ fix }] = await shop.findings('memory-broken-reference');
    await shop.run(fix.operation, fix.input);
    expect(shop.read(ZONE)).toContain(`related_docs: [${BASKET}:17-19]\nanchors: [v1 17-19 `);
    expect(await shop.findings('memory-broken-reference')).toEqual([]);
    shop.write({ [BASKET]: imports(8) + CODE }).commitAll();
    expect(await lensesIn(shop.clone(), BASKET)).toEqual(['18-20']);
  });

  test('keeps its lines when its path is mended by hand', async () => {
    const shop = await checkout();
    shop.git('mv', CART, BASKET);
    shop.write({ [ZONE]: shop.read(ZONE).replace(CART, BASKET) });
    expect(await lensesIn(shop, BASKET)).toEqual(['17-19']);
    expect(await lensesIn(shop.commitAll().clone(), BASKET)).toEqual(['17-19']);
  });

  test('hands its lines to its successor', async () => {
    const shop = await checkout();
    await shop.run('memorySupersede', { topic: 'coupons', id: 'zone', newTitle: 'UTC', newBody: 'Mind' });
    rmSync(shop.path(ZONE));
    shop.write({ [CART]: imports(1) + CODE }).commitAll();
    expect(await lensesIn(shop.clone(), CART)).toEqual(['11-13']);
  });
});

test('lines that a person cites anew are taken as they are', async () => {
  const shop = await movedBeforeCommit();
  shop.write({ [ZONE]: shop.read(ZONE).replace(`${CART}:10-12`, `${CART}:30`) });
  expect(await lensesIn(shop, CART)).toEqual(['30-30']);
});

test('two files that are cited at the same line each keep their own anchor', async () => {
  const other = CODE.replaceAll('price', 'fee');
  const shop = repository({ [CART]: CODE, 'src/till.ts': other, ...card('coupons') });
  await shop.run('memoryAdd', pitfall(`${CART}:10, src/till.ts:10`));
  shop.write({ [CART]: imports(1) + CODE, 'src/desk.ts': imports(2) + other });
  shop.write({ [ZONE]: shop.read(ZONE).replace('till.ts', 'desk.ts') });
  expect([await lensesIn(shop, CART), await lensesIn(shop, 'src/desk.ts')]).toEqual([['11-11'], ['12-12']]);
});

test("a topic's key document follows a rename too", async () => {
  const shop = repository({ [CART]: CODE, ...card('coupons', { key_docs: [CART] }) });
  shop.git('mv', CART, BASKET);
  const [{ fix }] = await shop.findings('memory-broken-reference');
  expect(await shop.run(fix.operation, fix.input)).toMatchObject({ moves: [{ from: CART, to: BASKET }] });
  expect(shop.read(`${STORE}/coupons/_topic.md`)).toContain(`key_docs: [${BASKET}]`);
});

test('no hash of a file of secrets is committed', async () => {
  const shop = repository(card('coupons')).write({ '.env': 'PIN=1234\n' });
  await shop.run('memoryAdd', pitfall('.env:1'));
  await shop.run('memoryRelink', { topic: 'coupons' });
  expect(shop.read(ZONE)).not.toContain('anchors');
});

test('an anchor of version 1 leads to its lines', async () => {
  const shop = repository({ [CART]: imports(3) + CODE }).copyFixture('anchors-1');
  expect(await lensesIn(shop, CART)).toEqual(['13-15']);
});
