import { expect, test } from 'vitest';
import { readPage } from '../../src/extension/background/page';
import { Drawing } from '../../src/extension/resume/page/drawing';
import { pageBody } from '../../src/extension/resume/page/layout';
import { repository } from '../support/repository';

async function pageOf(shop) {
  const drawing = new Drawing();
  const body = pageBody(drawing, { ...(await readPage(await shop.context())), steps: [], ticked: [] });
  const actOf = (title) => drawing.acts.get(new RegExp(`data-key="([^"]+)">${title}<`).exec(body)?.[1]);
  return { body, actOf };
}

test('stored text becomes no tag, image or link', async () => {
  const text = '<script>1</script> ![a](https://example.com/a.png) [b](command:x) `<img src=x>` 2 **3** 4';
  const shop = repository();
  await shop.run('start', { goal: text });
  await shop.run('decide', { text, why: text });
  await shop.run('addStep', { text });
  shop.write({ 'src/cart.ts': text });
  const { body } = await pageOf(shop);
  expect(body).not.toMatch(/<(script|img|a)\b/);
  expect(body).toContain('![a](https://example.com/a.png) [b](command:x) <code>&#60;img src=x&#62;</code> 2 **3** 4');
});

test('an entry keeps its emphasis, has its why on a line of its own, and shows no id', async () => {
  const shop = repository();
  await shop.run('addRisk', { text: 'The till is away', blocker: true });
  const { id } = await shop.run('decide', { text: 'Round down', why: 'The till does' });
  const { body } = await pageOf(shop);
  expect(body).toContain('<span class="label urgent">Blocker</span> <span class="text">The till is away</span>');
  expect(body).toContain('<span class="text">Round down</span><small>why: The till does</small>');
  expect(body).not.toContain(id);
});

test('the line that is meant for an agent is left out', async () => {
  const shop = repository();
  expect(await shop.brief()).toContain('saved background');
  expect((await pageOf(shop)).body).not.toContain('saved background');
});

test('a command of Leftoff is a button that runs it', async () => {
  const shop = repository();
  const { id } = await shop.run('start', { goal: 'Accept coupons' });
  await shop.run('start', { goal: 'Ship abroad' });
  expect((await pageOf(shop)).actOf('Switch Task')).toEqual({ command: 'switchTask', input: { id } });
});
