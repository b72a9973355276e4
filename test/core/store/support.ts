import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { FIXTURES, Folder, STORE } from '../../support/repository';

export function linkedTree(shop, ...options) {
  const side = new Folder();
  shop.git('worktree', 'add', ...(options.length > 0 ? options : ['-b', 'side']), side.root);
  return side;
}

/** Every file that git does not track, ignored or not. */
export function untracked(folder) {
  return folder.git('status', '--porcelain', '--ignored');
}

/** Spares the next writer its wait for a killed one. */
export function ageLocks(folder) {
  for (const place of [STORE, '.leftoff', '.leftoff/inbox'])
    if (folder.has(`${place}/lock`)) utimesSync(folder.path(`${place}/lock`), 0, 0);
}

/** What 0.1.0 left after an install, two tasks, a turn, a pause and a prompt. `only` picks among its files. */
export function asOldReleaseLeftIt(folder, only = /./) {
  const files = JSON.parse(readFileSync(join(FIXTURES, 'format-1-stores', 'work-tree.json'), 'utf8'));
  const entries = Object.entries(files).map(([path, text]) => [path.slice('shop/'.length), text]);
  return folder.write(Object.fromEntries(entries.filter(([path]) => only.test(path))));
}
