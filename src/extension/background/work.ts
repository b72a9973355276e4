import type { Project } from '../../core/base/project/project';
import { zonedTime } from '../../core/base/time';
import type { Context } from '../../core/operation';
import { branchTrail, leavePointOf, pruneTrail, readWorkspaceState, recordTrail } from '../../core/task/leave-point';
import type { LeavePoint, Place } from '../../core/task/records';
import { findTasks, readTaskHead, type TaskHead } from '../../core/task/tasks';
import { lastEditedPath, recordTyping, type Typing } from '../../core/trail/edits';

/** The editor does not know the cursor of a tab that has not been shown since the window opened. */
export type OpenFile = Place | Pick<Place, 'path'>;

/** What someone has done since the last report. */
export interface WorkReport {
  /** The last used first. */
  files: OpenFile[];
  typings: Typing[];
  /** They typed, or said that they leave. A mere click or save forgets none of the earlier files. */
  replacesFiles: boolean;
  isLeaving: boolean;
  hasDiskChanged: boolean;
}

/** By root. Typing changes nothing on the disk, so git's last answers hold. */
const lastLooks = new Map<string, ReturnType<typeof lookAtDisk>>();

export function lookAtDisk(project: Project): Promise<[Omit<LeavePoint, 'at' | 'places'>, TaskHead]> {
  const look = Promise.all([readWorkspaceState(project), readTaskHead(project)]);
  lastLooks.set(project.root, look);
  return look;
}

/** The leave point stays where it is while the task waits to be resumed. */
export async function recordWork(
  context: Context,
  { files, typings, replacesFiles, isLeaving, hasDiskChanged }: WorkReport,
): Promise<{ leftAt?: string; endsDrift: boolean }> {
  const { project, now } = context;
  const [state, head] = await ((!hasDiskChanged && lastLooks.get(project.root)) || lookAtDisk(project));
  const { active } = findTasks(project, head);
  for (const typing of typings) recordTyping(context, state.branch, typing);
  const earlier = branchTrail(project, state)?.places ?? [];
  const open = files.map((file) => ({ line: 1, column: 1, ...earlier.find(isAt(file.path)), ...file }));
  const others = replacesFiles && open.length > 0 ? [] : earlier.filter(({ path }) => !open.some(isAt(path)));
  const isInFront = isAt(isLeaving ? undefined : lastEditedPath(project, state.branch));
  const places = [...open, ...others].sort((a, b) => Number(isInFront(b)) - Number(isInFront(a)));

  const point = { at: zonedTime(now), ...state, places };
  const before = active && leavePointOf(project, active);
  recordTrail(context, active, point, places);
  pruneTrail(project);
  const after = active ? leavePointOf(project, active) : point;
  return { leftAt: after?.at, endsDrift: Boolean(before) && stateIn(before) !== stateIn(after) };
}

function isAt(path: string | undefined): (place: Place) => boolean {
  return (place) => place.path === path;
}

function stateIn(point: LeavePoint | undefined): string {
  return JSON.stringify([point?.branch, point?.commit, point?.files]);
}
