import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shop } from '../../scripts/demo/files';
import { createRepository } from '../../scripts/support/repository';
import { openEditor } from './editor';

const STATE = '.git/leftoff/tasks/dev-task-state.md';
const repository = createRepository('tea-shop');
repository.commit('Add the cart and checkout', { ...shop, 'AGENTS.md': '# Agents\n' });
const workbench = await openEditor(repository.path);
const { keyboard } = workbench.page;

const read = (path: string) => readFileSync(join(repository.path, path), 'utf8');
const task = () => JSON.parse(repository.leftoff('show', '--json')).task;
const cursor = () => workbench.statusBarItem('status.editor.selection').innerText();

async function goToLine(place: string): Promise<void> {
  await workbench.runCommand('Go to Line/Column...');
  await workbench.answer(/Current [Ll]ine|line number/, `:${place}`);
}

test('the installed extension shows its views, the empty ones folded, and no pop-up', async () => {
  await workbench.ready();
  await workbench.openViewContainer();
  for (const name of ['Task', 'Decisions', 'Risks', 'Work Memory']) {
    await expect.poll(() => workbench.view(name).isVisible(), { message: `the ${name} view` }).toBe(true);
  }
  expect(await workbench.toast('Leftoff').count()).toBe(0);
  const unfolded = workbench.page.locator('.part.sidebar .pane.expanded .pane-header .title');
  expect(await unfolded.allTextContents()).toEqual(['Task']);
});

test('a task is started from the welcome view', async () => {
  await workbench.view('Task').getByRole('button', { name: 'Start Task' }).last().click();
  await workbench.answer('What is the goal?', 'Accept coupons <img src=x> [here](https://example.com)');
  await workbench.treeRow('Accept coupons <img src=x>', 'Task').waitFor();
  expect(task().status).toBe('active');
});

test('a decision takes two prompts, and links the selection', async () => {
  await workbench.openFile('src/shipping.ts');
  await goToLine('4');
  await keyboard.press('Shift+End');
  await expect.poll(cursor).toContain('selected');
  await workbench.runCommand('Leftoff: Record Decision');
  await workbench.answer('What did you decide?', 'Shipping is never discounted');
  await workbench.answer('Why?', 'We pay the carrier in full');
  await workbench.treeRow('Shipping is never discounted', 'Decisions').waitFor();
  expect(task().decisions).toMatchObject([{ why: 'We pay the carrier in full', files: ['src/shipping.ts:4'] }]);
});

test('steps are added, ticked and edited in the view', async () => {
  await workbench.runCommand('View: Close All Editors');
  for (const text of ['Look up a code', 'Refuse old codes']) {
    await workbench.clickInlineAction(workbench.treeRow('Steps', 'Task'), 'Add Step');
    await workbench.answer('What is the next step?', text);
    await workbench.treeRow(text, 'Task').waitFor();
  }
  await workbench.toggleCheckbox(workbench.treeRow('Look up a code'));
  await workbench.treeRow('1 of 2 done').waitFor();
  await workbench.clickInlineAction(workbench.treeRow('Refuse old codes', 'Task'), 'Edit Item');
  await workbench.answer('Reword the step', 'Refuse $(error) expired codes');
  await expect
    .poll(async () => visible(await workbench.statusBarItem().innerText()))
    .toContain('Refuse $(error) expired');
  expect(task().steps.map(({ done }) => done)).toEqual([true, false]);
});

test('losing focus after a change saves the task', async () => {
  await workbench.openFile('src/cart.ts');
  await keyboard.insertText('// In cents.\n');
  await keyboard.press('ControlOrMeta+S');
  await expect.poll(() => read('src/cart.ts')).toContain('// In cents.');
  await workbench.setFocus(false);
  await expect.poll(() => read(STATE)).toContain('(trigger: focus-lost)');
  await workbench.setFocus(true);
});

test('after a note, a pause and a reload, one click shows the brief and restores the cursor', async () => {
  await workbench.openFile('src/checkout.ts');
  await goToLine('10:9');
  for (const key of ['K', 'Y']) await keyboard.press(`ControlOrMeta+${key}`);
  await workbench.answer('What should you know', 'Start with the last day');
  await workbench.treeRow('Start with the last day').waitFor();
  await workbench.runCommand('Leftoff: Pause Task');
  await workbench.answer('Why are you stopping?', 'Lunch');
  await expect.poll(() => workbench.statusBarItem().innerText()).toContain('paused');
  await workbench.runCommand('View: Close All Editors');
  await workbench.reload();

  await workbench.clickStatusBarItem();
  await expect.poll(() => workbench.webview().innerText()).toMatch(/Lunch[\s\S]*Start with the last day/);
  expect(await workbench.webview().innerText()).toContain('Accept coupons <img src=x> [here](https://example.com)');
  expect(await workbench.webview().locator('a, img').count()).toBe(0);
  await expect.poll(() => workbench.activeTab().innerText()).toContain('checkout.ts');
  await expect.poll(cursor).toBe('Ln 10, Col 9');
  await expect.poll(() => task().status).toBe('active');
});

test('a lens ticks a step', async () => {
  await workbench.runCommand('View: Close All Editors');
  await workbench.runCommand('Leftoff: Open Task File');
  await workbench.lens('Tick step').click();
  await workbench.treeRow('2 of 2 done').waitFor();
  expect(task().steps[1].done).toBe(true);
});

test('a finding is fixed from the Risks view', async () => {
  await workbench.runCommand('Leftoff: Record Decision');
  await workbench.answer('What did you decide?', 'Round discounts down');
  await workbench.answer('Why?', '');
  const finding = workbench.treeRow('has no why', 'Risks');
  await workbench.clickInlineAction(finding, 'Fix');
  await workbench.answer('Why? (Round discounts down)', 'The till does');
  await finding.waitFor({ state: 'detached' });
  expect(task().decisions[1].why).toBe('The till does');
});

test('an item is forgotten only after a confirmation', async () => {
  const decision = workbench.treeRow('Round discounts down', 'Decisions');
  await workbench.clickInlineAction(decision, 'Forget Item');
  await expect.poll(() => workbench.dialog().innerText()).toContain('Round discounts down');
  expect(task().decisions).toHaveLength(2);
  await workbench.dialog().getByRole('button', { name: 'Forget Item' }).click();
  await decision.waitFor({ state: 'detached' });
  expect(task().decisions).toHaveLength(1);
});

test('a handoff is written with the patch, and opened', async () => {
  await workbench.runCommand('Leftoff: Write Handoff');
  await workbench.pick('Include the changes as a patch');
  await expect.poll(() => workbench.activeTab().innerText()).toContain('-handoff.md');
  const [name] = readdirSync(join(repository.path, 'docs/retros'));
  expect(read(`docs/retros/${name}`)).toMatch(/Shipping is never discounted[\s\S]*\+\/\/ In cents\./);
  await workbench.page.getByRole('button', { name: 'Add the Line' }).click();
  await workbench.statusBarText('Updated docs/retros').waitFor();
  expect(read('AGENTS.md')).toContain(name);
  expect(read(`docs/retros/${name}`)).toContain('+// In cents.');
  repository.git('restore', 'AGENTS.md');
});

test("lost work is restored from a snapshot's diff, after a confirmation", async () => {
  await workbench.runCommand('View: Close All Editors');
  const work = read('src/cart.ts');
  repository.git('restore', 'src/cart.ts');
  await workbench.runCommand('Leftoff: Compare with Snapshot');
  await workbench.pick(/: pause$/);
  await workbench.pick('src/cart.ts');
  await workbench.page.locator('.monaco-diff-editor .original').getByText('In cents.').first().waitFor();
  await workbench.page.locator('.editor-actions').getByRole('button', { name: 'Restore This File' }).click();
  await expect.poll(() => workbench.dialog().innerText()).toContain('src/cart.ts');
  expect(read('src/cart.ts')).not.toBe(work);
  await workbench.dialog().getByRole('button', { name: 'Restore Snapshot' }).click();
  await expect.poll(() => read('src/cart.ts')).toBe(work);
});

test('work that was lost during a pause is offered back on resuming', async () => {
  const work = read('src/cart.ts');
  await workbench.runCommand('View: Close All Editors');
  repository.leftoff('pause');
  repository.git('restore', 'src/cart.ts');
  await expect.poll(() => workbench.statusBarItem().innerText()).toContain('paused');
  await workbench.clickStatusBarItem();
  await workbench
    .webview()
    .locator('#next', { hasText: 'reverted or lost' })
    .getByRole('button', { name: 'Restore it' })
    .click();
  await workbench.dialog().getByRole('button', { name: 'Restore Snapshot' }).click();
  await expect.poll(() => read('src/cart.ts')).toBe(work);
  await workbench.runCommand('View: Close All Editors');
});

test('a quick fix in the code stages a file that a fresh clone would lack', async () => {
  repository.write({
    'src/coupons.ts': 'export const codes = [];\n',
    'src/checkout.ts': `import './coupons';\n${read('src/checkout.ts')}`,
  });
  await workbench.openFile('src/checkout.ts');
  await goToLine('1:3');
  await workbench.treeRow('imports src/coupons.ts', 'Risks').waitFor();
  await workbench.page.locator('.squiggly-error').first().waitFor({ state: 'attached' });
  await workbench.quickFix('Stage src/coupons.ts');
  await expect.poll(() => repository.git('ls-files')).toContain('src/coupons.ts');
});

test('the task comes along to a branch that was just cut', async () => {
  repository.git('switch', '--create', 'feat/coupons');
  await expect.poll(() => task()?.branch).toBe('feat/coupons');
  await workbench.treeRow('2 of 2 done').waitFor();
});

test('a failure is told plainly, with the log on offer', async () => {
  repository.write({ [STATE]: `<<<<<<< ours\n=======\n>>>>>>> theirs\n${read(STATE)}` });
  await workbench.runCommand('Leftoff: Save Task');
  const toast = workbench.toast(`${STATE}:1 has merge conflict markers`);
  await expect.poll(() => toast.getByRole('button', { name: 'Show Log' }).isVisible()).toBe(true);
});

function visible(text: string): string {
  return text.replaceAll('\u200b', '');
}
