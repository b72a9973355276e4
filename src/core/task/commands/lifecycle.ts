import { t } from '@vscode/l10n';
import { readStatus } from '../../base/git/status';
import { count } from '../../base/text';
import { HOUR } from '../../base/time';
import type { Finding } from '../../checks/finding';
import { agentCommands } from '../../journal/agent-commands';
import type { Context, Outcome } from '../../operation';
import type { Trigger } from '../../snapshots/manifest';
import { keepSnapshot, snapshotNotice } from '../../snapshots/take';
import { type Recorded, recordInTask, type TaskStore, withTasks } from '../change';
import type { TaskDraft } from '../draft';
import { hold, placeHolder, sessionHolder } from '../holds';
import { logInterruption } from '../interruption-log';
import { lookAtWorkspace } from '../leave-point';
import { beginTask, saveAndLeave, saveGitState, saveLineage } from '../machine-fields';
import { belongsOn, readOpenTasks, type Task, titleOf } from '../tasks';

export interface TaskReference {
  id: string;
  path: string;
}

export function referenceTo(draft: TaskDraft): TaskReference {
  return { id: draft.record.id, path: draft.task.path };
}

export async function start(
  { goal, doneWhen, adopt, topic }: { goal: string; doneWhen?: string; adopt: boolean; topic?: string },
  context: Context,
): Promise<Outcome<TaskReference>> {
  const linked = topic && (await import('../../memory/task/link')).topicId(context.project, topic);
  const [workspace] = await Promise.all([lookAtWorkspace(context), readOpenTasks(context.project)]);
  return withTasks(context, (store) => {
    const active = store.select();
    const isThisTask = active && (active.goal ? active.goal === goal : awaitsGoal(active, context));
    const draft = isThisTask ? store.draft(active) : store.draftInNewFile(goal);
    if (goal !== draft.task.goal) draft.setStatement('goal', goal);
    if (linked) draft.record.topic = linked;
    if (doneWhen) draft.setStatement('doneWhen', doneWhen);
    draft.activate();
    if (adopt || !draft.task.left) beginTask(draft, workspace, { adopt, save: true });
    else saveAndLeave(draft, workspace, 'task-start');
    store.save(draft);
    if (active?.cameAlong && !isThisTask)
      hold(store.transaction, placeHolder(context.project, store.head.branch), draft.record.id, context.now);
    const inherited = draft.record.inherited?.length;
    const lines = [
      t`Started "${goal}" in ${draft.task.path}.`,
      active && !isThisTask && t`"${titleOf(active)}" stays open: leftoff task switch ${active.id}`,
      inherited && t`Not part of it: ${count(inherited, 'file')} already uncommitted. To include: leftoff adopt`,
    ];
    return { data: referenceTo(draft), text: lines.filter(Boolean).join('\n') };
  });
}

/** An unfilled template does, and so does a task that the caller has just opened by recording something. */
function awaitsGoal({ record }: Task, { project, now }: Context): boolean {
  if (!record) return true;
  return project.session
    ? record.openedBy === sessionHolder(project)
    : now.getTime() - Date.parse(record.started) < HOUR;
}

/** An explicit save with its snapshot. `alsoDo` adds to the same write. */
async function leave<T>(
  context: Context,
  { task, trigger, snapshot }: { task?: string; trigger: string; snapshot: Trigger },
  alsoDo: (draft: TaskDraft, store: TaskStore) => T,
): Promise<Recorded<T> & { warnings: string; snapshot: string | null; loss?: string }> {
  const [workspace, loss] = await Promise.all([lookAtWorkspace(context), lossNotice(context)]);
  const { result, notice } = await recordInTask(context, { task, workspace }, (draft, store) => {
    // This work tree says nothing about a task of another branch.
    if (belongsOn(draft.task, draft.head)) saveAndLeave(draft, workspace, trigger);
    else saveLineage(draft, trigger);
    return alsoDo(draft, store);
  });
  const kept = await keepSnapshot(context, snapshot);
  return {
    result,
    notice,
    warnings: loss + snapshotNotice(kept),
    snapshot: kept && 'id' in kept ? kept.id : null,
    loss: loss.trim() || undefined,
  };
}

/** Moving the leave point would hide that work was lost since the last one, so that is said first. */
async function lossNotice(context: Context): Promise<string> {
  const [tasks, { files }] = await Promise.all([readOpenTasks(context.project), readStatus(context.project)]);
  const dirty = new Set(files.map(({ path }) => path));
  if (!tasks.active?.left?.files?.some(([path]) => !dirty.has(path))) return '';
  const [{ workspaceDrift }, { remediesOf }] = await Promise.all([
    import('../../checks/rules/workspace-drift'),
    import('../../checks/fix-command'),
  ]);
  const losses = (await workspaceDrift({ ...context, tasks })).filter(({ severity }) => severity !== 'info');
  const words = (loss: Finding): string[] => [
    loss.message,
    ...remediesOf(loss).map(({ title, command }) => `${title}: ${command}`),
  ];
  return losses.map((loss) => `\n${words(loss).join(' ')}`).join('');
}

export async function note(
  input: { text: string; file: string[]; task?: string },
  context: Context,
): Promise<Outcome<{ id: string; loss?: string }>> {
  const {
    result: id,
    warnings,
    loss,
  } = await leave(context, { task: input.task, trigger: 'note', snapshot: 'save' }, (draft) =>
    draft.add({ kind: 'note', text: input.text, files: input.file }),
  );
  return { data: { id, loss }, text: t`Noted. It will lead the next brief.${warnings}` };
}

type Saved = Promise<Outcome<TaskReference & { snapshot: string | null; loss?: string; findings?: Finding[] }>>;

export async function save({ trigger = 'manual', task }: { trigger?: string; task?: string }, context: Context): Saved {
  const { result, notice, warnings, snapshot, loss } = await leave(
    context,
    { task, trigger, snapshot: 'save' },
    referenceTo,
  );
  return { data: { ...result, snapshot, loss }, text: t`Saved ${result.path}.${notice}${warnings}` };
}

export async function pause({ reason, task }: { reason?: string; task?: string }, context: Context): Saved {
  const [{ result, notice, warnings, snapshot, loss }, memory] = await Promise.all([
    leave(context, { task, trigger: 'pause', snapshot: 'pause' }, (draft, store) => {
      Object.assign(draft.record, { status: 'paused', pauseReason: reason });
      logInterruption(context, store.transaction, reason);
      return referenceTo(draft);
    }),
    import('../../checks/rules/work-memory').then(({ memoryNotice }) => memoryNotice(context)),
  ]);
  const lines = [
    t`Paused. To come back: leftoff resume${notice}${warnings}`,
    ...(await agentCommands(context.project)),
    ...memory.lines,
  ];
  return { data: { ...result, snapshot, loss, findings: memory.findings }, text: lines.join('\n') };
}

/**
 * The editor's own save. It opens no task, leaves alone a file that no command has changed yet, and moves
 * neither the leave point nor the task's branch.
 */
export async function autoSave(context: Context, taskId: string, trigger: string): Promise<void> {
  const workspace = await lookAtWorkspace(context);
  await withTasks(context, (store) => {
    const task = store.tasks.all.find(({ id, record }) => record && id === taskId);
    if (!task) return;
    const draft = store.draft({ ...task, cameAlong: undefined });
    if (belongsOn(task, store.head)) saveGitState(draft, workspace);
    saveLineage(draft, trigger);
    store.save(draft);
  });
  await keepSnapshot(context, 'auto');
}
