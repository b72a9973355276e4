import assert from 'node:assert/strict';
import { after, afterEach, before, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { card, fragment, STORE } from '../../support/memory';
import { accepting, closeFolders, cursor, OpenFolder, STATE, shopRepository, started, type, until } from './support';

const { executeCommand } = vscode.commands;

/** Dismisses whatever the command asks. */
async function dismissing<T>(command: PromiseLike<T>): Promise<T> {
  const ended = Promise.resolve(command).then(() => true);
  await until(() => Promise.race([ended, executeCommand('workbench.action.closeQuickOpen').then(() => false)]));
  return command;
}

describe('with Auto Save off', () => {
  const repository = shopRepository('unsaved shop');
  const shop = new OpenFolder(repository.path);
  const edit = async (path: string, text: string, line = 0) => {
    const editor = await shop.open(path);
    await type(editor, text, line);
    return editor.document;
  };

  before(async () => {
    repository.commit('Remember', {
      'src/other.ts': 'other\n',
      'TODO.md': '# Notes\n\n## Tea\n\nThe samovar leaks.\n',
      ...card('coupons'),
      ...fragment('coupons/pitfall_zone', { title: 'Dates are local' }, 'Convert first.'),
    });
    await shop.add();
    await shop.run('start', { goal: 'Accept coupons', adopt: true });
    assert.equal(vscode.workspace.getConfiguration().get('files.autoSave'), 'off');
  });
  afterEach(async () => {
    await vscode.workspace.saveAll();
    await executeCommand('workbench.action.closeAllEditors');
    await executeCommand('notifications.clearAll');
  });
  after(closeFolders);

  it('hands off unsaved edits, and saves none if that is cancelled', async () => {
    const document = await edit('src/cart.ts', 'unsaved();\n');
    assert.equal(await dismissing(shop.run('handoff')), undefined);
    assert.ok(document.isDirty);
    const { path } = await accepting(shop.run('handoff'));
    assert.match(shop.read(path), /^\+unsaved\(\);$/m);
  });

  it('ticks a typed step whose rewording is unsaved', async () => {
    shop.write({
      [STATE]: shop.read().replace('<!-- leftoff', '## Steps\n\n- [ ] Weigh\n- [ ] Pack\n- [ ] Send\n\n$&'),
    });
    const row = await shop.row('task', 'Pack');
    const { document } = await shop.open(STATE);
    const change = new vscode.WorkspaceEdit();
    change.insert(document.uri, document.positionAt(document.getText().indexOf('Pack') + 4), ' the tins');
    await vscode.workspace.applyEdit(change);
    await shop.run('tickStep', { id: row.content.key });
    const steps = shop.cli('show').task.steps.map(({ text, done }) => `${text} ${done}`);
    assert.deepEqual(steps, ['Weigh false', 'Pack the tins true', 'Send false']);
  });

  it('opens a hit at its line in an unsaved task, and in a note, which stays unsaved', async () => {
    // Accepting the row that tells of indexing cancels the search.
    const search = (input: object) => until(() => accepting(shop.run('search', input)));
    const line = shop.read().split('\n').indexOf('- [ ] Send') + 1;
    await edit(STATE, '\n\n', 1);
    await search({ query: 'send', kind: 'task' });
    await until(() => cursor().endsWith(`dev-task-state.md:${line + 2}:1`));
    const note = await edit('TODO.md', 'One.\nTwo.\nThree.\n', 1);
    await search({ query: 'samovar' });
    await until(() => cursor() === 'TODO.md:8:1');
    assert.ok(note.isDirty);
  });

  it("cites the cursor's line in a pitfall", async () => {
    await shop.open('src/cart.ts', new vscode.Range(1, 3, 1, 3));
    const { path } = await accepting(shop.run('addPitfall', { title: 'Round last', body: 'Or lose cents.' }));
    assert.match(shop.read(path), /related_docs: \[src\/cart.ts:2\]/);
  });

  it('asks before a fragment is retired with nothing written, and puts it back', async () => {
    const zone = { topic: 'coupons', id: 'pitfall_zone' };
    const status = () => /status: (\w+)/.exec(shop.read(`${STORE}/coupons/pitfall_zone.md`))[1];
    assert.equal(await accepting(shop.run('memorySupersede', zone)), undefined);
    assert.equal(status(), 'active');
    shop.cli('memory', 'supersede', '--topic', zone.topic, '--id', zone.id);
    await shop.run('memorySupersede', { ...zone, undo: true });
    assert.equal(status(), 'active');
  });

  it('saves no other file for a restore, and offers to undo it', async () => {
    const { id } = await shop.run('createSnapshot');
    const kept = shop.read('src/cart.ts');
    shop.write({ 'src/cart.ts': 'later();\n' });
    const other = await edit('src/other.ts', 'typed\n');
    // The test's editor refuses to show the question, which cancels the restore.
    assert.equal(await shop.run('restoreSnapshot', { id }), undefined);
    assert.deepEqual([other.isDirty, shop.read('src/cart.ts')], [true, 'later();\n']);
    await executeCommand('notifications.clearAll');
    await shop.run('restoreSnapshot', { id, yes: true });
    assert.deepEqual([other.isDirty, shop.read('src/cart.ts')], [true, kept]);
    await until(async () => {
      await executeCommand('notifications.focusToasts');
      await executeCommand('notification.acceptPrimaryAction');
      return shop.read('src/cart.ts') === 'later();\n';
    });
  });

  it('offers a current draft in place of an edited one', async () => {
    repository.git('switch', '-c', 'weigh');
    repository.commit('Weigh the parcels', { 'src/weigh.ts': '1\n' });
    const { path } = await shop.run('draftPullRequest');
    shop.write({ [path]: 'My own words.\n' });
    repository.commit('Stamp the parcels', { 'src/stamp.ts': '1\n' });
    await accepting(shop.run('draftPullRequest'));
    assert.match(shop.read(path), /Stamp the parcels/);
  });

  it("goes to another branch's task, or brings it", async () => {
    repository.git('switch', '-c', 'post');
    const { id } = shop.cli('start', 'Post the parcels');
    const leave = async () => {
      repository.git('switch', 'weigh');
      await (await started()).projects.at(shop.root).reload();
    };
    const branchOfTask = () => shop.cli('task', 'list').tasks.find((task) => task.id === id).branch;
    await leave();
    await accepting(shop.run('switchTask', { id }));
    assert.deepEqual([repository.git('branch', '--show-current').trim(), branchOfTask()], ['post', 'post']);
    await leave();
    await shop.run('switchTask', { id, bring: true });
    assert.equal(branchOfTask(), 'weigh');
  });
});
