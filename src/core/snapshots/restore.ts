import { t } from '@vscode/l10n';
import { ConfirmationNeeded, LeftoffError, messageOf } from '../base/errors';
import { shortId } from '../base/git/history';
import { readGit, splitRecords } from '../base/git/run';
import { readStatus } from '../base/git/status';
import { pathsOf } from '../base/paths';
import type { Project } from '../base/project/project';
import { isCovered } from '../base/store/containment';
import { term } from '../base/terms';
import { count, padded } from '../base/text';
import { ago } from '../base/time';
import type { Context, Outcome } from '../operation';
import { capture } from './capture';
import { describeSkipped, fileOption, section, stagedHint } from './describe';
import type { Skipped, State } from './manifest';
import { prune } from './prune';
import { readSnapshot, type Selection, type Snapshot, select } from './read';
import { applyFiles, type FileChange, planFiles } from './restore-files';
import { applyTasks, planTasks } from './restore-tasks';
import { listStored, store } from './store';

interface Restored {
  id: string;
  /** Those that were written or deleted. */
  files: string[];
  /** The snapshot that undoes it. Nothing if no file was changed. */
  undo: string | null;
}

export async function restoreSnapshot(
  { id, yes, ...selection }: Selection & { id: string; yes: boolean },
  context: Context,
): Promise<Outcome<Restored>> {
  const { project, now } = context;
  if (!project.isTrusted)
    throw new LeftoffError('refused', t`Leftoff restores nothing in a folder that is not trusted.`);
  const snapshot = readSnapshot(project, id);
  const selected = select(snapshot, selection);
  const files = await planFiles(project.root, snapshot, selected.files);
  const tasks = await planTasks(context, snapshot, selected.tasks, selection.file);
  const changes: FileChange[] = [...files, ...tasks.changes];
  const notes = [
    ...tasks.notes,
    ...stagedHint('restore', snapshot, selection),
    ...(selection.file.length > 0 ? [] : describeSkipped(snapshot.state.skipped, t`Not in the snapshot:`)),
  ];
  if (changes.length === 0) {
    const text = [t`Nothing to restore from snapshot ${snapshot.id}.`, ...notes].join('\n');
    return { data: { id: snapshot.id, files: [], undo: null }, text };
  }

  await refuseUnknownToGit(project, files);
  const present = await capture(project, 'restore', pathsOf(files));
  refuseUnkept(files, present.state);
  if (files.length > 0) notes.unshift(...describeOtherBase(snapshot, present.state));
  const lines = changes.map(describeChange);
  if (!yes) {
    const heading = t`Restoring snapshot ${snapshot.id}, taken ${ago(snapshot.at, now)}, would:`;
    const promise = t`The present is kept in a snapshot first. Other files and the index stay as they are.`;
    throw new ConfirmationNeeded([...section(heading, lines, 200), ...notes, promise].join('\n'));
  }

  const safety = await store(project, present, 'restore', listStored(project)).catch((error: unknown) => {
    throw new LeftoffError(
      'refused',
      t`Nothing was restored, as the present cannot be kept first. ${messageOf(error)}`,
    );
  });
  const undoable = [...files, ...tasks.changes.filter(({ before }) => before !== undefined)];
  const undo = describeUndo(context, safety.id, undoable, selection);
  try {
    await applyFiles(project.root, files);
    await applyTasks(context, tasks.changes);
  } catch (error) {
    throw new LeftoffError('failed', [t`${messageOf(error)} The restore stopped there.`, ...undo].join(' '));
  }
  prune(project, [snapshot.id, safety.id]);
  const heading = t`Restored ${count(changes.length, 'file')} from snapshot ${snapshot.id}:`;
  return {
    data: { id: snapshot.id, files: pathsOf(changes), undo: safety.id },
    text: [...section(heading, lines), ...notes, ...undo].join('\n'),
  };
}

/** Ignored files, and those of a nested repository, are never copied into a snapshot. */
async function refuseUnknownToGit(project: Project, changes: readonly FileChange[]): Promise<void> {
  const { files } = await readStatus(project);
  const changed = new Set(pathsOf(files.filter(({ code }) => code !== 'D ')));
  const others = changes.filter(({ path, action }) => action !== 'create' && !changed.has(path));
  if (others.length === 0) return;
  const tracked = new Set(splitRecords(await readGit(project.root, ['ls-files', '-z'])));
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

function describeChange({ action, path, clearsWayFor }: FileChange): string {
  return `${padded(term(action), 9)} ${path}${clearsWayFor ? t` (in the way of ${clearsWayFor})` : ''}`;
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
  return changes.length > 0 ? [t`To undo: leftoff snapshot restore ${id}${options} --yes`] : [];
}
