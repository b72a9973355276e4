import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { filesIn } from '../core/search/support';
import { Folder, repository } from '../support/repository';

test('it starts although a power cut has left zeros in its compiled code', () => {
  const [shop, home] = [repository(), new Folder()];
  const search = () => shop.cli(['search', 'cart'], { env: { ...process.env, LEFTOFF_HOME: home.root } });
  const { stdout } = search();
  const compiled = filesIn(home.path('cache/code'));
  expect(compiled).not.toEqual([]);
  // Sound code with such a block would never be used.
  expect(compiled.filter((path) => readFileSync(path).includes(Buffer.alloc(4096)))).toEqual([]);
  for (const path of compiled) writeFileSync(path, readFileSync(path).fill(0, 4096, 5 * 4096));
  expect(search()).toMatchObject({ status: 0, stdout });
});
