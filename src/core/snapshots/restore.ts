import { t } from '@vscode/l10n';
import { ConfirmationNeeded, LeftoffError, messageOf } from '../base/errors';
import { shortId } from '../base/git/history';
import { readGit, splitRecords } from '../base/git/run';
import { pathsOf } from '../base/paths';
import type { Project } from '../base/project/project';
import { isCovered } from '../base/store/containment';
import { term } from '../base/terms';
import { count, padded } from '../base/text';
import { ago } from '../base/time';
import type { Context, Outcome } from '../operation';
import { capture } from './capture';
import { describeSkipped, fileOption, section, stagedHint } from './describe';
import type { Loss } from './ledger';
import { readLostWork, recordLosses } from './lost';
import type { Skipped, State } from './manifest';
import { mergeWork, type Target } from './merge';
import { prune } from './prune';
import { isSelected, readSnapshot, type Selection, type Snapshot } from './read';
import { readCommittedSince, readUncommitted } from './repositories';
import { applyFiles, type FileChange, planFiles } from './restore-files';
import { applyTasks, planTasks } from './restore-tasks';
import { keepState } from './take';
import { readSelected } from './versions';

interface Restored {
  id: string;
  /** Those that were written or deleted. */
  files: string[];
  /** The snapshot that undoes it. Nothing if no file was changed. */
  undo: string | null;
  /** The files that it takes from that snapshot: all but the tasks that were not there. */
  undoFiles?: string[];
  /** The files that could not be merged cleanly, if there are any. */
  conflicts?: string[];
}

export async function restoreSnapshot(
  { id, yes, exact, lost, ...asked }: Selection & { id: string; yes: boolean; exact: boolean; lost: boolean },
  context: Context,
): Promise<Outcome<Restored>> {
  const { project, now } = context;
  if (!project.isTrusted)
    throw new LeftoffError('refused', t`Leftoff restores nothing in a folder that is not trusted.`);
  const snapshot = readSnapshot(project, id);
  const loss = (await readLostWork(project)).find((each) => each.id === snapshot.id);
  if (lost && !loss) throw new LeftoffError('bad-input', t`Snapshot ${snapshot.id} holds no work that is lost.`);
  const lostPaths = lost && loss ? pathsOf(loss.files).filter((path) => isSelected(path, asked)) : [];
  const selection = lostPaths.length > 0 ? { ...asked, file: lostPaths } : asked;
  const selected = await readSelected(project, snapshot, selection);
  // Without the commit that the work was made on, there is nothing to merge from.
  const isWhole = exact || !(await readCommittedSince(project, snapshot.state)).isKnown;
  const merged = isWhole ? selected.files : await mergeOntoPresent(project, snapshot, selected.files, loss);
  const targets = [...merged, ...selected.clean];
  const files = await planFiles(project.root, targets);
  const conflicted = targets.filter(({ conflict }) => conflict);
  const conflicts = conflicted.length > 0 ? { conflicts: pathsOf(conflicted) } : undefined;
  const tasks = await planTasks(context, snapshot, selected.tasks, selection.file);
  const changes: FileChange[] = [...files, ...tasks.changes];
  const notes = [
    ...describeConflicts(snapshot, conflicted),
    ...tasks.notes,
    ...stagedHint('restore', snapshot, selection),
    ...(selection.file.length > 0 ? [] : describeSkipped(snapshot.state.skipped, t`Not in the snapshot:`)),
  ];
  if (changes.length === 0) {
    const text = [t`Nothing to restore from that snapshot.`, ...notes].join('\n');
    return { data: { id: snapshot.id, files: [], undo: null, ...conflicts }, text, failed: Boolean(conflicts) };
  }

  await refuseUnknownToGit(project, files);
  const present = await capture(project, 'restore', pathsOf(files));
  refuseUnkept(files, present.state);
  if (isWhole && files.length > 0) notes.unshift(...describeOtherBase(snapshot, present.state));
  const lines = changes.map(describeChange);
  if (!yes) {
    const heading = t`Restoring the snapshot taken ${ago(snapshot.at, now)} would:`;
    const promise = t`The present is kept in a snapshot first. Other files and the index stay as they are.`;
    throw new ConfirmationNeeded([...section(heading, lines, 200), ...notes, promise].join('\n'));
  }

  const safety = await keepState(project, present, 'restore').catch((error: unknown) => {
    throw new LeftoffError(
      'refused',
      t`Nothing was restored, as the present cannot be kept first. ${messageOf(error)}`,
    );
  });
  const undoable = [...files, ...tasks.changes.filter(({ before }) => before !== undefined)];
  const undo = describeUndo(context, safety, undoable, asked);
  try {
    await applyFiles(project.root, files);
    await applyTasks(context, tasks.changes);
  } catch (error) {
    throw new LeftoffError('failed', [t`${messageOf(error)} The restore stopped there.`, ...undo].join(' '));
  }
  await keepResult(project, [snapshot.id, safety], loss && { id: loss.id, targets });
  const heading = t`Restored ${count(changes.length, 'file')} from snapshot ${snapshot.id}:`;
  return {
    data: { id: snapshot.id, files: pathsOf(changes), undo: safety, undoFiles: pathsOf(undoable), ...conflicts },
    failed: Boolean(conflicts),
    text: [...section(heading, lines), ...notes, ...undo].join('\n'),
  };
}

/** Work that was reverted goes on top of whatever is there now. Any other file is turned back, but keeps later commits. */
function mergeOntoPresent(project: Project, { id, state }: Snapshot, files: Target[], loss?: Loss): Promise<Target[]> {
  const reverted = new Set(pathsOf(loss?.files.filter(({ isOverwritten }) => !isOverwritten) ?? []));
  const replaces = (path: string): boolean => !state.stash && !reverted.has(path);
  const { commit, submodules } = state;
  return mergeWork(project, { commit, submodules, label: `snapshot ${id}`, files, replaces });
}

/** Records that the work is back, whatever a merge has made of it. The restore stands even if this fails. */
export async function keepResult(
  before: Project,
  spared: string[],
  restored?: { id: string; targets: Target[] },
): Promise<void> {
  // A new look, as git's status has changed.
  const project = { ...before };
  const written = restored?.targets.filter(({ conflict }) => conflict !== 'whole') ?? [];
  try {
    const result = await capture(project, 'auto');
    await keepState(project, { ...result, state: { ...result.state, by: { isRestore: true } } }, 'auto');
    const paths = new Set(written.map(({ path, renamedFrom }) => renamedFrom ?? path));
    await recordLosses(project, restored && { id: restored.id, paths });
    await prune(project, spared);
  } catch {
    // The next snapshot finds the same.
  }
}

export function conflictLines(conflicted: readonly Target[]): string[] {
  const reasons = {
    lines: t`both versions of some lines are in it, between <<<<<<< and >>>>>>>`,
    deleted: t`a later commit deleted it`,
    whole: t`it has changed since and cannot be merged, so it stays as it is`,
  };
  const lines = conflicted.map(({ path, conflict = 'whole' }) => `${path} (${reasons[conflict]})`);
  return section(t`Conflicts for you to settle:`, lines);
}

function describeConflicts({ id }: Snapshot, conflicted: readonly Target[]): string[] {
  const hint = t`To take the snapshot's version whole, add --exact to: leftoff snapshot restore ${id}`;
  return conflicted.length > 0 ? [...conflictLines(conflicted), hint] : [];
}

/** Ignored files, and those of a nested repository, are never copied into a snapshot. */
async function refuseUnknownToGit(project: Project, changes: readonly FileChange[]): Promise<void> {
  const { files } = await readUncommitted(project);
  const changed = new Set(pathsOf(files.filter(({ code }) => code !== 'D ')));
  const others = changes.filter(({ path, action }) => action !== 'create' && !changed.has(path));
  if (others.length === 0) return;
  const tracked = new Set(splitRecords(await readGit(project.root, ['ls-files', '-z', '--recurse-submodules'])));
  refuse(
    others
      .filter(({ path }) => !tracked.has(path))
      .map(({ path }) => ({ path, reason: t`ignored, or in a repository of its own` })),
  );
}

function refuseUnkept(changes: readonly FileChange[], present: State): void {
  const kept = new Set(pathsOf(present.files));
  const reasons = new Map(present.skipped.map(({ path, reason }) => [path, reason]));
  refuse(
    changes
      .filter(({ path }) => !kept.has(path))
      .map(({ path }) => ({ path, reason: reasons.get(path) ?? t`not a file` })),
  );
}

function refuse(atRisk: readonly Skipped[]): void {
  if (atRisk.length === 0) return;
  const heading = t`Nothing was restored, as it would destroy what no snapshot can keep:`;
  const remedy = t`Move that out of the way, or name the other files with --file.`;
  throw new LeftoffError('refused', [...describeSkipped(atRisk, heading), remedy].join('\n'));
}

function describeChange({ action, path, clearsWayFor, isMerged, renamedFrom }: FileChange): string {
  const remark = clearsWayFor ? t` (in the way of ${clearsWayFor})` : renamedFrom ? t` (was ${renamedFrom})` : '';
  return `${padded(term(isMerged ? 'merge' : action), 9)} ${path}${remark}`;
}

function describeOtherBase({ state }: Snapshot, present: State): string[] {
  if (state.commit === present.commit) return [];
  const place = ({ branch, commit }: State): string =>
    t`${branch ?? 'HEAD'} at ${commit ? shortId(commit) : t`its start`}`;
  return [
    t`It was taken on ${place(state)}; this is ${place(present)}. Files come back whole, without later commits' changes.`,
  ];
}

/** The undo of a partial restore is as narrow as the restore was. */
function describeUndo(context: Context, id: string, changes: readonly FileChange[], { file }: Selection): string[] {
  const paths = file.length > 0 ? changes.map(({ path }) => file.find((asked) => isCovered(path, asked)) ?? path) : [];
  const options = [...new Set(paths)].map((path) => fileOption(context, path)).join('');
  return changes.length > 0 ? [t`To undo: leftoff snapshot restore ${id}${options} --exact --yes`] : [];
}
