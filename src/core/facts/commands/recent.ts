import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { LeftoffError, systemCode } from '../../base/errors';
import { inEnglish } from '../../base/locale';
import { storeFolder } from '../../base/project/folders';
import { linkTarget, pathWithin } from '../../base/store/containment';
import { readText } from '../../base/store/read';
import { compareText, oneLine } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { type Task, taskFrom, titleOf } from '../../task/tasks';
import { ALL_PROJECTS, scopeOf } from '../store/scope';
import type { ShelvedTask } from '../store/shelves';
import { readTaskShelves } from '../store/store';
import { describeRecent } from './describe';

export interface RecentTask extends Pick<Task, 'id' | 'status' | 'branch' | 'path'> {
  goal: string;
  project: string;
  root: string;
  savedAt: string;
}

/** The open tasks of all projects on this machine, the last saved first. The store says only where to look. */
export function readRecentTasks({ covers } = ALL_PROJECTS): RecentTask[] {
  const places = readTaskShelves().flatMap(({ task }) => (task && covers(task.project) ? task : []));
  // A file that was deleted by hand leaves its name to the next task.
  const byFile = new Map(places.map((place) => [resolve(place.root, place.path ?? ''), place]));
  return [...byFile.values()].flatMap((place) => taskAt(place) ?? []).sort((a, b) => compareText(b.savedAt, a.savedAt));
}

function taskAt({ project, root, path }: ShelvedTask): RecentTask | undefined {
  try {
    const absolute = resolve(root, path ?? '');
    const file = path && (pathWithin(storeFolder(root), absolute) ? absolute : linkTarget(root, absolute));
    const text = file && readText(file);
    if (!text) return undefined;
    const task = taskFrom(path, text);
    const { id, status, branch } = task;
    const savedAt = statSync(file).mtime.toISOString();
    return { id, goal: inEnglish(() => titleOf(task)), status, branch, project: project.name, root, path, savedAt };
  } catch (error) {
    // One project that cannot be read must not hide the others.
    if (error instanceof LeftoffError || systemCode(error)) return undefined;
    throw error;
  }
}

export async function listRecentTasks(_input: object, context: Context): Promise<Outcome<{ tasks: RecentTask[] }>> {
  const scope = scopeOf(context);
  const tasks = readRecentTasks(scope);
  const rows = tasks.map(
    (task) => `${task.id}  ${oneLine(task.goal)}  (${describeRecent(task, context.now)})\n        ${task.root}`,
  );
  return { data: { tasks }, text: [rows.join('\n') || t`No project has an open task.`, ...scope.notes].join('\n') };
}
