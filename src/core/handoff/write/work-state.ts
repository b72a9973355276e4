/** What git and the claims say when a handoff is written. It is gathered before the lock is taken. */

import { posix } from 'node:path';
import { t } from '@vscode/l10n';
import { readBranches, readUnpushedCommits } from '../../base/git/branches';
import { type Commit, shortId } from '../../base/git/history';
import { type GitStatus, readStatus } from '../../base/git/status';
import { pathsOf } from '../../base/paths';
import { HANDOFF_NAME } from '../../base/project/project';
import { count, listSome } from '../../base/text';
import type { Context } from '../../operation';
import { type ClaimState, claimState } from '../../task/claims/state';
import { type History, readHistory } from '../../task/history';
import { liveItems } from '../../task/item';
import type { Task } from '../../task/tasks';
import { type Answer, foldInstalled } from '../../task/work/outgoing';
import { splitUncommitted, type UncommittedWork } from '../../task/work/uncommitted';
import { makePatch, type Patch } from './patch';
import { changedOnlyByPointer } from './pointer';

export interface WorkState extends UncommittedWork {
  status: GitStatus;
  history?: History;
  unpushed: Commit[];
  hasRemote: boolean;
  claims: Map<string, ClaimState>;
  patch?: Patch;
}

/** With `patching`, they hold a patch. */
export async function readWorkState(context: Context, task: Task, patching: Answer | undefined): Promise<WorkState> {
  const { project } = context;
  const [status, history, unpushed, branches, work, claims] = await Promise.all([
    readStatus(project),
    readHistory(project, task),
    readUnpushedCommits(project),
    readBranches(project),
    splitUncommitted(context, task),
    Promise.all(
      liveItems(task.items, 'claim').map(async (claim) => [claim.id, await claimState(project, task, claim)] as const),
    ),
  ]);
  const goesAlong = await changedOnlyByPointer(project, pathsOf(status.files));
  const isWork = ({ path }: { path: string }): boolean =>
    path !== goesAlong &&
    (posix.dirname(path) !== project.settings.handoffFolder || !HANDOFF_NAME.test(posix.basename(path)));
  const own = foldInstalled(work.own.filter(isWork));
  const ownPaths = new Set(pathsOf(own));
  const reasons = new Map(work.foreign.map(({ file, reason }) => [file.path, reason]));
  const foreign = foldInstalled(work.foreign.map(({ file }) => file)).filter(
    (file) => isWork(file) && !ownPaths.has(file.path),
  );
  return {
    status: { ...status, files: foldInstalled(status.files.filter(isWork)) },
    history,
    unpushed,
    hasRemote: branches.all.some(({ isRemote }) => isRemote),
    own,
    foreign: foreign.map((file) => ({ file, reason: reasons.get(file.path) ?? 'installed packages' })),
    claims: new Map(claims),
    patch: patching && (await makePatch(context, task, { status, own }, patching)),
  };
}

/** What stays on this machine even after a push, as plain sentences. */
export function whatIsLacking({ status, own, foreign, patch }: WorkState): string[] {
  if (!status.isKnown)
    return [t`Every file, this handoff too: no git repository could be read, so send them another way.`];
  const absent = own.filter(({ path }) => !patch?.included.includes(path)).map(({ path }) => path);
  const others = foreign.map(({ file }) => file.path);
  const lines = [
    absent.length > 0 && t`${count(absent.length, 'uncommitted file')} of this task: ${listSome(absent, 10)}`,
    others.length > 0 && t`${count(others.length, 'uncommitted file')} of other work: ${listSome(others, 10)}`,
    status.commit && !status.branch && t`A branch to switch to: HEAD is detached.`,
    status.stashes > 0 && t`${count(status.stashes, 'stash', 'stashes')}, which git never pushes.`,
  ];
  return lines.filter((line) => typeof line === 'string');
}

/** For the author only: in the document it would be false by the time that someone pulls it. */
export function whatAwaitsPush({ status, unpushed, hasRemote }: WorkState): string[] {
  const commits = unpushed.map(({ id }) => shortId(id));
  const lines = [
    commits.length > 0 && t`${count(commits.length, 'commit')} not pushed yet: ${listSome(commits, 10)}`,
    status.commit && !hasRemote && t`Every commit: no branch has been pushed yet.`,
    status.isKnown && t`This handoff, until it is committed and pushed.`,
  ];
  return lines.filter((line) => typeof line === 'string');
}
