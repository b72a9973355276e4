import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepository } from '../../scripts/support/repository';
import { openEditor } from './editor';

const shop = createRepository('tea-shop');
shop.commit('Open the shop', { 'README.md': '# Shop\n' });
shop.git('switch', '--create', 'feat/pickup');
shop.commit('Add the stores', { 'db/stores.sql': 'create table stores;\n' });
for (const name of ['en', 'zh-TW']) cpSync(`test/fixtures/devlog/${name}`, shop.path, { recursive: true });
const workbench = await openEditor(shop.path);

test('the timeline opens in a tab, and a round opens at its line', async () => {
  await workbench.ready();
  await workbench.openViewContainer();
  await workbench.view('Journal').waitFor();
  await workbench.runCommand('Leftoff: Show Timeline');
  const round = workbench.webview().getByRole('listitem').filter({ hasText: 'The table exists and is committed.' });
  await round.getByRole('button', { name: 'Open devlog.md:5' }).click();
  await workbench.statusBarText('Ln 5, Col 1').waitFor();
  expect(existsSync(join(shop.path, '.git/leftoff/journal/timeline.html'))).toBe(false);
});

test('the timeline filters by request, and comes back with its filter after a reload', async () => {
  await workbench.runCommand('View: Close All Editors');
  await workbench.runCommand('Leftoff: Show Timeline');
  const titles = () => workbench.webview().locator('.entry.round .title').allInnerTexts();
  await workbench.webview().getByRole('searchbox').fill('coupon in the cart');
  await expect.poll(titles).toEqual([expect.stringContaining('coupon in the cart')]);
  await workbench.reload();
  await expect.poll(titles).toEqual([expect.stringContaining('coupon in the cart')]);
});

test('the ship verdict is a page, on which a fix is a click', async () => {
  shop.leftoff('risk', 'add', 'No key for the <b>courier</b>', '--blocker');
  await workbench.runCommand('View: Close All Editors');
  await workbench.runCommand('Leftoff: Check Before Shipping');
  const verdict = workbench.webview();
  await verdict.getByRole('heading', { name: 'Not ready to ship' }).waitFor();
  const blocker = verdict.getByRole('listitem').filter({ hasText: 'No key for the <b>courier</b>' });
  await blocker.getByRole('link', { name: 'Mark it as settled' }).click();
  await expect.poll(() => JSON.parse(shop.leftoff('show', '--json')).task.risks[0].done).toBe(true);
  await verdict.getByRole('link', { name: 'Check again' }).click();
  await blocker.waitFor({ state: 'detached' });
});

test('a stand-up asks since when', async () => {
  await workbench.runCommand('View: Close All Editors');
  await workbench.runCommand('Leftoff: Write Stand-up');
  await workbench.answer('Since when?', '1 March 2026');
  await workbench.webview().getByRole('listitem').filter({ hasText: 'Prefix matching is enough.' }).waitFor();
});

test('only the ticked candidates become rules', async () => {
  await workbench.runCommand('Leftoff: Promote Rules for Agents');
  await workbench.quickInput().getByText('No search server').click();
  await workbench.quickInput().getByRole('button', { name: 'OK' }).click();
  await workbench.activeTab().getByText('CLAUDE.md').waitFor();
  expect(readFileSync(join(shop.path, 'CLAUDE.md'), 'utf8').match(/^- .*/gm)).toEqual([
    '- No search server for 80 products.',
  ]);
});

test('a pull request is drafted into a file, and sending it asks first', async () => {
  await workbench.runCommand('Leftoff: Draft Pull Request');
  await workbench.activeTab().getByText('pr-body.md').waitFor();
  await workbench.toast('Drafted').getByRole('button', { name: 'Send with gh' }).click();
  await expect.poll(() => workbench.dialog().innerText()).toContain('from feat/pickup into main');
  await workbench.dialog().getByRole('button', { name: 'Cancel' }).click();
});
