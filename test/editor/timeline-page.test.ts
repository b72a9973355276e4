import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, expect, test } from 'vitest';
import { demoJournal } from '../../scripts/demo/journal';
import { createRepository } from '../../scripts/support/repository';
import { browser } from './editor';

const MARKUP = '</script><img src="missing.png"><script>document.title = "ran"</script> $& {0}';
const shop = createRepository('tea-shop');
shop.write(demoJournal(5000, new Date('2026-03-06T16:20:00')));
shop.commit('Open the shop', { 'README.md': '# Tea shop\n' });
shop.leftoff('decide', MARKUP, '--why', 'To see it as text');
shop.leftoff('pause', 'lunch');
shop.leftoff('log', 'timeline', '--all-branches');

const page = await browser.newPage({ locale: 'en-US' });
page.setDefaultTimeout(60_000);
const address = pathToFileURL(join(shop.path, '.git/leftoff/journal', 'timeline.html')).href;
const surprises: string[] = [];
page.on('request', (request) => request.url() === address || surprises.push(request.url()));
page.on('console', (message) => surprises.push(message.text()));
page.on('pageerror', (error) => surprises.push(error.message));

afterEach(() => expect(surprises).toEqual([]));
afterAll(() => page.close());

const entries = page.getByRole('listitem');
const shown = async () => Number(/([\d,]+) of/.exec(await page.getByRole('status').innerText())[1].replace(',', ''));
const focused = () => page.locator(':focus');

test('shows every kind of entry, and stored markup as text', async () => {
  await page.goto(address);
  for (const name of ['Requests 5,000', 'Decisions 4', 'Commits 1', 'Checkpoints 249', 'Pauses 1']) {
    await page.getByRole('button', { name }).waitFor();
  }
  await page.getByText(MARKUP, { exact: true }).waitFor();
  expect(await page.title()).toBe('tea-shop · Timeline');
  expect(await page.content()).not.toContain('Please look at');
});

test('filters by status, branch, agent, words and kind', async () => {
  await page.goto(address);
  const all = await shown();
  await page.getByRole('combobox', { name: 'Status' }).selectOption('Blocked');
  expect(await shown()).toBe(JSON.parse(shop.leftoff('log', 'report', '--all-branches', '--json')).status_blocked);
  await page.getByRole('combobox', { name: 'Branch' }).selectOption('fix/receipts');
  await page.getByRole('combobox', { name: 'Agent' }).selectOption('Codex');
  await page.getByRole('searchbox').fill('COURIER pickup.ts');
  expect(await shown()).toBeGreaterThan(0);
  for (const text of await entries.allTextContents()) expect(text).toMatch(/courier.*Blocked.*fix\/receipts Codex/);
  await page.getByRole('searchbox').fill('(.*');
  await page.getByText('Nothing matches.').waitFor();
  await page.getByRole('button', { name: 'Clear filters' }).click();
  expect(await shown()).toBe(all);
  await page.getByRole('button', { name: 'Pauses' }).click();
  expect(await entries.allTextContents()).toEqual([expect.stringContaining('lunch')]);
});

test('holds few entries at first, and more as one scrolls', async () => {
  await page.goto(address);
  const first = await entries.count();
  expect(first).toBeLessThan(200);
  await entries.last().scrollIntoViewIfNeeded();
  await expect.poll(() => entries.count()).toBeGreaterThan(first);
});

test('works by keyboard alone', async () => {
  await page.goto(address);
  for (const key of ['Tab', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  const amounts = (await focused().getAttribute('aria-label')).split(': ')[1].match(/\d+/g).map(Number);
  expect(await shown()).toBe(amounts.reduce((a, b) => a + b));
  for (const key of ['Enter', '/']) await page.keyboard.press(key);
  await page.keyboard.type('jk');
  expect(await focused().inputValue()).toBe('jk');
  await page.getByRole('searchbox').fill('expiry');
  for (const key of ['Enter', 'j', 'k', 'Enter']) await page.keyboard.press(key);
  await entries.first().getByText('Refuse a coupon after its last day').waitFor();
});

test('follows the colour scheme, and fits a narrow window', async () => {
  await page.setViewportSize({ width: 320, height: 700 });
  await page.goto(address);
  const backgrounds = [];
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    backgrounds.push(await page.evaluate('getComputedStyle(document.body).backgroundColor'));
  }
  expect(backgrounds).toEqual(['rgb(252, 252, 251)', 'rgb(21, 23, 27)']);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(320);
});
