import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { after, before, describe, it } from 'mocha';
import * as vscode from 'vscode';
import {
  accepting,
  closeFolders,
  cursor,
  OpenFolder,
  STATE,
  setting,
  shopRepository,
  started,
  type,
  until,
} from './support';

const closeEditors = () => vscode.commands.executeCommand('workbench.action.closeAllEditors');

describe('automatic saves', () => {
  const repository = shopRepository();
  const shop = new OpenFolder(repository.path);

  before(async () => {
    shop.cli('start', 'Accept coupons');
    await shop.add();
  });

  after(closeFolders);

  it('follow a commit', async () => {
    repository.commit('Add the codes', { 'src/coupons.ts': 'export const codes = [];\n' });
    await until(() => shop.read().includes('(trigger: commit)'));
    assert.match(shop.read(), /"Add the codes"/);
  });

  it("wait while the task's buffer is unsaved", async () => {
    const editor = await shop.open(STATE);
    await until(() => editor.document.getText() === shop.read());
    await type(editor, 'Typed by hand.\n\n', 2);
    const before = shop.read();
    repository.commit('Add the expiry', { 'src/expiry.ts': '' });
    const project = (await started()).projects.at(shop.root);
    await until(() => project.state.head.commit === repository.git('rev-parse', 'HEAD').trim());
    await sleep(1500);
    assert.equal(shop.read(), before);
    assert.ok(await editor.document.save());
    await until(() => shop.read().includes('"Add the expiry"'));
    assert.match(shop.read(), /Typed by hand\./);
  });

  it('come during long work, and keep a snapshot of it', async () => {
    await setting('leftoff.autoSave.minutes', 0.01);
    repository.commit('Add the till', { 'src/till.ts': '' });
    await until(() => shop.read().includes('"Add the till"'));
    shop.write({ 'src/receipt.ts': 'export const lines = [];\n' });
    await until(() => shop.read().includes('(trigger: interval)'));
    await until(() => shop.cli('snapshot', 'list').snapshots[0]?.files.includes('src/receipt.ts'));
    await setting('leftoff.autoSave.minutes');
  });

  it('save the task that a change of branch leaves, on its own branch', async () => {
    repository.git('switch', '--create', 'other');
    await until(() => shop.read().includes('(trigger: branch-change)'));
    assert.match(shop.read(), /Branch\*\*: `main`/);
  });
});

describe('coming back', () => {
  const repository = shopRepository();
  const shop = new OpenFolder(repository.path);

  before(async () => {
    repository.commit('Add the codes', { 'src/coupons.ts': 'export const codes = [];\n' });
    await shop.add();
  });
  after(closeFolders);

  it('finds the files of someone who recorded nothing, and writes nothing in their project', async () => {
    const editor = await shop.open('src/cart.ts', new vscode.Range(1, 7, 1, 7));
    await type(editor, '// Prices are in cents.\n');
    await editor.document.save();
    await until(() => shop.cli('resume', '--peek').brief.includes('src/cart.ts:3'));
    await closeEditors();
    await shop.run('resume');
    await until(() => cursor() === 'src/cart.ts:3:8');
    assert.equal(repository.git('status', '--short', '--ignored').trim(), 'M src/cart.ts');
  });

  it('shows the brief and reopens each file at its cursor, the last used in front', async () => {
    await closeEditors();
    await shop.run('start', { goal: 'Accept <img src=x> coupons', adopt: true });
    await shop.open('src/cart.ts', new vscode.Range(1, 3, 1, 3));
    await shop.open('src/coupons.ts', new vscode.Range(0, 13, 0, 13));
    await accepting(shop.run('pause'));
    await closeEditors();
    await shop.run('resume');
    await until(() => cursor() === 'src/coupons.ts:1:14');
    await vscode.commands.executeCommand('workbench.action.previousEditorInGroup');
    await until(() => cursor() === 'src/cart.ts:2:4');
    const { panel, visit } = (await started()).brief;
    await until(() => panel.visible && panel.viewColumn === vscode.ViewColumn.Two);
    assert.match(visit.message().body, /Accept &#60;img src=x&#62; coupons/);
    assert.equal(shop.cli('show').task.status, 'active');
  });

  it('opens nothing outside the project, whatever the task file says', async () => {
    await shop.run('pause', { reason: 'Lunch' });
    await closeEditors();
    shop.write({
      '../outside.txt': 'Not of this project\n',
      [STATE]: shop.read().replace('"path":"src/cart.ts"', '"path":"../outside.txt"'),
    });
    const { places } = await shop.run('resume');
    assert.match(JSON.stringify(places), /outside\.txt/);
    await until(() => cursor() === 'src/coupons.ts:1:14');
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    assert.deepEqual(
      tabs.filter(({ input }) => input instanceof vscode.TabInputText).map(({ label }) => label),
      ['coupons.ts'],
    );
  });
});

describe('coming back to work that was done in a terminal', () => {
  const shop = new OpenFolder(shopRepository().path);
  after(closeFolders);

  it("opens the next step's file, beside a brief that stays", async () => {
    shop.cli('start', 'Accept coupons');
    shop.cli('step', 'add', 'Lower the tax', '--file', 'src/cart.ts:2');
    await shop.add();
    await shop.run('resume');
    await until(() => cursor() === 'src/cart.ts:2:1');
    const beside = () => vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn === 2)?.activeTab;
    await until(() => beside()?.label === 'Brief: tea shop');
    assert.equal(beside().isPreview, false);
  });
});
