import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CACHES } from '../../../src/core/base/project/folders';
import { openProject } from '../../../src/core/base/project/project';
import { Folder, repository } from '../../support/repository';
import { ClaudeTranscript, CodexTranscript, said, sessionsOf } from './support';

const promptsOf = async (folder) => (await sessionsOf(folder)).flatMap((session) => said(session)).sort();

test.each([ClaudeTranscript, CodexTranscript])('finds and reads a session, and what is added later', async (Writer) => {
  const shop = repository();
  new Writer(repository().root).prompt('Another project');
  const writer = new Writer(shop.path('src')).prompt('Round the totals').edit('cart.ts').reply('Rounded.');
  expect(await sessionsOf(shop)).toMatchObject([{ id: writer.id, branch: 'main', files: ['src/cart.ts'] }]);
  writer.prompt('Commit it').shell('git commit -m "Round totals" -m "Cents are whole."', '[main abc1234] Round totals');
  const [session] = await sessionsOf(shop);
  expect(said(session)).toEqual(['Round the totals', 'Commit it']);
  expect(said(session, 'reply')).toEqual(['Rounded.']);
  expect(session.commits).toMatchObject([{ hash: 'abc1234', message: 'Round totals\n\nCents are whole.' }]);
});

test('a session belongs where its records say, not where its folder is named after', async () => {
  const shop = repository();
  mkdirSync(shop.path('vendor/.git'), { recursive: true });
  const own = new ClaudeTranscript(shop.path('src')).prompt('Ours');
  const twin = new ClaudeTranscript(`${shop.root}-src`).prompt('A sibling');
  new ClaudeTranscript(shop.path('vendor')).prompt('A nested repository');
  new ClaudeTranscript(dirname(shop.root)).prompt('The folder above');
  expect(dirname(twin.path)).toBe(dirname(own.path));
  expect(await promptsOf(shop)).toEqual(['Ours']);
});

test('a session that ran through a link is found, and its files are named from the root', async () => {
  const shop = repository();
  const link = new Folder().path('link');
  symlinkSync(shop.root, link, 'junction');
  new ClaudeTranscript(link).prompt('Linked').edit('src/cart.ts');
  expect(await sessionsOf(shop)).toMatchObject([{ files: ['src/cart.ts'] }]);
});

test('work trees share their sessions, also once one is removed, until another repository stands there', async () => {
  const shop = repository();
  const tree = new Folder(new Folder().path('tree'));
  new CodexTranscript(tree.root).prompt('In the tree').edit('src/cart.ts');
  new ClaudeTranscript(shop.root).prompt('In the root');
  expect(await promptsOf(shop)).toEqual(['In the root']);
  shop.git('worktree', 'add', tree.root);
  expect(await promptsOf(tree)).toEqual(['In the root', 'In the tree']);
  shop.git('worktree', 'remove', tree.root);
  expect((await sessionsOf(shop)).flatMap(({ files }) => files)).toEqual(['src/cart.ts']);
  mkdirSync(tree.root);
  tree.git('init');
  expect(await promptsOf(shop)).toEqual(['In the root']);
});

test('it follows a session that was empty at first, archived, and deleted', async () => {
  const shop = repository();
  const claude = new ClaudeTranscript(shop.root).append({ type: 'file-history-snapshot' });
  const codex = new CodexTranscript(shop.root).prompt('Archived');
  expect(await promptsOf(shop)).toEqual(['Archived']);
  claude.prompt('Late');
  const archived = join(homedir(), '.codex', 'archived_sessions', 'rollout.jsonl');
  mkdirSync(dirname(archived), { recursive: true });
  renameSync(codex.path, archived);
  expect(await promptsOf(shop)).toEqual(['Archived', 'Late']);
  rmSync(archived);
  expect(await promptsOf(shop)).toEqual(['Late']);
  expect(readdirSync(join(CACHES.sessions.folder(await openProject(shop.root)), 'read'))).toHaveLength(1);
});

test.each([
  (text) => text.slice(0, 40),
  (text) => text.replace('Round', 'Wrong').replace('"own":[', '"x":['),
  () => 'null',
])('a damaged cache is made again', async (damage) => {
  const shop = repository();
  new ClaudeTranscript(shop.root).prompt('Round the totals');
  await sessionsOf(shop);
  const folder = CACHES.sessions.folder(await openProject(shop.root));
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) => each.isFile())) {
    const path = join(entry.parentPath, entry.name);
    writeFileSync(path, damage(readFileSync(path, 'utf8')));
  }
  expect(await promptsOf(shop)).toEqual(['Round the totals']);
});
