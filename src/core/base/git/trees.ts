/** What a stash or a branch changed, read from trees alone. */
import { readGit, splitRecords } from './run';

export interface Version {
  object: string;
  mode: string;
}

export interface Change {
  /** Differs from `path` only for a rename. */
  from: string;
  path: string;
  before?: Version;
  after?: Version;
}

export const RAW_CHANGES = ['-r', '-z', '--raw', '--no-abbrev'];
/** All that git can tell without the files' contents, which a partial clone lacks. */
export const EXACT_RENAMES = '-M100%';

export async function readChanges(root: string, from: string, to: string): Promise<Change[]> {
  const compare = (renames: string): Promise<string> =>
    readGit(root, ['diff-tree', ...RAW_CHANGES, renames, '-l1000', from, to]);
  return parseChanges(await compare('-M').catch(() => compare(EXACT_RENAMES)));
}

/** The commit of a stash's untracked files has no parent. */
export async function readUntracked(root: string, commit: string | undefined): Promise<Change[]> {
  return commit ? parseChanges(await readGit(root, ['diff-tree', ...RAW_CHANGES, '--root', commit])) : [];
}

export function parseChanges(output: string): Change[] {
  const changes: Change[] = [];
  const records = splitRecords(output).values();
  for (const record of records) {
    const [, oldMode, newMode, oldObject, newObject, letter] = /^\n?:(\d+) (\d+) (\w+) (\w+) (\w)/.exec(record) ?? [];
    if (!letter) continue;
    const from = records.next().value ?? '';
    const path = letter === 'R' ? (records.next().value ?? '') : from;
    changes.push({ from, path, before: versionOf(oldMode, oldObject), after: versionOf(newMode, newObject) });
  }
  return changes;
}

function versionOf(mode = '', object = ''): Version | undefined {
  return Number(mode) ? { mode, object } : undefined;
}
