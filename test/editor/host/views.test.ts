import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { after, before, describe, it } from 'mocha';
import * as vscode from 'vscode';
import {
  click,
  closeFolders,
  cursor,
  extension,
  OpenFolder,
  STATE,
  setting,
  shopRepository,
  started,
  until,
} from './support';

describe('the views', () => {
  const repository = shopRepository();
  const shop = new OpenFolder(repository.path);
  const badge = async () => (await started()).views.risks.view.badge?.value ?? 0;
  const problems = (code: string) =>
    vscode.languages
      .getDiagnostics()
      .flatMap(([uri, all]) =>
        all.filter((one) => one.code === code).map((one) => ({ uri, ...one, range: one.range })),
      );

  before(async () => {
    // A save that follows a change of branch would write into a folder while it is being deleted.
    await setting('leftoff.autoSave.enabled', false);
    await shop.add();
  });

  after(async () => {
    await closeFolders();
    await setting('leftoff.autoSave.enabled');
  });

  it('follow the command line', async () => {
    shop.cli('start', 'Accept coupons');
    shop.cli('step', 'add', 'Refuse expired codes', '--file', 'src/cart.ts:2');
    const step = await shop.row('task', 'Refuse expired codes');
    assert.deepEqual(step.checkboxState, {
      state: vscode.TreeItemCheckboxState.Unchecked,
      accessibilityInformation: { label: 'Done: Refuse expired codes' },
    });
    assert.deepEqual(await shop.labels('task'), ['Accept coupons', 'Steps', 'Refuse expired codes']);
  });

  it('follow an edit by hand', async () => {
    shop.write({ [STATE]: shop.read().replace('[ ] Refuse', '[x] Refuse') });
    await until(async () => (await shop.row('task', 'Steps')).description === '1 of 1 done');
  });

  it('show stored text as it is, with nothing in it active', async () => {
    const text = '**Run** [this](command:workbench.action.quit) $(zap) <b>now</b>';
    await shop.run('addConstraint', { text });
    const { label, tooltip } = await shop.row('task', 'Run');
    assert.deepEqual({ label, tooltip }, { label: text, tooltip: text });
  });

  it('list a problem once, with a quick fix, whether or not the task file is open', async () => {
    await shop.run('addStep', { text: 'Continue' });
    const { uri, range } = await until(() => problems('vague-step')[0]);
    await shop.open(STATE);
    const fixes = async () =>
      (
        await vscode.commands.executeCommand<vscode.CodeAction[]>('vscode.executeCodeActionProvider', uri, range)
      ).filter(({ title }) => title === 'Reword the step');
    await until(() =>
      vscode.commands.executeCommand<unknown[]>('vscode.executeCodeLensProvider', uri).then((all) => all[0]),
    );
    await until(async () => problems('vague-step').length === 1 && (await fixes()).length === 1);
  });

  it('remove an item from its row', async () => {
    await shop.run('forget', { ...(await shop.row('task', 'Continue')).content.actions.forget, yes: true });
    assert.doesNotMatch(shop.read(), /Continue/);
  });

  it("reveal an item's line, and the line that it cites", async () => {
    const step = await shop.row('task', 'Refuse expired codes');
    await click(step);
    await until(() => cursor() === `${STATE}:${shop.cli('show').task.steps[0].line}:1`);
    await vscode.commands.executeCommand('leftoff.openCitedFile', step);
    await until(() => cursor() === 'src/cart.ts:2:1');
  });

  it('group work in progress, and put no badge on it', async () => {
    shop.write(Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [`src/${name}.ts`, ''])));
    await shop.row('risks', '4 uncommitted files');
    assert.equal((await shop.row('risks', 'd.ts')).description, 'src');
    assert.equal(await badge(), 0);
    assert.equal(problems('uncommitted-work').length, 0);
    assert.deepEqual(vscode.languages.getDiagnostics(shop.uri('src/a.ts')), []);
  });

  it('count open risks and warnings in the badge', async () => {
    await shop.run('addRisk', { text: 'A code may be shared online' });
    await shop.run('addStep', { text: 'Keep going' });
    await until(async () => (await badge()) === 2);
    await vscode.commands.executeCommand('leftoff.resolve', await shop.row('risks', 'shared online'));
    await vscode.commands.executeCommand('leftoff.dismiss', await shop.row('risks', 'does not say what to do'));
    await until(async () => (await badge()) === 0);
  });

  it('fix a finding with one click', async () => {
    repository.git('mv', 'src/cart.ts', 'src/basket.ts');
    await shop.run('reopen', { id: shop.cli('show').task.steps[0].id });
    const isRenamed = ({ content }) => content.key.startsWith('stale-reference') && content.actions.applyFix;
    await vscode.commands.executeCommand(
      'leftoff.applyFix',
      await until(async () => (await shop.rows('risks')).find(isRenamed)),
    );
    assert.deepEqual(shop.cli('show').task.steps[0].files, ['src/basket.ts:2']);
  });

  it('list work memory as it appears, and open a fragment', async () => {
    cpSync(join(extension.extensionPath, 'test/fixtures/workmemory/en'), shop.root, { recursive: true });
    await click(await shop.row('memory', 'Superseded: Prices as floats'));
    await until(() => cursor().startsWith('AgentCommands/WorkMemory/coupons/decision_floats.md'));
    assert.equal((await shop.row('memory', 'Gift wrap')).description, 'archived, 1 fragment');
  });

  it('list a topic of 5,000 fragments a page at a time', async () => {
    const paths = Array.from({ length: 5000 }, (_, number) => `AgentCommands/WorkMemory/many/state_${number}.md`);
    shop.write({ '.git/info/exclude': 'many/\n', ...Object.fromEntries(paths.map((path) => [path, ''])) });
    const topic = await until(async () =>
      (await shop.rows('memory')).find((row) => row.description === '5000 fragments'),
    );
    const tree = (await started()).views.memory;
    const [states] = await tree.getChildren(topic);
    const page = await tree.getChildren(states);
    assert.equal(page.at(-1).label, '4500 more');
  });

  it('ask the core, and so git, for nothing while nothing changes', async () => {
    const project = (await started()).projects.at(shop.root);
    // Looking into a stash must not itself count as a change in git's folder.
    repository.git('stash', 'store', '--message', 'Set aside', repository.git('stash', 'create').trim());
    const { core } = project;
    let calls = 0;
    Object.assign(project, { core: (...args: Parameters<typeof core>) => ++calls && core(...args) });
    await until(async () => {
      const before = calls;
      await sleep(4000);
      return calls === before;
    });
  });

  it('offer the task of another branch, and a handoff', async () => {
    await shop.run('handoff', { withPatch: false });
    // A task in use would come along.
    shop.cli('pause');
    repository.git('switch', '--create', 'other');
    await shop.row('task', 'Handoffs');
    const offer = await shop.row('task', 'Accept coupons');
    assert.match(String(offer.description), /^main/);
    await shop.run('switchTask', { ...offer.content.actions.switchTask, bring: true });
    assert.equal(shop.cli('show').task.branch, 'other');
  });

  it('offer a task back whose file was deleted', async () => {
    rmSync(join(shop.root, STATE));
    await until(async () => String((await shop.row('task', 'Accept coupons')).description).includes('is gone'));
  });

  it('show on a click a task that is no file here', async () => {
    await click(await shop.row('task', 'Accept coupons'));
    await until(() => vscode.window.activeTextEditor?.document.uri.path.startsWith('/Accept coupons'));
    assert.match(vscode.window.activeTextEditor.document.getText(), /Accept coupons/);
  });
});
