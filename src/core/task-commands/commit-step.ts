/** One clean cycle: commit the task's files, tick the step, refresh the handoff. */

import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { commitFiles } from '../base/git/commit';
import { shortId } from '../base/git/history';
import { pathsOf } from '../base/paths';
import { maskSecrets } from '../base/secrets/mask';
import { listSome, oneLine, shorten } from '../base/text';
import { refreshHandoff } from '../handoff/commands/write';
import { type Context, lookAgain, type Outcome } from '../operation';
import { withTasks } from '../task/change';
import { assertWritable } from '../task/draft';
import { type Item, liveItems } from '../task/item';
import { lookAtWorkspace } from '../task/leave-point';
import { saveAndLeave } from '../task/machine-fields';
import { quoted } from '../task/quoted';
import { type ItemReference, readOpenTasks, requireItem, type Task } from '../task/tasks';
import { confirmGitCommands } from '../work/consent';
import { committable, requireStatus } from '../work/stage';

export async function commitStep(
  { yes, ...reference }: ItemReference & { yes: boolean },
  context: Context,
): Promise<Outcome<{ id: string; commit: string }>> {
  const tasks = await readOpenTasks(context.project);
  const { task, item: step } = requireItem(tasks, reference, ['step']);
  assertWritable(task);
  if (task !== tasks.active)
    throw new LeftoffError('refused', t`That step belongs to another task. First: leftoff task switch ${task.id}`);
  const all = await requireStatus(context);
  const conflicted = all.find(({ state }) => state === 'conflicted');
  if (conflicted) throw new LeftoffError('refused', t`${conflicted.path} has open conflicts. Nothing was committed.`);
  const own = await committable(context, task);
  const ownPaths = new Set(pathsOf(own));
  const others = listSome(
    pathsOf(all).filter((path) => !ownPaths.has(path)),
    10,
  );
  if (own.length === 0) {
    const hint = others ? t` Not the task's to commit: ${others}.` : '';
    throw new LeftoffError(
      'refused',
      t`The task has no uncommitted file, so the step stays open. Tick it without --commit.${hint}`,
    );
  }
  await confirmGitCommands(context.project, own, yes);
  await commitFiles(context.project, own, commitMessage(task, step));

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
    t`Committed as ${shortId(commit)}: ${listSome([...ownPaths], 10)}.`,
    others && t`Left alone: ${others}.`,
    handoff && t`Refreshed ${handoff}, which goes with the next commit.`,
  ];
  return { data: { id: step.id, commit }, text: lines.filter(Boolean).join('\n') };
}

function commitMessage(task: Task, step: Item): string {
  const line = (text: string): string => oneLine(maskSecrets(text));
  const subject = shorten(line(step.text), 72);
  const next = liveItems(task.items, 'step').find((other) => other !== step);
  const trailers = [task.goal && `Leftoff-Goal: ${line(task.goal)}`, next && `Leftoff-Next: ${line(next.text)}`];
  const body = subject === line(step.text) ? '' : line(step.text);
  return [subject, body, trailers.filter(Boolean).join('\n')].filter(Boolean).join('\n\n');
}
