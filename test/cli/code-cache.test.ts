import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { filesIn } from '../core/search/support';
import { Folder, repository } from '../support/repository';

test('it starts although a power cut has left zeros in its compiled code', () => {
  const [shop, home] = [repository(), new Folder()];
  const search = () => shop.cli(['search', 'cart'], { env: { ...process.env, LEFTOFF_HOME: home.root } });
  const { stdout } = search();
  const compiled = filesIn(home.path('cache/code'));
  expect(compiled).not.toEqual([]);
  for (const path of compiled) writeFileSync(path, readFileSync(path).fill(0, 4096, 5 * 4096));
  expect(search()).toMatchObject({ status: 0, stdout });
});

test('sound compiled code is used, and so is seldom written again', () => {
  const [shop, home] = [repository(), new Folder()];
  const versions = Array.from({ length: 8 }, () => {
    shop.cli(['--version'], { env: { ...process.env, LEFTOFF_HOME: home.root } });
    return filesIn(home.path('cache/code'))
      .map((path) => statSync(path).mtimeMs)
      .join();
  });
  expect(new Set(versions).size).toBeLessThan(7);
});

test('a run that reaches new code adds it to what is kept', () => {
  const [shop, home] = [repository(), new Folder()];
  // A run counts as short by its uptime, which on a busy machine none would be.
  home.write({ 'short.cjs': 'process.uptime = () => 0;' });
  const env = { ...process.env, LEFTOFF_HOME: home.root, NODE_OPTIONS: `-r ${JSON.stringify(home.path('short.cjs'))}` };
  const keptAfter = (...args) => {
    shop.cli(args, { env });
    return statSync(filesIn(home.path('cache/code'))[0]).size;
  };
  const forHelp = keptAfter('show', '--help');
  expect(keptAfter('show')).toBeGreaterThan(forHelp + 20_000);
});
