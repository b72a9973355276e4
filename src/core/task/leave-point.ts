/**
 * The leave point is the last pause, explicit save or work in the editor. Commands keep it in the task file.
 * The editor keeps its own, the trail, in the user's data folder, so that it needs no task and no write in the project.
 */

import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { fileError } from '../base/errors';
import { readLastCommit } from '../base/git/branches';
import type { Commit } from '../base/git/history';
import { type GitStatus, type Head, readHead, readStatus } from '../base/git/status';
import { contentHash } from '../base/hash';
import { pathsOf } from '../base/paths';
import { fingerprints } from '../base/project/fingerprint';
import { worktreeFolder } from '../base/project/folders';
import { oncePerProject, type Project } from '../base/project/project';
import { userFolder } from '../base/project/user-folder';
import { modifiedAt, namesIn } from '../base/store/glance';
import { readDisposableJson, replaceFile } from '../base/store/user-file';
import { HOUR, zonedTime } from '../base/time';
import type { Context } from '../operation';
import { asRecord, type LeavePoint, leavePoint, type Place } from './records';
import { lastSavedAt, type Task } from './tasks';

/** A longer silence is an absence: the leave point then stays until someone resumes. */
const ABSENCE = HOUR;
const MAX_PLACES = 12;
const MOST_TRAIL_FILES = 100;
/** Beside the trail, whose folder is named by a hash. */
const ROOT_FILE = 'root.json';

export interface Workspace {
  status: GitStatus;
  lastCommit?: Commit;
  /** The leave point, if one left now. */
  point: LeavePoint;
}

export const readWorkspaceState = oncePerProject(
  async (project): Promise<Pick<LeavePoint, 'branch' | 'commit' | 'files'>> => {
    const { branch, commit, isKnown, files } = await readStatus(project);
    return { branch, commit, files: isKnown ? fingerprints(project, pathsOf(files)) : undefined };
  },
);

export async function presentPoint({ project, now }: Context): Promise<LeavePoint> {
  const [state, trail] = await Promise.all([
    readWorkspaceState(project),
    readHead(project).then((head) => branchTrail(project, head)),
  ]);
  return { at: zonedTime(now), ...state, places: trail?.places ?? [] };
}

export async function lookAtWorkspace(context: Context): Promise<Workspace> {
  const { project } = context;
  const [lastCommit, status, point] = await Promise.all([
    readLastCommit(project),
    readStatus(project),
    presentPoint(context),
  ]);
  return { status, lastCommit, point };
}

export function trailFolder(project: Pick<Project, 'root'>): string {
  return join(worktreeFolder(project, 'data'), 'trail');
}

/** Nothing for a file that is missing, damaged or of another version. */
export function readTrailFile<Schema extends v.GenericSchema>(
  project: Project,
  name: string,
  schema: Schema,
): v.InferOutput<Schema> | undefined {
  return asRecord(schema, readDisposableJson(join(trailFolder(project), `${name}.json`)));
}

export function writeTrailFile(project: Project, name: string, content: { version: 1; [key: string]: unknown }): void {
  const path = join(trailFolder(project), `${name}.json`);
  const rootFile = join(worktreeFolder(project, 'data'), ROOT_FILE);
  try {
    replaceFile(path, JSON.stringify(content));
    if (!existsSync(rootFile)) replaceFile(rootFile, JSON.stringify({ version: 1, root: project.root }));
  } catch (error) {
    throw fileError('write', path, error);
  }
}

/** The work trees in which the editor or a connected agent has been at work. */
export function rootsWithTrail(): string[] {
  const folder = join(userFolder('data'), 'worktrees');
  const schema = v.object({ version: v.literal(1), root: v.string() });
  return namesIn(folder).flatMap(
    (name) => asRecord(schema, readDisposableJson(join(folder, name, ROOT_FILE)))?.root ?? [],
  );
}

/** Branches and tasks come and go, and each leaves a file. */
export function pruneTrail(project: Project): void {
  const paths = namesIn(trailFolder(project)).map((name) => join(trailFolder(project), name));
  if (paths.length <= MOST_TRAIL_FILES) return;
  for (const path of paths.sort((a, b) => modifiedAt(b) - modifiedAt(a)).slice(MOST_TRAIL_FILES))
    rmSync(path, { force: true });
}

function readTrail(project: Project, owner: string): LeavePoint | undefined {
  return readTrailFile(project, contentHash(owner), leavePoint);
}

/** Where someone last worked in the editor on this branch, with or without a task. */
export function branchTrail(project: Project, { branch }: Head): LeavePoint | undefined {
  return readTrail(project, `branch ${branch ?? ''}`);
}

export function leavePointOf(project: Project, task: Task): LeavePoint | undefined {
  const trail = readTrail(project, `task ${task.id}`);
  if (trail && Date.parse(trail.at) > Date.parse(task.left?.at ?? '1970')) return trail;
  return savedLeavePoint(project, task);
}

/** The files to reopen, the one for the front first. */
export function placesOf(project: Project, task: Task | undefined, head: Head): Place[] {
  const own = task && leavePointOf(project, task)?.places;
  return own?.length ? own : (branchTrail(project, head)?.places ?? []);
}

/** As the task file has it. One that Leftoff never saved still tells when, and often at which commit. */
export function savedLeavePoint(project: Project, task: Task): LeavePoint | undefined {
  if (task.left) return task.left;
  const savedAt = lastSavedAt(project, task);
  const commit = /^[0-9a-f]{7,64}\b/.exec(task.document.machine.fields.get('commit')?.value ?? '')?.[0];
  return savedAt && { at: zonedTime(savedAt), branch: task.branch, commit, places: [] };
}

export function isAway({ project, now }: Context, task: Task): boolean {
  const left = leavePointOf(project, task);
  return task.status === 'paused' || !left || now.getTime() - Date.parse(left.at) > ABSENCE;
}

/** Notes work in the editor. It moves the task's leave point, unless the task waits to be resumed. */
export function recordTrail(context: Context, task: Task | undefined, point: LeavePoint, places: Place[]): void {
  replaceTrail(context.project, task?.record && !isAway(context, task) ? task.id : undefined, { ...point, places });
}

/** That of the point's branch, and of the task if one is named. */
export function replaceTrail(project: Project, taskId: string | undefined, point: LeavePoint): void {
  const content = { version: 1, ...point, places: point.places.slice(0, MAX_PLACES) } as const;
  const owners = [`branch ${point.branch ?? ''}`, ...(taskId ? [`task ${taskId}`] : [])];
  for (const owner of owners) writeTrailFile(project, contentHash(owner), content);
}
