/** What the machine knows, and writes into a task when it is started or saved. */

import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '../base/errors';
import { isMainBranch } from '../base/git/branches';
import { shortId } from '../base/git/history';
import { inEnglish } from '../base/locale';
import type { Project } from '../base/project/project';
import { maskSecrets } from '../base/secrets/mask';
import { count, oneLine, shorten } from '../base/text';
import { localMinute, readableTime } from '../base/time';
import { codeSpan, escapeLine } from '../text/markdown/inline';
import type { TaskDraft } from './draft';
import { setFileRows, setMachineField } from './format/machine-writer';
import type { Workspace } from './leave-point';
import { foreignAmong } from './ownership';
import type { LeavePoint, TaskRecord } from './records';

const MAX_FILE_ROWS = 50;

export function suggestGoal(
  project: Project,
  { status, lastCommit }: Workspace,
): NonNullable<TaskRecord['suggestedGoal']> {
  const { branch } = status;
  if (branch && !isMainBranch(branch)) return { text: `Work on ${branch}`, source: 'the branch' };
  if (lastCommit) return { text: `Go on from "${lastCommit.subject}"`, source: 'the last commit' };
  return { text: `Work on ${project.name}`, source: 'the folder' };
}

export function beginTask(
  draft: TaskDraft,
  workspace: Workspace,
  { adopt, save }: { adopt: boolean; save: boolean },
): void {
  const { commit, files } = workspace.point;
  draft.record.startCommit = commit;
  draft.record.inherited = adopt || !files?.length ? undefined : files;
  draft.record.adopted = adopt && draft.task.left ? files?.map(([path]) => path) : undefined;
  if (save) saveAndLeave(draft, workspace, 'task-start');
}

/** An explicit save: it moves the leave point, and ties the task to the current branch. */
export function saveAndLeave(draft: TaskDraft, workspace: Workspace, trigger: string): void {
  const { branch } = workspace.status;
  if (branch) draft.setBranch(branch);
  saveGitState(draft, workspace);
  saveLineage(draft, trigger);
  // A note or a handoff on a paused task is no return to work, so what changed meanwhile is still to be told.
  const staysAway = draft.task.status === 'paused' && (trigger === 'note' || trigger === 'handoff');
  if (!staysAway) moveLeavePoint(draft, workspace.point);
}

export function moveLeavePoint(draft: TaskDraft, point: LeavePoint): void {
  const places = point.places.length > 0 ? point.places : (draft.task.left?.places ?? []);
  draft.setLeavePoint({ ...point, places });
  const { task, record, otherTasks } = draft;
  if (!task.left || !point.files) return;
  // From here on a foreign file would look like the task's own, and one that is clean again is nobody's.
  const foreign = foreignAmong({ ...task, record }, otherTasks, point.files);
  const before = new Map(record.inherited);
  const inherited = point.files.filter(([path]) => foreign.has(path));
  record.inherited =
    inherited.length > 0 ? inherited.map(([path, print]) => [path, before.get(path) ?? print]) : undefined;
  record.adopted = undefined;
}

export function saveGitState({ splicer, context }: TaskDraft, { status, lastCommit }: Workspace): void {
  if (!status.isKnown) return;
  if (lastCommit) {
    const subject = shorten(maskSecrets(lastCommit.subject), 72);
    setMachineField(splicer, 'commit', codeSpan(`${shortId(lastCommit.id)} "${subject}"`));
  }
  const { files } = status;
  setMachineField(
    splicer,
    'uncommitted',
    codeSpan(`${files.length > 0 ? 'yes' : 'no'} (${inEnglish(() => count(files.length, 'file'))})`),
  );
  const rows = files.slice(0, MAX_FILE_ROWS).map(({ path, code }) => {
    const edited = unlessMissing(() => lstatSync(join(context.project.root, path)))?.mtime;
    return { path, cells: [codeSpan(path), codeSpan(code.trim()), edited ? localMinute(edited) : ''] };
  });
  setFileRows(splicer, rows);
}

export function saveLineage({ splicer, context, task }: TaskDraft, trigger: string): void {
  const { session, resumeCommand } = context.actor;
  const previous = task.document.machine.fields.get('session')?.value;
  if (session && session !== previous) {
    setMachineField(splicer, 'session', codeSpan(session));
    if (previous) setMachineField(splicer, 'parentSession', codeSpan(previous));
    if (resumeCommand) setMachineField(splicer, 'resumeCommand', codeSpan(resumeCommand));
  }
  setMachineField(
    splicer,
    'lastSave',
    `${codeSpan(readableTime(context.now))} (trigger: ${escapeLine(oneLine(trigger))})`,
  );
}
