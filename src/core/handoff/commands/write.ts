import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { readUnpushedCommits } from '../../base/git/branches';
import { readHead } from '../../base/git/status';
import { groupBy } from '../../base/group';
import { pathsOf } from '../../base/paths';
import { SETTINGS_FILE } from '../../base/project/settings';
import { listSome, shellWord } from '../../base/text';
import { localDate } from '../../base/time';
import { type Context, lookAgain, type Outcome } from '../../operation';
import { keepSnapshot, snapshotNotice } from '../../snapshots/take';
import { recordInTask, withTasks } from '../../task/change';
import { lookAtWorkspace } from '../../task/leave-point';
import { saveAndLeave } from '../../task/machine-fields';
import { belongsOn, readOpenTasks, selectTask, type Task } from '../../task/tasks';
import type { Answer } from '../../task/work/outgoing';
import { handoffsOf } from '../read/find';
import type { Patch } from '../write/patch';
import { shownReason } from '../write/patch';
import { AGENTS_FILE, hasPointer, writePointer } from '../write/pointer';
import { newHandoffPath, storeHandoff } from '../write/store';
import { readWorkState, type WorkState, whatAwaitsPush, whatIsLacking } from '../write/work-state';

export interface WrittenHandoff {
  path: string;
  updated: boolean;
  /** AGENTS.md points to it. */
  inAgentsMd: boolean;
  /** What the receiver will not have. */
  lacking: string[];
  /** `masked` is always empty, and is there for scripts that read it. */
  patch?: Omit<Patch, 'text'> & { masked: [] };
}

export async function handoff(
  input: { withPatch: boolean; agentsMd?: boolean; task?: string } & Answer,
  context: Context,
): Promise<Outcome<WrittenHandoff>> {
  const { project, now } = context;
  const folder = project.settings.handoffFolder;
  if (folder === false) {
    throw new LeftoffError('refused', t`Handoffs are switched off: handoffFolder is false in ${SETTINGS_FILE}.`);
  }
  // The history takes several answers from git, each after the last, so all else is done meanwhile.
  void readUnpushedCommits(project);
  const choosing = chooseTask(context, input.task);
  const [workspace, chosen, work, kept] = await Promise.all([
    lookAtWorkspace(context),
    choosing,
    choosing.then((task) => task && readWorkState(context, task, input.withPatch ? input : undefined)),
    choosing.then((task) => task && keepSnapshot(context, 'handoff')),
  ]);
  if (!chosen || !work) {
    const { notice } = await recordInTask(context, { workspace }, (draft) => saveAndLeave(draft, workspace, 'handoff'));
    const outcome = await handoff(input, lookAgain(context));
    return { ...outcome, text: outcome.text + notice };
  }
  const outcome = await withTasks(context, (store) => {
    const draft = store.draft(store.require(chosen.path));
    const task = { ...draft.task, id: draft.record.id };
    const earlier = handoffsOf(project, task.id).find(({ date }) => date === localDate(now));
    const path = earlier?.path ?? newHandoffPath(context, task, folder);
    saveAndLeave(draft, workspace, 'handoff');
    store.save(draft);
    storeHandoff(context, store.transaction, task, work, path);
    const inAgentsMd = input.agentsMd || hasPointer(project);
    if (inAgentsMd) writePointer(store.transaction, task.id, path, work.status.branch);
    return report(path, work, {
      inAgentsMd,
      updated: Boolean(earlier),
      hadPatch: Boolean(earlier?.stamp?.withPatch),
      hasGoal: Boolean(task.goal),
    });
  });
  return { ...outcome, text: outcome.text + snapshotNotice(kept) };
}

/**
 * Brings the task's newest handoff up to date, with a patch if it had one, and returns its path. It writes none for
 * a task that has none. It looks at git afresh, so call it after committing, and outside any transaction.
 */
export async function refreshHandoff(stale: Context, taskId: string): Promise<string | undefined> {
  const [newest] = handoffsOf(stale.project, taskId);
  if (!newest) return undefined;
  const context = lookAgain(stale);
  const task = (await readOpenTasks(context.project)).all.find(({ id }) => id === taskId);
  if (!task || !belongsOn(task, await readHead(context.project))) return undefined;
  const work = await readWorkState(context, task, newest.stamp?.withPatch ? { yes: false, skipNew: true } : undefined);
  return withTasks(context, (store) => {
    const path = handoffsOf(context.project, taskId)[0]?.path;
    if (path) storeHandoff(context, store.transaction, store.require(taskId), work, path);
    return path;
  });
}

async function chooseTask({ project }: Context, reference: string | undefined): Promise<Task | undefined> {
  const [tasks, head] = await Promise.all([readOpenTasks(project), readHead(project)]);
  const task = selectTask(tasks, reference);
  if (!task || belongsOn(task, head)) return task;
  const remedy = `git switch ${shellWord(task.branch ?? '')}`;
  throw new LeftoffError(
    'refused',
    t`That task belongs to another branch, which a handoff describes. First run: ${remedy}`,
  );
}

function report(
  path: string,
  work: WorkState,
  { updated, hadPatch, hasGoal, inAgentsMd }: Record<'updated' | 'hadPatch' | 'hasGoal' | 'inAgentsMd', boolean>,
): Outcome<WrittenHandoff> {
  const lacking = [...whatIsLacking(work), ...whatAwaitsPush(work)];
  const { patch, own } = work;
  const lines = [
    updated ? t`Updated ${path}.` : t`Wrote ${path}.`,
    ...[...groupBy(patch?.leftOut ?? [], ({ reason }) => reason)].map(
      ([reason, files]) => t`Left out of the patch: ${listSome(pathsOf(files), 10)} (${shownReason(reason)})`,
    ),
    t`The receiver will lack:`,
    ...lacking.map((line) => `- ${line}`),
    !hasGoal && `- ${t`The goal. Write it with \`leftoff goal <text>\`, and hand off again.`}`,
    !patch && hadPatch && t`The earlier patch was taken out.`,
    !patch && own.length > 0 && t`To include the task's uncommitted changes: leftoff handoff --with-patch`,
    inAgentsMd
      ? t`${AGENTS_FILE} points to it. Commit both.`
      : t`To point cloud agents to it with one line in ${AGENTS_FILE}: leftoff handoff --agents-md`,
  ];
  const summary = patch && { included: patch.included, masked: [] as [], leftOut: patch.leftOut };
  return { data: { path, updated, inAgentsMd, lacking, patch: summary }, text: lines.filter(Boolean).join('\n') };
}
