import { renameSync, rmSync } from 'node:fs';
import { normalize } from 'node:path';
import { expect, it } from 'vitest';
import { citationsInText } from '../../../src/core/task/citations';
import { repository, STATE } from '../../support/repository';

const code = (name) =>
  Array.from({ length: 30 }, (_, line) => `export const ${name}${line + 1} = "${name}";\n`).join('');
const CART = `${code('price')}export function applyCoupon() {}\n`;

async function decided(input) {
  const shop = repository({ 'src/cart.ts': CART });
  await shop.run('start', { goal: 'Coupons' });
  await shop.run('decide', { text: 'Use cents', why: 'Floats drift', ...input });
  return shop;
}

const stale = async (shop) =>
  (await shop.findings('stale-reference')).map(({ message }) => message.replace(/.* cites /, ''));

it.each([{ file: ['src/cart.ts'] }, { text: 'Keep src/cart.ts pure.' }, { why: '見`src/cart.ts`' }])(
  'flags a deleted file: %j',
  async (input) => {
    const shop = await decided(input);
    expect(await stale(shop)).toEqual([]);
    rmSync(shop.path('src/cart.ts'));
    expect(await shop.findings('stale-reference')).toMatchObject([
      { severity: 'warning', path: STATE, evidence: ['src/cart.ts'] },
    ]);
  },
);

it.each([
  ['committed', (shop) => [shop.git('mv', 'src/cart.ts', 'src/basket.ts'), shop.commit('Rename')]],
  ['staged', (shop) => shop.git('mv', 'src/cart.ts', 'src/basket.ts')],
  [
    'unstaged and edited',
    (shop) => [
      renameSync(shop.path('src/cart.ts'), shop.path('src/basket.ts')),
      shop.write({ 'src/basket.ts': `${CART}more\n` }),
    ],
  ],
])('follows a rename that is %s', async (_state, rename) => {
  const shop = await decided({ text: 'Keep src/cart.ts pure', file: ['src/cart.ts:3'] });
  rename(shop);
  for (const { fix } of await shop.findings('stale-reference')) await shop.run(fix.operation, fix.input);
  expect((await shop.task()).decisions).toMatchObject([
    { text: 'Keep src/basket.ts pure', files: ['src/basket.ts:3'] },
  ]);
  expect(await stale(shop)).toEqual([]);
});

it('follows a line that moved, and flags one that is gone', async () => {
  const shop = await decided({ file: ['src/cart.ts:20-21'] });
  shop.write({ 'src/cart.ts': `// one\n// two\n${CART}` });
  expect(await shop.findings('stale-reference')).toMatchObject([
    { severity: 'info', fix: { input: { to: 'src/cart.ts:22-23' } } },
  ]);
  shop.write({ 'src/cart.ts': CART.replace(/.*price2[01] .*\n/g, '') });
  expect(await stale(shop)).toEqual(['src/cart.ts:20-21, which no longer holds that code.']);
  shop.write({ 'src/cart.ts': 'short\n' });
  expect(await stale(shop)).toEqual(['src/cart.ts:20-21, which is past the end of the file.']);
});

it('flags a rewrite, but not an edit, an addition or reformatting', async () => {
  const shop = await decided({ file: ['src/cart.ts'] });
  shop.write({
    'src/cart.ts': (CART + code('tax')).replace('price3 ', 'cost ').replaceAll('"', "'").replaceAll(';\n', '\r\n'),
  });
  expect(await stale(shop)).toEqual([]);
  shop.write({ 'src/cart.ts': code('other') });
  expect(await stale(shop)).toEqual(['src/cart.ts, which has changed much since.']);
});

it('measures from what the file held when the fact was recorded, not from its commit', async () => {
  const shop = repository({ 'src/cart.ts': CART }).write({ 'src/cart.ts': code('other') });
  await shop.run('decide', { text: 'Use cents', why: 'Floats drift', file: ['src/cart.ts'] });
  shop.commit('Rewrite', { 'src/cart.ts': `${code('other')}more\n` });
  expect(await stale(shop)).toEqual([]);
});

it('flags a name that left its file or the code, but not one that moved or never was', async () => {
  const shop = await decided({ text: 'Round in `applyCoupon`', file: ['src/cart.ts'] });
  await shop.run('addInsight', { text: 'applyCoupon() runs before futureThing on macOS' });
  shop.commit('Move it', { 'src/cart.ts': code('price'), 'src/coupon.ts': 'function applyCoupon() {}\n' });
  expect(await stale(shop)).toEqual(['applyCoupon, which is no longer in src/cart.ts.']);
  shop.write({ 'src/coupon.ts': 'function redeem() {}\n' });
  expect(await stale(shop)).toContain('applyCoupon, which is gone from the code.');
  expect(await stale(shop)).toHaveLength(2);
});

it('flags a commit that no branch holds, but no other hex word', async () => {
  const shop = await decided({});
  const id = shop.commit('Try it').slice(0, 7);
  await shop.run('addInsight', { text: `${id} broke it; order 12345678 and colour #deadbeef show it` });
  expect(await stale(shop)).toEqual([]);
  shop.git('commit', '--amend', '--allow-empty', '-m', 'Tried');
  await shop.run('addInsight', { text: 'See commit abc1234' });
  expect(await stale(shop)).toEqual([
    `commit ${id}, which is gone from every branch.`,
    'commit abc1234, which is not in this repository.',
  ]);
});

it('leaves alone files yet to be written, ticked steps and superseded decisions', async () => {
  const shop = await decided({ file: ['src/cart.ts'] });
  await shop.run('decide', { text: 'Drop the cart', why: 'Unused', supersedes: (await shop.task()).decisions[0].id });
  await shop.run('addStep', { text: 'Write src/new.ts' });
  await shop.run('tickStep', await shop.run('addStep', { text: 'Delete it', file: ['src/cart.ts'] }));
  rmSync(shop.path('src/cart.ts'));
  expect(await stale(shop)).toEqual([]);
});

it('asks git about a hand-written citation', async () => {
  const shop = repository({ 'src/cart.ts': CART, 'src/old.ts': 'old' });
  shop.git('mv', 'src/cart.ts', 'src/basket.ts');
  shop.git('rm', 'src/old.ts');
  shop.commit('Tidy');
  shop.write({ [STATE]: '## Goal\nShip\n## Insights\n- See src/cart.ts, src/old.ts and src/never.ts\n' });
  expect(await stale(shop)).toEqual(['src/cart.ts, which was renamed to src/basket.ts.', 'src/old.ts, which is gone.']);
});

it('tells paths from other words', () => {
  const text =
    'In src/a.ts:3, `my docs/b c.md`, 看src/門市.ts吧 and README.md. Not and/or, Node.js, user.name, e.g. 1.5/2.x or https://x.com/a.ts';
  expect(citationsInText(text).map(({ citation }) => citation)).toEqual(['src/a.ts:3', 'src/門市.ts', 'README.md']);
});

it('follows a path that is written with backslashes', async () => {
  const shop = await decided({ text: 'Keep src\\cart.ts:2 pure, unlike D:\\old\\till.ts' });
  shop.git('mv', 'src/cart.ts', 'src/basket.ts');
  const [{ fix, evidence }] = await shop.findings('stale-reference');
  expect(evidence).toEqual(['src/cart.ts', 'src/basket.ts']);
  await shop.run('relink', { ...fix.input, from: normalize(fix.input.from) });
  expect(shop.read()).toContain('Keep src/basket.ts:2 pure, unlike D:\\old\\till.ts');
});

const follow = async (shop, words) => {
  const { fix } = (await shop.findings('stale-reference')).find(({ message }) => message.includes(words));
  await shop.run(fix.operation, fix.input);
};

async function citingThree(isHandWritten = false) {
  const shop = repository({ 'src/cart.ts': CART, 'src/till.ts': code('till'), 'src/tax.ts': code('tax') });
  const file = ['src/cart.ts:20-21', 'src/till.ts', 'src/tax.ts:5'];
  if (isHandWritten)
    shop.write({ [STATE]: `## Goal\nShip\n## Decisions\n- Use cents\n  - Files: ${file.join(', ')}\n` });
  else await shop.run('decide', { text: 'Use cents', why: 'Floats drift', file });
  shop.git('mv', 'src/cart.ts', 'src/basket.ts');
  shop.git('rm', 'src/till.ts');
  shop.commit('Move on', { 'src/basket.ts': `// one\n// two\n${CART}`, 'src/tax.ts': `// one\n${code('tax')}` });
  return shop;
}

it("follows a rename to the line of today, and goes on reporting the item's other files", async () => {
  const shop = await citingThree();
  await follow(shop, 'renamed');
  expect((await shop.task()).decisions[0].files[0]).toBe('src/basket.ts:22-23');
  expect(await stale(shop)).toEqual(['src/till.ts, which is gone.', 'src/tax.ts:5, which moved to line 6.']);
  await follow(shop, 'moved to');
  expect(await stale(shop)).toEqual(['src/till.ts, which is gone.']);
  shop.git('mv', 'src/basket.ts', 'src/bag.ts');
  shop.commit('Rename again');
  await follow(shop, 'renamed');
  expect((await shop.task()).decisions[0].files).toEqual(['src/bag.ts:22-23', 'src/till.ts', 'src/tax.ts:6']);
});

it('shifts the line of a path that is relinked by hand, and takes a new line as it is typed', async () => {
  const shop = await citingThree();
  const [{ id }] = (await shop.task()).decisions;
  await shop.run('relink', { id, from: 'src/cart.ts:20-21', to: 'src/basket.ts:20-21' });
  await shop.run('relink', { id, from: 'src/tax.ts:5', to: 'src/tax.ts:9' });
  expect((await shop.task()).decisions[0].files).toEqual(['src/basket.ts:22-23', 'src/till.ts', 'src/tax.ts:9']);
  expect(await stale(shop)).toEqual(['src/till.ts, which is gone.']);
});

it('goes on reporting the other files of a hand-written item', async () => {
  const shop = await citingThree(true);
  await follow(shop, 'renamed');
  expect(await stale(shop)).toEqual(['src/till.ts, which is gone.']);
});

it('hides no lost file or moved line when the item is reworded', async () => {
  const shop = await citingThree();
  const before = await stale(shop);
  await shop.run('edit', { id: (await shop.task()).decisions[0].id, text: 'Use whole cents' });
  expect(before).toHaveLength(3);
  expect(await stale(shop)).toEqual(before);
});

it('reports code that changed in a file that was renamed, once the rename is followed', async () => {
  const shop = await decided({ file: ['src/cart.ts:20-21'] });
  shop.git('mv', 'src/cart.ts', 'src/basket.ts');
  shop.write({ 'src/basket.ts': CART.replace(/.*price2[01] .*\n/g, '') });
  await follow(shop, 'renamed');
  expect(await stale(shop)).toEqual(['src/basket.ts:20-21, which no longer holds that code.']);
});

it('shows a dismissed finding again when its item was reworded and goes stale anew', async () => {
  const shop = await decided({ file: ['src/cart.ts'] });
  shop.write({ 'src/cart.ts': code('fee') });
  const [{ key, item }] = await shop.findings('stale-reference');
  await shop.run('dismiss', { key });
  await shop.run('edit', { id: item, text: 'Use whole cents' });
  expect(await stale(shop)).toEqual([]);
  shop.write({ 'src/cart.ts': code('tax') });
  expect(await stale(shop)).toEqual(['src/cart.ts, which has changed much since.']);
});

it('shows a dismissed stale claim again when it was verified and goes stale anew', async () => {
  const shop = repository();
  const { id } = await shop.run('addClaim', { text: 'The cart adds up', file: ['src/cart.ts'] });
  for (const total of [1, 2]) {
    await shop.run('verifyClaim', { id, yes: true });
    shop.write({ 'src/cart.ts': `export const total = ${total};\n` });
    const findings = await shop.findings('unverified-claim');
    expect(findings).toMatchObject([{ severity: 'warning' }]);
    await shop.run('dismiss', { key: findings[0].key });
    expect(await shop.findings('unverified-claim')).toEqual([]);
  }
});
