import assert from 'node:assert/strict';
import { after, before, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { accepting, closeFolders, cursor, OpenFolder, STATE, shopRepository, started, type, until } from './support';

describe('commands', () => {
  const repository = shopRepository();
  const shop = new OpenFolder(repository.path);
  const task = () => shop.cli('show').task;

  before(() => shop.add());
  after(closeFolders);

  it('asks whether a new task adopts the uncommitted files', async () => {
    shop.write({ 'src/coupons.ts': 'export const codes = [];\n' });
    await accepting(shop.run('start', { goal: 'Accept coupons' }));
    assert.equal(task().goal, 'Accept coupons');
    assert.doesNotMatch(shop.read(), /inherited/);
  });

  it('links a decision to the selected lines, and lets its why wait', async () => {
    await shop.open('src/cart.ts', new vscode.Range(0, 0, 2, 0));
    await accepting(shop.run('decide', { text: 'Count in cents' }));
    const [{ text, why, files }] = task().decisions;
    assert.deepEqual({ text, why, files }, { text: 'Count in cents', why: null, files: ['src/cart.ts:1-2'] });
  });

  it('offers only decisions without a why when one is to be added', async () => {
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
    await shop.run('decide', { text: 'Round down', why: 'The till does' });
    await accepting(shop.run('addWhy', { why: 'Floats drift' }));
    assert.deepEqual(
      task().decisions.map(({ why }) => why),
      ['Floats drift', 'The till does'],
    );
  });

  it('supersedes the decision of a row, and marks it in the view', async () => {
    const input = (await shop.row('decisions', 'Round down')).content.actions.supersede;
    await shop.run('supersede', { ...input, text: 'Round half up', why: 'The new till does' });
    const labels = await shop.labels('decisions');
    assert.equal(labels[0], 'Round half up');
    assert.ok(labels.includes('Superseded: Round down'));
    assert.ok(labels.includes('Superseded by: Round half up'));
  });

  it('fills the edit box with the present text', async () => {
    const { id } = await shop.run('addStep', { text: 'Refuse expired codes' });
    assert.deepEqual(await accepting(shop.run('edit', { id })), { id });
    assert.equal(task().steps[0].text, 'Refuse expired codes');
  });

  it('opens the file for a text of several lines', async () => {
    const { id } = await shop.run('addInsight', { text: 'Codes are printed\nand typed in lower case' });
    assert.equal(await shop.run('edit', { id }), undefined);
    await until(() => cursor() === `${STATE}:${task().insights[0].line}:1`);
  });

  it('saves the task buffer before it writes', async () => {
    const editor = await shop.open(STATE);
    await until(() => editor.document.getText() === shop.read());
    await type(editor, '1. [ ] Print the discount line\n', task().steps[0].line - 1);
    await shop.run('addBlocker', { text: 'The till is away for repair' });
    assert.equal(task().steps[0].text, 'Print the discount line');
    assert.equal(task().risks[0].blocker, true);
  });

  it('changes nothing when the input is bad or the question is dismissed', async () => {
    const before = shop.read();
    assert.equal(await shop.run('tickStep', { id: 'nope' }), undefined);
    let isOver = false;
    const asked = shop.run('addStep').then(() => {
      isOver = true;
    });
    await until(() => vscode.commands.executeCommand('workbench.action.closeQuickOpen').then(() => isOver));
    await asked;
    assert.equal(shop.read(), before);
  });

  it('runs no command without a confirmation', async () => {
    const { id } = await shop.run('addClaim', { text: 'Git is there', run: 'git tag ran' });
    // The modal question cannot be shown to a test, and so is never answered.
    assert.equal(await shop.run('verifyClaim', { id }), undefined);
    assert.equal(repository.git('tag').trim(), '');
    await shop.run('verifyClaim', { id, yes: true });
    assert.equal(repository.git('tag').trim(), 'ran');
    await until(async () => (await shop.row('task', 'Git is there')).description === 'verified');
  });

  it("shows a failed test run's output", async () => {
    await shop.run('runTests', { command: 'git show no-such-commit', yes: true });
    assert.match(vscode.window.activeTextEditor.document.getText(), /no-such-commit[\s\S]*Failed \(exit code 128\)/);
  });

  it('offers the patch with a handoff, and opens what it wrote', async () => {
    const { path } = await accepting(shop.run('handoff', { yes: true }));
    await until(() => cursor().startsWith(path));
    assert.match(shop.read(path), /^\+export const codes = \[\];$/m);
  });

  it('opens what is chosen from the lists of tasks, handoffs and snapshots', async () => {
    await accepting(shop.run('listTasks'));
    await until(() => cursor().startsWith(STATE));
    await accepting(shop.run('listHandoffs'));
    await until(() => cursor().includes('-handoff.md'));
    const { id } = await shop.run('createSnapshot');
    shop.write({ 'src/coupons.ts': 'export const codes = [1];\n' });
    await accepting(shop.run('listSnapshots'));
    await until(() => vscode.window.tabGroups.activeTabGroup.activeTab?.label === 'coupons.ts (snapshot ↔ now)');
    await shop.run('restoreSnapshot', { id, yes: true });
    assert.equal(shop.read('src/coupons.ts'), 'export const codes = [];\n');
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  });

  it('dismisses a finding from the palette, and shows it again', async () => {
    await shop.run('check');
    const { key } = await accepting(shop.run('dismiss'));
    const isShown = () => shop.cli('check').findings.some((finding) => finding.key === key);
    assert.equal(isShown(), false);
    await accepting(shop.run('undismiss'));
    assert.equal(isShown(), true);
  });

  it('commits what the buffer holds when a step is ticked with a commit', async () => {
    await type(await shop.open('src/cart.ts'), '// Expired codes are refused.\n');
    await shop.run('tickStepAndCommit', { id: task().steps[1].id, yes: true });
    assert.match(repository.git('show', 'HEAD'), /Refuse expired codes[\s\S]*\+\/\/ Expired codes are refused/);
  });

  const verdict = async () => {
    await shop.run('checkShip');
    return [...Reflect.get((await started()).documents, 'pages').values()][0].webview.html;
  };

  it('names unsaved edits first when asked about shipping, and saves nothing', async () => {
    const editor = await shop.open('src/cart.ts');
    await type(editor, '// Not saved.\n');
    assert.match(await verdict(), /To settle first<\/h3><ul><li>Not saved: src\/cart\.ts/);
    assert.deepEqual([editor.document.isDirty, task().risks[0].done], [true, false]);
    await until(async () => (await editor.document.save()) || !editor.document.isDirty);
  });

  it('lists what stands in the way of shipping, and applies the chosen fix', async () => {
    const [, link] = /applyFix\?([^"]*)">Mark it as settled/.exec(await verdict());
    await vscode.commands.executeCommand('leftoff.applyFix', ...JSON.parse(decodeURIComponent(link)));
    assert.equal(task().risks[0].done, true);
  });

  it('copies the brief without resuming', async () => {
    await shop.run('pause', { reason: 'Lunch' });
    const { brief } = await shop.run('copyBrief');
    assert.match(brief, /Accept coupons/);
    assert.equal(await vscode.env.clipboard.readText(), brief);
    assert.equal(task().status, 'paused');
  });

  it('keeps an icon code in a step from becoming an icon in the status bar', async () => {
    await shop.run('edit', { id: task().steps[0].id, text: 'Print $(date) on it' });
    await shop.open('src/cart.ts');
    const { item } = (await started()).status;
    await until(() => item.text.replaceAll('\u200b', '').includes('Print $(date) on it · paused'));
    assert.equal(item.text.match(/\$\(/g).length, 1);
  });

  it('finishes with a retro, and opens it', async () => {
    const { retro } = await shop.run('finish', { retro: true });
    await until(() => cursor().startsWith(retro));
    assert.equal(task(), null);
  });
});
