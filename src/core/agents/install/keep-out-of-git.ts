import { basename, dirname } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { tryGit } from '../../base/git/run';
import { readOtherWorktrees } from '../../base/git/worktrees';
import { ORIGINAL_JOURNAL, type Project } from '../../base/project/project';
import { pathWithin, realPath } from '../../base/store/containment';
import { keepPrivate } from '../../base/store/private-files';
import { transact } from '../../base/store/transaction';
import type { Note } from './describe';
import type { Change } from './plan';

/** For changes that hold this machine's paths. A user's settings may be kept in a repository of their own. */
export async function checkTracked(project: Project, changes: Change[]): Promise<Note[]> {
  const notes: Note[] = [];
  for (const { client, path, action } of changes) {
    const target = realPath(path);
    if (action !== 'change' || !(await tryGit(dirname(target), ['ls-files', '--', basename(target)]))) continue;
    if (pathWithin(project.root, target) !== undefined) {
      const advice = t`Stop tracking it, or keep those settings outside the project. Nothing was changed.`;
      throw new LeftoffError('refused', t`Git tracks ${target}, which would gain a path of this machine. ${advice}`);
    }
    const text = t`Git tracks ${target}. Leftoff's entries in it name this machine's paths, so leave them out of commits.`;
    notes.push({ client, kind: 'info', text });
  }
  return notes;
}

/** A journal that devlog-tracker's user committed stays tracked. */
export async function checkTrackedJournal({ root }: Project): Promise<Note[]> {
  if (!(await tryGit(root, ['ls-files', '--', ORIGINAL_JOURNAL]))) return [];
  const text = t`Git tracks ${ORIGINAL_JOURNAL}/, so prompts and replies go into your commits, with known kinds of secrets masked.`;
  return [{ kind: 'info', text }];
}

/** For those of the files that lie in one of the project's work trees. */
export async function ignoreInGit(project: Project, changes: Change[]): Promise<void> {
  const roots = [project.root, ...(await readOtherWorktrees(project))];
  const names = new Set(changes.flatMap(({ path }) => roots.flatMap((root) => pathWithin(root, realPath(path)) ?? [])));
  if (names.size > 0) await transact(project, (transaction) => keepPrivate(project, transaction, '.', [...names]));
}
