import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepository } from '../../scripts/support/repository';
import { openEditor } from './editor';

const STATE = '.git/leftoff/tasks/dev-task-state.md';
const repository = createRepository('tea-shop');
repository.commit('Hand over', {
  'HANDOFF.md': `# Handoff
## Goal
Accept coupons at checkout
## Next steps
- [x] Parse coupon codes
- [ ] Refuse expired coupons
- [ ] Show the discount
## Decisions
- Keep prices in cents, because floats drift
`,
});
const workbench = await openEditor(repository.path);
const task = () => JSON.parse(repository.leftoff('show', '--json')).task;
const suggestion = (text: string) => workbench.quickInput().locator('.monaco-list-row', { hasText: text });
const confirm = () => workbench.quickInput().getByRole('button', { name: 'OK' }).click();

test('the palette leaves out what needs a task', async () => {
  await workbench.ready();
  await workbench.page.keyboard.press('F1');
  await workbench.quickInput().locator('.quick-input-box input').fill('>Leftoff: ');
  await suggestion('Leftoff: Add…').waitFor();
  expect(await suggestion('Add Step').count()).toBe(0);
  await workbench.page.keyboard.press('Escape');
});

test('the empty Task view shows what was left, and only what is ticked is written', async () => {
  await workbench.openViewContainer();
  await workbench.treeRow('Refuse expired coupons', 'Task').waitFor();
  await workbench.treeRow('Choose what to keep', 'Task').click();
  await suggestion('Show the discount').getByRole('checkbox').click();
  expect(await suggestion('Parse coupon codes').count()).toBe(0);
  expect(existsSync(join(repository.path, STATE))).toBe(false);
  await confirm();
  await workbench.treeRow('0 of 1 done', 'Task').waitFor();
  expect(task()).toMatchObject({
    goal: 'Accept coupons at checkout',
    steps: [{ text: 'Refuse expired coupons' }],
    decisions: [],
  });
});

test("the quick fix replaces a template's placeholders", async () => {
  repository.leftoff('forget', task().id, '--yes');
  repository.write({
    [STATE]: '# Dev Task State — <PROJECT_NAME>\n\n## Goal\n<goal>\n\n## Next Steps\n1. [ ] <Step 1>\n',
  });
  await workbench.openFile(STATE);
  await workbench.lens('Add step').waitFor();
  await workbench.page.locator('.squiggly-warning').first().waitFor({ state: 'attached' });
  await workbench.quickFix('Reconstruct the task');
  await suggestion('Show the discount').waitFor();
  await confirm();
  await workbench.treeRow('0 of 2 done', 'Task').waitFor();
  expect(readFileSync(join(repository.path, STATE), 'utf8')).not.toMatch(/<(?!!--)/);
});

test("the brief's command lines are buttons", async () => {
  repository.leftoff('forget', task().id, '--yes');
  await workbench.clickStatusBarItem();
  await workbench.webview().getByRole('button', { name: 'Reconstruct Task' }).click();
  await suggestion('Show the discount').waitFor();
  await confirm();
  await expect.poll(() => task()?.goal).toBe('Accept coupons at checkout');
});

test('an open brief goes on to the task that was accepted', async () => {
  await workbench.webview().getByRole('heading', { name: 'Next steps' }).waitFor();
  expect(await workbench.webview().innerText()).not.toContain('No task is open');
});

test('notes without a goal give a task that asks for one', async () => {
  repository.leftoff('forget', task().id, '--yes');
  repository.commit('Fix a typo in the footer', {
    'HANDOFF.md': '# Handoff\n## Next steps\n- [ ] Weigh the parcels\n',
  });
  await workbench.treeRow('Choose what to keep', 'Task').click();
  await suggestion('Weigh the parcels').waitFor();
  await confirm();
  await workbench.treeRow('Say what the task is for', 'Task').click();
  await workbench.answer('Edit Goal', 'Charge postage by weight');
  await workbench.treeRow('Charge postage by weight', 'Task').waitFor();
  await workbench.webview().getByText('Charge postage by weight').waitFor();
});
