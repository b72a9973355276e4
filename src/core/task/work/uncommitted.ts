/** Splits what is uncommitted into the task's own files, and those of other tasks and sessions. */

import { t } from '@vscode/l10n';
import { commitsSince } from '../../base/git/changes';
import { type ChangedFile, readStatus } from '../../base/git/status';
import { groupBy } from '../../base/group';
import { pathsOf } from '../../base/paths';
import { MAX_FINGERPRINTS } from '../../base/project/fingerprint';
import { oncePerProject } from '../../base/project/project';
import { clip } from '../../base/secrets/mask';
import { usesJournal } from '../../journal/folder';
import type { Context } from '../../operation';
import { readWorkspaceState } from '../leave-point';
import { foreignAmong } from '../ownership';
import { readOpenTasks, type Task, titleOf } from '../tasks';

export interface UncommittedWork {
  own: ChangedFile[];
  foreign: { file: ChangedFile; reason: string }[];
}

export function groupByReason(foreign: UncommittedWork['foreign']): { reason: string; files: ChangedFile[] }[] {
  return [...groupBy(foreign, ({ reason }) => reason)].map(([reason, entries]) => ({
    reason,
    files: entries.map(({ file }) => file),
  }));
}

/** The uncommitted files that another live session of an agent changed, with the reason to show. */
export async function foreignBySession(context: Context, task: Task): Promise<Map<string, string>> {
  const { files } = await readStatus(context.project);
  if (files.length === 0 || !usesJournal(context.project)) return new Map();
  const { changedByOtherSessions } = await import('../../journal/live-sessions/other-sessions');
  return changedByOtherSessions(context, task, pathsOf(files));
}

const splitsIn = oncePerProject(async () => new Map<Task, Promise<UncommittedWork>>());

/** The brief and a rule both ask, and the files are hashed once. */
export async function splitUncommitted(context: Context, task: Task): Promise<UncommittedWork> {
  const splits = await splitsIn(context.project);
  const split = splits.get(task) ?? splitByTaskAndSession(context, task);
  splits.set(task, split);
  return split;
}

async function splitByTaskAndSession(context: Context, task: Task): Promise<UncommittedWork> {
  const [{ own, foreign }, reasons] = await Promise.all([splitByTask(context, task), foreignBySession(context, task)]);
  const theirs = own.flatMap((file) => {
    const reason = reasons.get(file.path);
    return reason ? { file, reason } : [];
  });
  return { own: own.filter(({ path }) => !reasons.has(path)), foreign: [...foreign, ...theirs] };
}

async function splitByTask({ project }: Context, task: Task): Promise<UncommittedWork> {
  const [{ files }, { all }] = await Promise.all([readStatus(project), readOpenTasks(project)]);
  const others = all.filter(({ path }) => path !== task.path);
  const inherited = new Set(task.record?.inherited?.map(([path]) => path));
  if (inherited.size === 0 && others.length === 0) return { own: files, foreign: [] };
  const foreign = foreignAmong(task, others, (await readWorkspaceState(project)).files ?? []);
  // What was foreign and has been committed since is dirty again through this task.
  const commits = foreign.size > 0 && task.left ? await commitsSince(project, task.left.commit ?? '') : [];
  for (const path of commits?.flatMap((commit) => commit.files) ?? []) if (!foreign.get(path)) foreign.delete(path);
  const isForeign = ({ path }: ChangedFile, index: number): boolean =>
    foreign.has(path) || (inherited.size >= MAX_FINGERPRINTS && index >= MAX_FINGERPRINTS);
  return {
    own: files.filter((file, index) => !isForeign(file, index)),
    foreign: files.filter(isForeign).map((file) => {
      const author = foreign.get(file.path);
      const reason = author
        ? t`changed by the task "${clip(titleOf(author), 60)}"`
        : t`changed before or outside this task`;
      return { file, reason };
    }),
  };
}
