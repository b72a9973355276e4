import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { keepSnapshot } from '../../../src/core/snapshots/take';
import { Folder } from '../../support/repository';

export const CART = 'src/cart.ts';
export const SHELF = '.git/leftoff/snapshots';

export const keep = async (folder, trigger = 'pause') => keepSnapshot(await folder.context(), trigger);
export const create = async (folder) => (await folder.run('createSnapshot')).id;
export const list = async (folder) => (await folder.run('listSnapshots')).snapshots;
export const restore = (folder, id, input = {}) => folder.run('restoreSnapshot', { id, yes: true, ...input });
export const settings = (values) => ({ '.leftoff.json': JSON.stringify(values) });

export function folderOf(folder, id, shelf = SHELF) {
  const name = readdirSync(folder.path(shelf)).find((candidate) => candidate.includes(`-${id}-`));
  return join(folder.path(shelf), name);
}

export function wipe(folder) {
  folder.git('reset', '--hard');
  folder.git('clean', '-fdx');
  folder.git('reflog', 'expire', '--expire=now', '--all');
  folder.git('gc', '--prune=now');
}

/** The git commands that `action` runs, by git's own trace. */
export async function gitCommandsOf(action) {
  const trace = new Folder().path('trace');
  process.env.GIT_TRACE = trace;
  try {
    await action();
  } finally {
    delete process.env.GIT_TRACE;
  }
  const log = existsSync(trace) ? readFileSync(trace, 'utf8') : '';
  return [...log.matchAll(/built-in: git (\S+)/g)].map(([, command]) => command);
}

export const BASE = Array.from({ length: 12 }, (_, index) => `export const line${index} = ${index};\n`).join('');
/** The text with one of its lines changed. */
export const edited = (line, value, text = BASE) => text.replace(new RegExp(`(line${line} = ).*;`), `$1${value};`);

/** The findings that offer a restore, or would if there were a copy. */
export async function losses(folder) {
  return (await folder.findings('workspace-drift')).filter(({ message }) => /reverted|dropped|taken out/.test(message));
}

export const applyFix = (folder, { fix }) => folder.run(fix.operation, { ...fix.input, yes: true });
