import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepository } from '../../scripts/support/repository';
import { CODE, card } from '../support/memory';
import { openEditor } from './editor';

const shop = createRepository('tea-shop');
shop.commit('Add the cart', { 'src/cart.ts': CODE, ...card('coupons') });
const workbench = await openEditor(shop.path);
const { page } = workbench;
const field = () => workbench.quickInput().locator('.quick-input-box input');
const asked = (question) => workbench.quickInput().getByText(question).first().waitFor();

test('a pitfall is on the menu before any task, and goes into a topic whose name is typed again', async () => {
  await workbench.ready();
  await workbench.openFile('src/cart.ts');
  await page.locator('.view-line', { hasText: 'value5 ' }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: /Leftoff/ }).waitFor();
  await page.keyboard.press('Escape');
  await workbench.runCommand('Leftoff: Add Pitfall');
  await workbench.answer('What bites here', 'Prices are in cents');
  await workbench.answer('What must the next person know', 'Never divide before the end.');
  await workbench.pick('New topic…');
  await workbench.answer('Name a topic', 'Coupons');
  await workbench.lens('Pitfall: Prices are in cents').waitFor();
});

test('Escape keeps what was typed, until the command has succeeded', async () => {
  await workbench.runCommand('Leftoff: Record Decision');
  await workbench.answer(/What did you decide/, 'Use Postgres');
  await workbench.typeAnswer(/^Why/, 'It has row locks');
  await page.keyboard.press('Escape');
  await page.getByText('What you typed is kept').first().waitFor();

  await workbench.runCommand('Leftoff: Record Decision');
  for (const [question, text] of [
    [/What did you decide/, 'Use Postgres'],
    [/^Why/, 'It has row locks'],
  ]) {
    await asked(question);
    expect(await field().inputValue()).toBe(text);
    await field().press('Enter');
  }
  await workbench.quickInput().waitFor({ state: 'hidden' });
  await page
    .getByText(/Recorded/)
    .first()
    .waitFor();
  await workbench.runCommand('Leftoff: Record Decision');
  await asked(/What did you decide/);
  expect(await field().inputValue()).toBe('');
  await page.keyboard.press('Escape');
});

test('a search row says its title once, and an empty result offers all projects', async () => {
  await workbench.runCommand('Leftoff: Search');
  await workbench.typeAnswer(/a name from the code/, 'why did we pick postgers');
  const row = workbench.quickInput().locator('.monaco-list-row', { hasText: 'row locks' });
  expect((await row.innerText()).match(/Use Postgres|«/g)).toEqual(['Use Postgres']);
  await workbench.screenshot('test-results/search-row.png');
  await workbench.typeAnswer(/a name from the code/, 'zebra');
  await workbench.pick('Nothing was found here. Search all projects');
  await asked('· All projects');
});

test("a colleague's rewording is shown beside one's own, and taken with a tick", async () => {
  await page.keyboard.press('Escape');
  const read = (path) => readFileSync(join(shop.path, path), 'utf8');
  const { path } = JSON.parse(shop.leftoff('handoff', '--json'));
  shop.write({ [path]: read(path).replace('**Use Postgres**', '**Avoid Postgres**') });
  await workbench.runCommand('Leftoff: Resume Handoff');
  await workbench.quickInput().getByText(path).click();
  await workbench.quickInput().getByText('Yours: Use Postgres').click();
  await workbench.screenshot('test-results/rewording.png');
  await workbench.quickInput().getByRole('button', { name: 'OK' }).click();
  await expect
    .poll(() => read('.git/leftoff/tasks/dev-task-state.md'), { timeout: 30_000 })
    .toContain('Avoid Postgres');
});
