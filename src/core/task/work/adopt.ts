import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { isCovered } from '../../base/store/containment';
import { count, listSome } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { withTasks } from '../change';
import { readWorkspaceState } from '../leave-point';
import { foreignAmong } from '../ownership';
import { foreignBySession } from './uncommitted';

export async function adopt({ file }: { file: string[] }, context: Context): Promise<Outcome<{ files: string[] }>> {
  const { files: present = [] } = await readWorkspaceState(context.project);
  return withTasks(context, async (store) => {
    const draft = store.draft(store.require());
    const byTask = foreignAmong(draft.task, draft.otherTasks, present);
    const foreign = [...new Set([...byTask.keys(), ...(await foreignBySession(context, draft.task)).keys()])];
    const unknown = file.find((named) => !foreign.some((path) => isCovered(path, named)));
    if (unknown) throw new LeftoffError('bad-input', t`${unknown} is not among the foreign uncommitted files.`);
    const files = foreign.filter((path) => file.length === 0 || file.some((named) => isCovered(path, named)));
    if (files.length === 0) return { data: { files }, text: t`Every uncommitted file is the task's already.` };
    draft.record.inherited = present.filter(([path]) => byTask.has(path) && !files.includes(path));
    draft.record.adopted = [...(draft.record.adopted ?? []), ...files];
    store.save(draft);
    return {
      data: { files },
      text: t`The task now includes ${count(files.length, 'more file')}: ${listSome(files, 10)}.`,
    };
  });
}
