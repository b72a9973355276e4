import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createDemo } from '../../scripts/demo/demo';
import { openEditor } from './editor';

const demo = createDemo();
const workbench = await openEditor(demo.path, { workspaceTrust: true });
const state = () => readFileSync(join(demo.path, '.git/leftoff/tasks/dev-task-state.md'), 'utf8');

test('a folder that is not trusted is read, but neither written nor checked against git', async () => {
  const before = state();
  await workbench
    .dialog()
    .getByRole('button', { name: /No, I don't trust/ })
    .click();
  await workbench.ready();
  await workbench.openViewContainer();
  await workbench.treeRow('Refuse expired coupons at checkout', 'Task').waitFor();
  expect(await workbench.view('Task').getByRole('checkbox').count()).toBe(0);
  await workbench.clickStatusBarItem();
  await expect.poll(() => workbench.webview().innerText()).toContain('nothing was checked against git');
  expect(await workbench.treeRow('uncommitted file', 'Risks').count()).toBe(0);
  expect(state()).toBe(before);
});

test('trusting it turns the rest on, without a reload', async () => {
  await workbench.runCommand('Workspaces: Manage Workspace Trust');
  await workbench.page
    .getByRole('button', { name: /^Trust\b/ })
    .first()
    .click();
  await workbench.treeRow('uncommitted file', 'Risks').waitFor();
  await workbench.page
    .locator('.monaco-modal-editor-block')
    .getByRole('button', { name: /^Close/ })
    .first()
    .click();
  // The editor redraws the rows as the other extensions wake, and loses a click that falls into a redraw.
  const box = workbench.treeRow('Refuse expired coupons at checkout', 'Task').getByRole('checkbox');
  const tick = async () => {
    if (!(await box.isChecked())) await box.click();
    return state();
  };
  await expect.poll(tick, { interval: 2000 }).toContain('[x] Refuse expired coupons');
});

test('a window without a folder says what it needs', async () => {
  await workbench.page.goto(new URL('/?ew=true', workbench.page.url()).href);
  await workbench.openViewContainer();
  await workbench.view('Task').getByRole('button', { name: 'Open Folder' }).waitFor();
  await workbench.runCommand('Leftoff: Resume');
  await workbench.toast('Open a folder first').waitFor();
  expect(await workbench.statusBarItem().count()).toBe(0);
});
