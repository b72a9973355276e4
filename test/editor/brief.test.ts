import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { shop } from '../../scripts/demo/files';
import { createRepository } from '../../scripts/support/repository';
import { ClaudeTranscript } from '../core/transcripts/support';
import { openEditor } from './editor';

const repository = createRepository('tea-shop');
repository.commit('Add the cart and checkout', {
  ...shop,
  '.gitignore': 'scratch.txt\n',
  'cart.test.js': "require('node:test')('rounds', () => require('node:assert').equal(1, 2));\n",
});
repository.write({ 'scratch.txt': 'Ideas\n' });
const settings = {
  'search.useIgnoreFiles': false,
  'terminal.integrated.defaultProfile.linux': 'bash',
  'terminal.integrated.gpuAcceleration': 'off',
};
const workbench = await openEditor(repository.path, { settings });
const { page, home } = workbench;
const { keyboard } = page;
const brief = workbench.webview();
const section = (id: string) => brief.locator(`#${id}`);
const task = () => JSON.parse(repository.leftoff('show', '--json')).task;
const cursor = () => workbench.statusBarItem('status.editor.selection').innerText();
const tabs = page.locator('.editor-group-container').first().locator('.tab .label-name');

/** In the editor's home. */
class Transcript extends ClaudeTranscript {
  get path() {
    return join(home.path, relative(homedir(), super.path));
  }
}

function storedTrail(): string {
  const files = readdirSync(home.path, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /trail.*json$/.test(name),
  );
  return files.map((name) => readFileSync(join(home.path, name), 'utf8')).join('\n');
}

async function typeAt(path: string, line: number, text: string): Promise<void> {
  await workbench.openFile(path);
  await keyboard.press('ControlOrMeta+Home');
  for (let row = 1; row < line; row++) await keyboard.press('ArrowDown');
  await keyboard.press('End');
  await keyboard.insertText(text);
}

async function save(): Promise<void> {
  await keyboard.press('ControlOrMeta+S');
  await page.locator('.tab.dirty').waitFor({ state: 'detached' });
}

async function photograph(name: string): Promise<void> {
  await workbench.screenshot(`test-results/page-${name}.png`);
}

test('the edits of someone who recorded nothing show as diffs, and their closed files come back', async () => {
  await page.setViewportSize({ width: 1100, height: 700 });
  await workbench.ready();
  await typeAt('scratch.txt', 1, ' for the ignored file');
  await save();
  await expect.poll(storedTrail).toContain('"path":"scratch.txt","at"');
  await workbench.openFile('src/checkout.ts');
  await typeAt('src/shipping.ts', 4, ' // Heavy parcels cost more');
  await expect.poll(storedTrail).toContain('Heavy parcels');
  expect(storedTrail()).not.toContain('ignored file');
  await save();
  await workbench.runCommand('View: Close All Editors');
  await expect.poll(() => tabs.count()).toBe(0);
  await workbench.openFile('src/cart.ts');
  await page.locator('.view-line', { hasText: 'quantity: number' }).click();
  await expect.poll(storedTrail).toContain('"path":"src/cart.ts"');

  await workbench.clickStatusBarItem();
  await expect
    .poll(() => section('edits').innerText())
    .toMatch(/shipping\.ts › shipping[\s\S]*Heavy parcels[\s\S]*scratch/);
  expect(await section('edits').locator('mark').innerText()).toContain('// Heavy parcels cost more');
  await expect.poll(() => workbench.activeTab().innerText()).toContain('shipping.ts');
  expect((await tabs.allInnerTexts()).sort()).toEqual(['cart.ts', 'checkout.ts', 'scratch.txt', 'shipping.ts']);
  await photograph('first-click');
});

test('a click on an edit goes to its line', async () => {
  await workbench.openFile('src/cart.ts');
  await section('edits').locator('.added').click();
  await expect.poll(() => workbench.activeTab().innerText()).toContain('shipping.ts');
  await expect.poll(cursor).toBe('Ln 4, Col 1');
});

test("the terminal's commands show with their exit codes, masked, and a test run counts", async () => {
  await workbench.runCommand('Terminal: Create New Terminal');
  await page.locator('.terminal-command-decoration').first().waitFor({ state: 'attached' });
  for (const command of ['git status --short', ' echo sesame', 'echo --password=hunter2hunter2', 'node --test']) {
    await keyboard.type(`${command}\n`);
    await page.waitForTimeout(1000);
  }
  await expect
    .poll(() => section('terminal').innerText())
    .toMatch(/node --test\s+exit code 1[\s\S]*git status --short/);
  expect(storedTrail()).not.toMatch(/sesame|hunter2/);
  await expect.poll(() => section('tests').innerText()).toMatch(/failed.*node --test/);
  await workbench.runCommand('Terminal: Kill All Terminals');
  await workbench.openViewContainer();
  await workbench.treeRow('node --test', 'Risks').waitFor();
});

test('the page follows new items, and its steps tick and untick', async () => {
  repository.leftoff('start', 'Charge postage by weight', '--adopt');
  for (const step of ['Weigh the cart in src/cart.ts', 'Add the weight bands', 'Show postage on the receipt'])
    repository.leftoff('step', 'add', step);
  repository.leftoff('decide', 'Weigh in grams', '--why', 'Whole numbers do not drift');
  repository.leftoff('note', 'The band for 2 kg is off by one: start with the failing test');
  await section('note').getByText('off by one').waitFor();
  await workbench.treeRow('node --test', 'Task').waitFor();
  for (const theme of ['dark', 'contrast', 'light'] as const) {
    await workbench.switchTheme(theme);
    await page.waitForTimeout(1000);
    await photograph(theme);
  }
  const box = brief.getByRole('checkbox', { name: 'Weigh the cart' });
  await box.dblclick();
  await section('next').getByText('Add the weight bands').waitFor();
  expect(task().steps.map(({ done }) => done)).toEqual([true, false, false]);
  expect(await box.isChecked()).toBe(true);
  await photograph('ticked');
  await box.click();
  await expect.poll(() => task().steps[0].done).toBe(false);
});

test('what happened meanwhile stays on the page, and its git command asks before it runs', async () => {
  repository.leftoff('pause', 'Lunch');
  repository.git('stash');
  await expect.poll(() => workbench.statusBarItem().innerText()).toContain('paused');
  await workbench.clickStatusBarItem();
  await expect.poll(() => task().status).toBe('active');
  repository.leftoff('constraint', 'add', 'Run `git clean -fd` first');
  await section('constraints').waitFor();
  expect(await section('constraints').getByRole('button').count()).toBe(0);
  expect(await brief.locator('header').innerText()).toContain('Lunch');
  const button = brief.getByRole('button', { name: 'git stash pop' });
  await button.click();
  await workbench.dialog().getByRole('button', { name: 'Cancel' }).click();
  expect(repository.git('stash', 'list')).not.toBe('');
  await page.waitForTimeout(3000);
  await button.click();
  await workbench.dialog().getByRole('button', { name: 'Run' }).click();
  await button.waitFor({ state: 'detached' });
  expect(repository.git('stash', 'list')).toBe('');
  await workbench.runCommand('Terminal: Kill All Terminals');
});

test("the page follows a branch switch, and leads with that branch's session", async () => {
  repository.git('commit', '--all', '--message', 'Note the heavy parcels');
  repository.git('branch', 'coupons', 'HEAD~');
  new Transcript(repository.path, { branch: 'coupons', at: Date.now() - 600_000 })
    .prompt('Let customers enter a coupon code at checkout. Never discount the shipping.')
    .edit('src/checkout.ts')
    .reply('Checkout now takes a code and applies its percentage to the goods only.')
    .prompt('Expired codes still pass. Refuse them, and say why on the receipt.')
    .edit('src/checkout.ts')
    .shell('npm test', 'Tests  1 failed | 11 passed (12)\nAssertionError: expected 850 to be 1000', 1)
    .reply(
      'Expired codes are refused in `findCoupon`. One test still fails, because a code expires at midnight UTC and not in the shop’s time zone.\n\nShould the last day count in Taipei time?',
    );
  repository.git('switch', 'coupons');
  repository.write({
    'src/checkout.ts': shop['src/checkout.ts'].replace('subtotal(lines);', 'subtotal(lines) - discount(code);'),
  });
  await section('last-request').getByText('Expired codes still pass').waitFor();
  expect(await brief.locator('h1').innerText()).toBe('tea-shop on coupons (base main)');
  await section('edits').getByText('discount').waitFor();
  await section('next').getByRole('button', { name: 'Continue in Claude Code' }).waitFor();
  await photograph('session');
});
