import assert from 'node:assert/strict';
import { after, before, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { CODE, card, fragment, STORE } from '../../support/memory';
import { accepting, closeFolders, cursor, OpenFolder, shopRepository, type, until } from './support';

describe('work memory', () => {
  const repository = shopRepository();
  const shop = new OpenFolder(repository.path);
  const ZONE = `${STORE}/coupons/pitfall_zone.md`;

  const ask = <T>(provider: string, path: string, ...rest: unknown[]) =>
    vscode.commands.executeCommand<T>(`vscode.execute${provider}Provider`, shop.uri(path), ...rest);
  const lensesOf = async (path: string) =>
    (await ask<vscode.CodeLens[]>('CodeLens', path)).flatMap(({ range, command }) =>
      command?.command === 'leftoff.reveal' ? `${range.start.line + 1} ${command.title.replace(/\s/, ' ')}` : [],
    );
  const shows = (path: string, ...lenses: string[]) =>
    until(async () => (await lensesOf(path)).join() === lenses.join());
  const act = async (command: string, label: string) =>
    vscode.commands.executeCommand(`leftoff.${command}`, await shop.row('memory', label));

  before(async () => {
    const body = 'Convert first. ![x](https://example.com/x.png) [go](command:leftoff.finish)';
    repository.commit('Remember', {
      'src/cart.ts': CODE,
      ...card('coupons'),
      ...fragment(
        'coupons/pitfall_zone',
        { title: 'Dates are local', related_docs: ['src/cart.ts:10-11'], links: ['gone/x'] },
        body,
      ),
    });
    await shop.add();
  });
  after(closeFolders);

  it('has a lens and a hover that follow unsaved edits', async () => {
    const editor = await shop.open('src/cart.ts');
    await shows('src/cart.ts', '10 $(flame) Pitfall: Dates are local');
    await type(editor, 'one();\ntwo();\n');
    await shows('src/cart.ts', '12 $(flame) Pitfall: Dates are local');
    const hoverAt = async (line: number) =>
      (await ask<vscode.Hover[]>('Hover', 'src/cart.ts', new vscode.Position(line - 1, 5)))
        .flatMap(({ contents }) => contents.map((content) => (content as vscode.MarkdownString).value))
        .join();
    assert.match(await hoverAt(13), /Convert first/);
    assert.doesNotMatch(await hoverAt(13), /!\[x\]|go\]\(command/);
    assert.doesNotMatch(await hoverAt(14), /Convert first/);
    await editor.document.save();
  });

  it('follows a rename, also from the row', async () => {
    repository.git('mv', 'src/cart.ts', 'src/basket.ts');
    repository.git('commit', '--all', '--message', 'Rename');
    await act('openCitedFile', 'Dates are local');
    await until(() => cursor() === 'src/basket.ts:12:1');
    await shows('src/basket.ts', '12 $(flame) Pitfall: Dates are local');
  });

  it('adds a pitfall on the selected lines of an unsaved file', async () => {
    const editor = await shop.open('src/basket.ts');
    await type(editor, 'three();\n');
    editor.selection = new vscode.Selection(19, 0, 21, 0);
    const { path } = await accepting(shop.run('addPitfall', { title: 'Round last', body: 'Or cents go missing.' }));
    assert.match(shop.read(path), /related_docs: \[src\/basket.ts:20-21\]/);
    await shows('src/basket.ts', '13 $(flame) Pitfall: Dates are local', '20 $(flame) Pitfall: Round last');
  });

  it('reports a cited file that is gone once, also while its fragment is open', async () => {
    const path = `${STORE}/coupons/pitfall_till.md`;
    repository.commit(
      'Remember the till',
      fragment('coupons/pitfall_till', { title: 'The till rounds', related_docs: ['src/till.ts'] }),
    );
    const reports = () =>
      vscode.languages.getDiagnostics(shop.uri(path)).filter(({ code }) => code === 'memory-broken-reference');
    await until(() => reports().length === 1);
    assert.deepEqual(vscode.languages.getDiagnostics(shop.uri(ZONE)), [], 'A broken link is only information.');
    await shop.open(path);
    await until(() => reports().length === 1 && reports()[0].range.start.character > 0);
  });

  it('links the task, and keeps its decision when it ends', async () => {
    await shop.run('start', { goal: 'Accept coupons', adopt: true });
    await shop.run('decide', { text: 'Store cents', why: 'Floats drift', file: [] });
    await act('linkTopic', 'The coupons');
    assert.match(String((await shop.row('memory', 'The coupons')).description), /^this task/);
    await shop.run('finish', { keep: true });
    assert.deepEqual((await shop.labels('memory')).slice(0, 4), [
      'The coupons',
      'Decisions',
      'Store cents',
      'Pitfalls',
    ]);
  });

  it('takes the lenses of an archived topic away, and brings them back', async () => {
    repository.git('add', '--all');
    repository.git('commit', '--message', 'Keep');
    await act('memoryArchive', 'The coupons');
    await shows('src/basket.ts');
    await act('restoreTopic', 'The coupons');
    await until(async () => (await lensesOf('src/basket.ts')).length === 2);
  });
});
