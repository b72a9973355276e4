import { expect, test } from 'vitest';
import { createRepository } from '../../scripts/support/repository';
import { openEditor } from './editor';

const shop = createRepository('tea-shop');
shop.commit('Add the cart', { 'src/cart.ts': 'export const total = 0;\n' });
shop.git('switch', '--create', 'coupons');
shop.commit('Accept a coupon code', { 'src/coupon.ts': 'export const codes = [];\n' });
shop.write({ 'src/coupon.ts': 'export const codes = ["TEA"];\n' });
const workbench = await openEditor(shop.path);
const { page } = workbench;
const brief = page.frameLocator('iframe.webview.ready[src*="extensionId=leftoff"]').frameLocator('#active-frame');

test('the walkthrough leads to a useful brief, with nothing saved before', async () => {
  await workbench.ready();
  await workbench.runCommand('Welcome: Open Walkthrough...');
  await workbench.pick('Get Started with Leftoff');
  await page.getByRole('button', { name: 'Show the Brief' }).waitFor();
  await page.getByRole('button', { name: 'Show the Brief' }).click();
  await expect.poll(() => brief.locator('body').innerText()).toMatch(/coupon\.ts[\s\S]*codes = \["TEA"\]/);
  expect(await brief.locator('#commits').textContent()).toContain('Accept a coupon code');
});

test('a note shows in the status bar, and the brief leaves no empty column in the next window', async () => {
  await workbench.runCommand('Leftoff: Leave a Note');
  await workbench.answer('when you come back', 'Expired codes still pass');
  await workbench.statusBarItem().getByText('Expired codes still pass').waitFor();
  const columns = page.locator('.editor-group-container');
  expect(await columns.count()).toBe(2);
  await workbench.reload();
  await expect.poll(() => columns.count()).toBe(1);
});

test('in high contrast, every row and button has a name for a screen reader', async () => {
  shop.leftoff('start', 'Accept coupons', '--adopt');
  shop.leftoff('decide', 'Use cents', '--why', 'Floats drift');
  shop.leftoff('step', 'add', 'Refuse expired codes in src/coupon.ts');
  shop.leftoff('risk', 'add', 'No key for the coupon service', '--blocker');
  await workbench.switchTheme('contrast');
  await workbench.openViewContainer();
  await workbench.treeRow('No key for the coupon service', 'Risks').hover();
  const heard = await page.locator('.part.sidebar').ariaSnapshot();
  expect(heard).toMatch(/treeitem "Use cents, Floats drift/);
  expect(heard).toMatch(/treeitem "Blocker: No key for the coupon service/);
  expect(heard).not.toMatch(/- (treeitem|button|checkbox)(?! ")/);
});

test('a fix in the brief is one click', async () => {
  shop.leftoff('decide', 'Keep the total whole', '--why', 'The till does', '--file', 'src/cart.ts');
  shop.git('mv', 'src/cart.ts', 'src/basket.ts');
  await workbench.clickStatusBarItem();
  await brief.getByRole('button', { name: 'Follow the rename' }).click();
  await expect
    .poll(() => JSON.parse(shop.leftoff('show', '--json')).task.decisions[1].files)
    .toEqual(['src/basket.ts']);
});

test('a note says what was lost since the last pause', async () => {
  shop.write({ 'src/vouchers.ts': 'export const vouchers = [];\n' });
  shop.leftoff('pause');
  shop.git('clean', '--force', 'src/vouchers.ts');
  await workbench.runCommand('Leftoff: Leave a Note');
  await workbench.answer('when you come back', 'Look at vouchers');
  await expect.poll(() => workbench.toast(/reverted or lost/).innerText()).toContain('src/vouchers.ts');
});
