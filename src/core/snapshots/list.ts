import { t } from '@vscode/l10n';
import { pathsOf } from '../base/paths';
import { count } from '../base/text';
import { ago } from '../base/time';
import type { Context, Outcome } from '../operation';
import { describeContents } from './describe';
import { describeTrigger, type Skipped, type Trigger } from './manifest';
import { listStored, readManifest } from './store';

export interface ListedSnapshot {
  id: string;
  at: string;
  trigger: Trigger;
  branch: string | null;
  commit: string | null;
  /** The uncommitted work, deleted files too. */
  files: string[];
  /** Those of the files that had another version staged. */
  staged: string[];
  tasks: string[];
  skipped: Skipped[];
  /** Only if it was taken in another work tree. */
  worktree?: string;
}

export async function listSnapshots(
  _input: object,
  { project, now }: Context,
): Promise<Outcome<{ snapshots: ListedSnapshot[] }>> {
  const snapshots: ListedSnapshot[] = [];
  const rows = listStored(project).map((stored) => {
    const { id, trigger } = stored;
    const manifest = readManifest(stored);
    if (!manifest) return t`${id}  cannot be read: ${stored.folder}`;
    const { at, root, state } = manifest;
    const { branch = null, commit = null, skipped } = state;
    const worktree = root === project.root ? undefined : root;
    const paths = { files: pathsOf(state.files), staged: pathsOf(state.staged), tasks: pathsOf(state.tasks) };
    snapshots.push({ id, at, trigger, branch, commit, ...paths, skipped, worktree });
    const circumstances = [describeTrigger(trigger), branch, worktree && t`in ${worktree}`];
    const leftOut = skipped.length > 0 ? t`; ${count(skipped.length, 'path')} skipped` : '';
    return `${id}  ${ago(at, now)} (${circumstances.filter(Boolean).join(', ')}): ${describeContents(state)}${leftOut}`;
  });
  return { data: { snapshots }, text: rows.join('\n') || t`There is no snapshot yet. A pause takes one.` };
}
