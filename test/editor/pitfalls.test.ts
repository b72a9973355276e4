import { expect, test } from 'vitest';
import { createRepository } from '../../scripts/support/repository';
import { CODE } from '../support/memory';
import { openEditor } from './editor';

const shop = createRepository('tea-shop');
shop.commit('Add the cart', { 'src/cart.ts': CODE });
const workbench = await openEditor(shop.path);
const { page } = workbench;
const row = (text) => workbench.treeRow(text, 'Work Memory');

test('the first pitfall makes its topic, and shows at its line', async () => {
  await workbench.ready();
  await workbench.openViewContainer();
  await workbench.view('Task').locator('.pane-header .title').click();
  await workbench.openFile('src/cart.ts');
  await page.locator('.view-line', { hasText: 'value5 ' }).click();
  await page.keyboard.press('Shift+Home');
  await workbench.runFromList('Add…', 'Add Pitfall');
  await workbench.answer('What bites here', 'Prices are in cents');
  await workbench.answer('What must the next person know', 'Never divide before the end.');
  await workbench.answer('Name a topic', 'Prices');
  await workbench.lens('Pitfall: Prices are in cents').waitFor();
  await row('1 fragment').click();
  expect(await row('Prices are in cents').innerText()).toContain('src/cart.ts:5');
});

test('finishing is one question, and keeps the decisions in the topic of the task', async () => {
  shop.leftoff('start', 'Accept coupons', '--adopt');
  shop.leftoff('decide', 'Round half even', '--why', 'The till does');
  shop.leftoff('task', 'topic', 'prices');
  await workbench.statusBarItem().getByText('Accept coupons').waitFor();
  await workbench.runCommand('Leftoff: Refresh');
  await workbench.runCommand('Leftoff: Finish Task');
  await workbench.pick('Finish and keep what lasts');
  await row('Round half even').waitFor();
});

test('a fragment completes a link, and is superseded from its lens with picks alone', async () => {
  await workbench.lens('Pitfall: Prices are in cents').click();
  await workbench.lens('Supersede').waitFor();
  await page.locator('.view-line', { hasText: 'links:' }).click();
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Control+Space');
  await page.locator('.suggest-widget').getByText('decision_round-half-even').click();
  await page.locator('.view-line', { hasText: '[prices/decision_round-half-even]' }).waitFor();
  await workbench.lens('Supersede').click();
  await workbench.pick('One that is there already');
  await workbench.pick('Round half even');
  await row('1 retired').waitFor();
});

test('a deleted topic is restored from its row', async () => {
  shop.git('add', '--all');
  shop.git('commit', '--message', 'Remember');
  await workbench.clickContextMenu(row('2 fragments'), 'Delete Memory Topic');
  await workbench.dialog().getByRole('button', { name: 'Delete Memory Topic' }).click();
  await row('Deleted topics').click();
  await workbench.clickInlineAction(row('Prices'), 'Restore Memory Topic');
  await row('2 fragments').waitFor();
});
