/** One clean cycle: commit the task's files, tick the step, refresh the handoff. */

import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { commitFiles } from '../../base/git/commit';
import { shortId } from '../../base/git/history';
import { pathsOf } from '../../base/paths';
import { listSome, oneLine, shorten } from '../../base/text';
import { refreshHandoff } from '../../handoff/commands/write';
import { type Context, lookAgain, type Outcome } from '../../operation';
import { withTasks } from '../change';
import { assertWritable } from '../draft';
import { type Item, liveItems } from '../item';
import { lookAtWorkspace } from '../leave-point';
import { saveAndLeave } from '../machine-fields';
import { quoted } from '../quoted';
import { Redactor } from '../redact';
import { type ItemReference, readOpenTasks, requireItem, type Task } from '../tasks';
import { confirmStaging } from '../work/consent';
import { type Answer, committable, describeLeftOut, type LeftOut, warningOf } from '../work/outgoing';
import { leftAlone, requireStatus } from '../work/stage';
import { splitUncommitted } from '../work/uncommitted';

export async function commitStep(
  { yes, skipNew, ...reference }: ItemReference & Answer,
  context: Context,
): Promise<Outcome<{ id: string; commit: string; leftOut: LeftOut[]; warning?: string }>> {
  const tasks = await readOpenTasks(context.project);
  const { task, item: step } = requireItem(tasks, reference, ['step']);
  assertWritable(task);
  if (task !== tasks.active)
    throw new LeftoffError('refused', t`That step belongs to another task. First: leftoff task switch ${task.id}`);
  const all = await requireStatus(context);
  const conflicted = all.find(({ state }) => state === 'conflicted');
  if (conflicted) throw new LeftoffError('refused', t`${conflicted.path} has open conflicts. Nothing was committed.`);
  const outgoing = await committable(context.project, task, (await splitUncommitted(context, task)).own, {
    yes,
    skipNew,
  });
  const { files: own, leftOut } = outgoing;
  const others = listSome(leftAlone(all, own, leftOut), 10);
  if (own.length === 0) {
    const hint = others ? t` Not the task's to commit: ${others}.` : '';
    throw new LeftoffError(
      'refused',
      [
        t`The task has no uncommitted file, so the step stays open. Tick it without --commit.${hint}`,
        ...describeLeftOut(leftOut),
      ].join('\n'),
    );
  }
  await confirmStaging(context.project, outgoing, yes);
  await commitFiles(context.project, own, commitMessage(context, task, step));

  const after = lookAgain(context);
  const workspace = await lookAtWorkspace(after);
  await withTasks(after, (store) => {
    const found = requireItem(store.tasks, reference);
    const draft = store.draft(found.task);
    draft.change(found.item, { done: true });
    saveAndLeave(draft, workspace, 'commit');
    store.save(draft);
  });
  const handoff = await refreshHandoff(after, task.id);
  const commit = workspace.status.commit ?? '';
  const lines = [
    t`Done: ${quoted(step)}`,
    t`Committed as ${shortId(commit)}: ${listSome(pathsOf(own), 10)}.`,
    others && t`Left alone: ${others}.`,
    ...describeLeftOut(leftOut),
    handoff && t`Refreshed ${handoff}, which goes with the next commit.`,
  ];
  return {
    data: { id: step.id, commit, leftOut, warning: warningOf(leftOut) },
    text: lines.filter(Boolean).join('\n'),
  };
}

function commitMessage(context: Context, task: Task, step: Item): string {
  const redactor = new Redactor(context, task);
  const line = (text: string): string => oneLine(redactor.text(text));
  const subject = shorten(line(step.text), 72);
  const next = liveItems(task.items, 'step').find((other) => other !== step);
  const trailers = [task.goal && `Leftoff-Goal: ${line(task.goal)}`, next && `Leftoff-Next: ${line(next.text)}`];
  const body = subject === line(step.text) ? '' : line(step.text);
  return [subject, body, trailers.filter(Boolean).join('\n')].filter(Boolean).join('\n\n');
}
