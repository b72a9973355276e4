/** Moves what 0.1.0 made into the store. Each step can be run again, so the next write completes one that was killed. */
import { existsSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { updateRuntime } from '../agents/install/runtime';
import { attempt } from '../base/attempt';
import { problemOf, systemCode, unlessMissing } from '../base/errors';
import { inPlaceTaskFolder, LOCAL_FOLDER, ORIGINAL_JOURNAL, type Project } from '../base/project/project';
import { linkTarget, pathWithin } from '../base/store/containment';
import { filesBelow, modifiedAt, statsOf } from '../base/store/glance';
import { moveSnapshots } from '../base/store/intake';
import { formerPlaces } from '../base/store/locate';
import { takeLock } from '../base/store/lock';
import { Staging } from '../base/store/staging';
import { transact } from '../base/store/transaction';
import { replaceFile } from '../base/store/user-file';
import { listedByGit, movableFiles } from '../checks/rules/private-files';
import { BEGAN_FILE, hasOwnFolder, mirrorFolder } from '../journal/folder';
import { type Context, lookAgain } from '../operation';
import { assertWritable } from '../task/draft';
import { inPlaceLogPath } from '../task/interruption-log';
import { findTasks, type Task } from '../task/tasks';
import { listFinished } from '../task/vault';
import { isUpgradeDue, OLD_MARK } from './due';
import { DISCARDED, moveFiles, moveJournal } from './move';

/** Never fails: files that cannot move now, as in a sandbox, are used where they are until the next write. */
export async function upgrade(context: Context): Promise<void> {
  const { root } = context.project;
  const local = join(root, LOCAL_FOLDER);
  try {
    // The hooks of 0.1.0 would not find the task in the store. Their commands stay the same, and so does their trust.
    await updateRuntime();
    const tracked = await listedByGit(context.project, [LOCAL_FOLDER]);
    if (!tracked || tracked.includes(OLD_MARK)) return;
    // A process of 0.1.0 may still run. It takes this lock, and one that died has left its plan here.
    const release = await takeLock(local);
    try {
      new Staging(local, (path) => linkTarget(root, path), root).discard();
      if (isUpgradeDue(context.project)) await moveAll(lookAgain(context), tracked);
    } finally {
      release();
      attempt(() => rmdirSync(local));
    }
  } catch (error) {
    if (!systemCode(error)) problemOf(error);
  }
}

async function moveAll(context: Context, tracked: string[]): Promise<void> {
  const { project } = context;
  const local = join(project.root, LOCAL_FOLDER);
  const isOutside = await transact(project, (transaction) => {
    if (!transaction.usesInbox) transaction.followUps.push(() => moveState(project, tracked));
    return !transaction.usesInbox;
  });
  if (!isOutside) return;
  await moveFiles(context, await madeByOldRelease(project));
  if (!project.settings.journalFolder && !hasOwnFolder(project) && existsSync(join(mirrorFolder(project), BEGAN_FILE)))
    await transact(project, (transaction) => moveJournal(project, transaction));
  const discarded = [join(project.root, ORIGINAL_JOURNAL), mirrorFolder(project)].map((folder) => folder + DISCARDED);
  for (const path of [...discarded, join(local, 'journal.tmp'), join(project.root, OLD_MARK)])
    rmSync(path, { recursive: true, force: true });
}

/** Call with the lock held. Readers look in both places, so the files can go one by one. */
function moveState(project: Project, tracked: string[]): void {
  const isTracked = (path: string): boolean =>
    tracked.some((file) => pathWithin(path, join(project.root, file)) !== undefined);
  const local = join(project.root, LOCAL_FOLDER);
  for (const [name, former] of formerPlaces(project).filter(([, former]) => !isTracked(former))) {
    for (const file of statsOf(former)?.isFile() ? [''] : filesBelow(former)) {
      const [from, to] = [join(former, file), join(project.store, name, file)];
      const [bytes, present] = [readFileSync(from), unlessMissing(() => readFileSync(to))];
      if (present && to.endsWith('.txt')) replaceFile(to, `${present}\n${bytes}`);
      else if (modifiedAt(from) > modifiedAt(to)) replaceFile(to, bytes);
      // A sandbox could finish a task, but not remove the copy of it as an open one.
      if (name === 'tasks/finished') rmSync(join(project.store, 'tasks', 'written', file), { force: true });
    }
    rmSync(former, { recursive: true, force: true });
  }
  attempt(() => rmdirSync(join(local, 'vault')));
  if (!isTracked(join(local, 'snapshots'))) moveSnapshots(join(local, 'snapshots'), project);
}

/** A journal that it began, the tasks that it started, and their interruption log. The rest may be an original's. */
async function madeByOldRelease(project: Project): Promise<string[]> {
  const movable = await movableFiles(project);
  const journal = existsSync(join(project.root, ORIGINAL_JOURNAL, BEGAN_FILE)) ? [ORIGINAL_JOURNAL] : [];
  const { all, unreadable } = findTasks(project, {});
  const isInFolder = ({ path }: { path: string }): boolean => path.startsWith(`${inPlaceTaskFolder(project)}/`);
  const wasStarted = ({ record }: Pick<Task, 'record'>): boolean => Boolean(record?.startCommit);
  const canMove = (task: Task): boolean =>
    wasStarted(task) && movable.includes(task.path) && Boolean(attempt(() => assertWritable(task) ?? true));
  const tasks = all.filter(isInFolder);
  const isAllOurs =
    tasks.every(canMove) &&
    !unreadable.some(isInFolder) &&
    (all.some(wasStarted) || listFinished(project).some(wasStarted));
  const files = [...tasks.filter(canMove).map(({ path }) => path), (isAllOurs && inPlaceLogPath(project)) || ''];
  return [...(project.settings.taskFolder ? [] : files), ...journal].filter((path) => movable.includes(path));
}
