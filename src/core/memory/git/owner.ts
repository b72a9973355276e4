/** The repository that owns the store. It is often a submodule or a repository of its own, and not the project's. */
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { readGit, splitRecords, tryGit } from '../../base/git/run';
import type { Project } from '../../base/project/project';
import { linkTarget } from '../../base/store/containment';
import { requireMemoryFolder } from '../folder';

export interface Owner {
  root: string;
  /** The store's path in it: empty, or with a slash at the end. */
  prefix: string;
}

interface TreeFile {
  /** From the topic's folder. */
  name: string;
  object: string;
  isRegular: boolean;
}

export async function findOwner(project: Project): Promise<Owner> {
  const store = requireMemoryFolder(project);
  const command = ['rev-parse', '--show-toplevel', '--show-prefix'];
  const answer = project.isTrusted && (await tryGit(linkTarget(project.root, join(project.root, store)), command));
  const [root, prefix = ''] = answer ? answer.split('\n') : [];
  if (root) return { root, prefix };
  throw new LeftoffError(
    'refused',
    t`Git cannot tell which repository holds ${store}, so nothing there counts as committed.`,
  );
}

/** The full id; nothing if the repository has no such commit. */
export async function findCommit({ root }: Owner, revision: string): Promise<string | undefined> {
  return (await tryGit(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`]))?.trim();
}

export async function requireCommit(owner: Owner, revision: string): Promise<string> {
  const commit = await findCommit(owner, revision);
  if (commit) return commit;
  throw new LeftoffError(
    'bad-input',
    t`The repository at ${owner.root} has no commit ${revision}. It may need a fetch.`,
  );
}

export async function filesInCommit({ root, prefix }: Owner, commit: string, topic: string): Promise<TreeFile[]> {
  const folder = `${prefix}${topic}/`;
  return splitRecords(await readGit(root, ['ls-tree', '-r', '-z', commit, '--', folder])).map((record) => {
    const tab = record.indexOf('\t');
    const [mode = '', , object = ''] = record.slice(0, tab).split(' ');
    return { name: record.slice(tab + 1 + folder.length), object, isRegular: mode.startsWith('100') };
  });
}
