import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { temporaryFolder } from '../../../scripts/support/cleanup';
import { createRepository } from '../../../scripts/support/repository';
import { accepting, closeFolders, extension, OpenFolder, shopRepository, started, until } from './support';

describe('workspaces', () => {
  afterEach(closeFolders);

  async function goesRound(folder: OpenFolder): Promise<void> {
    await folder.run('start', { goal: 'Accept coupons', adopt: true });
    await folder.run('addStep', { text: 'Refuse expired codes' });
    await folder.run('pause', { reason: 'Lunch' });
    assert.match((await folder.run('resume')).brief, /Paused just now: Lunch[\s\S]*Refuse expired codes/);
    assert.deepEqual(await folder.labels('task'), ['Accept coupons', 'Steps', 'Refuse expired codes']);
  }

  it('a folder without git keeps a task', async () => {
    await goesRound(await new OpenFolder(temporaryFolder().path).add());
  });

  it('a repository without a commit keeps a task, and saves it on the first commit', async () => {
    const repository = createRepository('new shop');
    const shop = await new OpenFolder(repository.path).add();
    await goesRound(shop);
    repository.commit('Begin', { 'README.md': '# Shop\n' });
    await until(() => shop.read().includes('"Begin"'));
  });

  it("a command without a folder goes to the active editor's", async () => {
    const shop = await new OpenFolder(shopRepository().path).add();
    const till = await new OpenFolder(shopRepository('till').path).add();
    await shop.run('start', { goal: 'Accept coupons' });
    await till.open('src/cart.ts');
    await vscode.commands.executeCommand('leftoff.start', { input: { goal: 'Print receipts' } });
    assert.equal((await shop.labels('task'))[0], 'Accept coupons');
    assert.equal((await till.labels('task'))[0], 'Print receipts');
  });

  it('two folders of one repository share its task, and follow its git folder', async () => {
    const repository = shopRepository();
    repository.commit('Add the till', { 'till/main.ts': '' });
    const shop = await new OpenFolder(repository.path).add('src', 'till');
    await vscode.commands.executeCommand('leftoff.start', { root: join(shop.root, 'src'), input: { goal: 'Share' } });
    assert.equal((await started()).projects.all.filter(({ root }) => root.startsWith(shop.root)).length, 1);
    shop.cli('step', 'add', 'Split the till code');
    await shop.row('task', 'Split the till code');
    repository.commit('Split it', { 'till/print.ts': '' });
    await until(() => shop.read().includes('"Split it"'));
  });

  it('a linked work tree is offered the task of the main one, and saves its own on a commit', async () => {
    const repository = shopRepository();
    const path = join(temporaryFolder().path, 'hotfix');
    // Made before the task, which would otherwise come along.
    repository.git('worktree', 'add', path);
    new OpenFolder(repository.path).cli('start', 'Accept coupons');
    const hotfix = await new OpenFolder(path).add();
    assert.deepEqual(await hotfix.labels('task'), ['Other Tasks', 'Accept coupons']);
    await hotfix.run('start', { goal: 'Fix the tax' });
    repository.git('-C', path, 'commit', '--allow-empty', '--message', 'Fix it');
    const file = hotfix.cli('show').task.path;
    await until(() => hotfix.read(file).includes('"Fix it"'));
    // The file lies outside this window's folder, and is still its task.
    hotfix.write({ [file]: hotfix.read(file).replace('## ', '## Next Steps\n\n- [ ] Round the VAT\n\n## ') });
    const { command } = await hotfix.row('task', 'Round the VAT');
    await vscode.commands.executeCommand(command.command, ...command.arguments);
    const { uri } = await until(() => vscode.window.activeTextEditor?.document);
    assert.equal(uri.fsPath, hotfix.uri(file).fsPath);
    const tick = await until(async () => {
      const lenses = await vscode.commands.executeCommand<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uri);
      return lenses.find((lens) => lens.command.title === 'Tick step')?.command;
    });
    await vscode.commands.executeCommand(tick.command, ...tick.arguments);
    await until(() => hotfix.read(file).includes('[x] Round the VAT'));
  });

  it("a fresh clone is offered a remote branch's handoff, to read and to resume", async () => {
    const repository = shopRepository();
    const shop = new OpenFolder(repository.path);
    repository.git('switch', '--create', 'coupons');
    shop.cli('start', 'Accept coupons');
    shop.cli('step', 'add', 'Refuse expired codes');
    const { path } = shop.cli('handoff');
    repository.commit('Hand over', { [path]: shop.read(path) });
    repository.git('switch', 'main');
    const clone = new OpenFolder(join(temporaryFolder().path, 'clone'));
    repository.git('clone', '.', clone.root);
    await clone.add();
    await accepting(clone.run('listHandoffs'));
    assert.match(vscode.window.activeTextEditor.document.getText(), /Refuse expired codes/);
    await vscode.commands.executeCommand('leftoff.resumeHandoff', await clone.row('task', 'Accept coupons'));
    assert.match((await started()).brief.visit.message().body, /Refuse expired codes/);
  });

  it('a folder that is not in the window is not written to', async () => {
    const repository = shopRepository();
    assert.equal(await new OpenFolder(repository.path).run('start', { goal: 'Accept coupons' }), undefined);
    assert.equal(repository.git('status', '--short', '--ignored').trim(), '');
  });

  it('broken settings are named, and the task goes on', async () => {
    const shop = new OpenFolder(shopRepository().path);
    shop.cli('start', 'Accept coupons');
    shop.write({ '.leftoff.json': '{ "taskFolder": 3 }' });
    await shop.add();
    await shop.row('risks', '.leftoff.json: taskFolder must be');
    assert.ok(await shop.run('addStep', { text: 'Refuse expired codes' }));
    await shop.row('task', 'Accept coupons');
  });

  it("an original's state file opens in place, and stays as it is", async () => {
    const shop = new OpenFolder(shopRepository().path);
    cpSync(join(extension.extensionPath, 'test/fixtures/task-state/zh-TW'), shop.root, { recursive: true });
    const before = shop.read('docs/_meta/dev-task-state.md');
    await shop.add();
    await shop.run('resume');
    const { goal, decisions } = shop.cli('show').task;
    assert.equal((await shop.labels('task'))[0], goal);
    await shop.row('decisions', decisions[0].text);
    assert.equal(shop.read('docs/_meta/dev-task-state.md'), before);
  });
});
