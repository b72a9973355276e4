import { expect, test } from 'vitest';
import { briefPage } from '../../src/extension/resume/brief-page';
import { repository } from '../support/repository';

const bodyOf = async (shop) =>
  /<body>(.*)<\/body>/s.exec(briefPage(await shop.run('resume', { peek: true }), shop.root))[1];

test('stored text becomes no tag, image or link', async () => {
  const text = '<script>1</script> ![a](https://example.com/a.png) [b](command:x) `<img src=x>` 2 **3** 4';
  const shop = repository();
  await shop.run('start', { goal: text });
  await shop.run('decide', { text, why: text });
  const body = await bodyOf(shop);
  expect(new Set(body.match(/(?<=<)[^/>]+/g))).toEqual(new Set(['h1', 'h2', 'p', 'ul', 'li', 'small', 'code']));
  expect(body).toContain('![a](https://example.com/a.png) [b](command:x) <code>&#60;img src=x&#62;</code> 2 **3** 4');
});

test("an entry keeps the brief's own emphasis, has its why on a line of its own, and loses its id", async () => {
  const shop = repository();
  await shop.run('addRisk', { text: 'The till is away', blocker: true });
  await shop.run('decide', { text: 'Round down', why: 'The till does' });
  const body = await bodyOf(shop);
  expect(body).toContain('<li><strong>Blocker</strong>: The till is away</li>');
  expect(body).toContain('<li>Round down<small>why: The till does</small></li>');
});

test('the line that is meant for an agent is left out', async () => {
  const shop = repository();
  expect(await shop.brief()).toContain('saved background');
  expect(await bodyOf(shop)).not.toContain('saved background');
});

test('a command of Leftoff is a link that runs it in this project', async () => {
  const shop = repository();
  const { id } = await shop.run('start', { goal: 'Accept coupons' });
  await shop.run('start', { goal: 'Ship abroad' });
  const [, request] = /href="command:leftoff.applyFix\?([^"]+)">Switch Task</.exec(await bodyOf(shop));
  expect(JSON.parse(decodeURIComponent(request))).toMatchObject([
    { root: shop.root, input: { fixes: [{ operation: 'switchTask', input: { id } }] } },
  ]);
});
