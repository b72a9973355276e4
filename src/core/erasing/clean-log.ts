/** `log clean`: the journal erases its own files, and the prompts then go from all else that quotes them. */
import { join } from 'node:path';
import { journalFolder, mirrorFolder, OPEN_FOLDER } from '../journal/folder';
import { type Cleaning, cleanLog } from '../journal/upkeep/clean';
import type { Context, Outcome } from '../operation';
import { withTasks } from '../task/change';
import { readOpenTasks, type Task } from '../task/tasks';
import { describeRemaining, documentsWith, eraseCopies } from './copies';
import { Wording } from './wording';

export async function eraseLog(
  input: { all: boolean; yes: boolean },
  context: Context,
): Promise<Outcome<Cleaning & { stillIn: string[]; warning?: string }>> {
  const { project } = context;
  const { rounds, ...outcome } = await cleanLog(input, context);
  const wording = new Wording(rounds.map(({ input }) => input));
  const sessions = new Set(rounds.map(({ session }) => session));
  const isFromPrompt = ({ record }: Task): boolean => wording.spansIn(record?.suggestedGoal?.text ?? '').length > 0;
  if ((await readOpenTasks(project)).all.some(isFromPrompt)) {
    await withTasks(context, (store) => {
      for (const task of store.tasks.all.filter(isFromPrompt))
        store.edit(task, ({ record }) => Object.assign(record, { suggestedGoal: undefined }));
    });
  }
  const unreached = await eraseCopies(project, {
    wording,
    places: [journalFolder(project), mirrorFolder(project)].flatMap((folder) => [
      join(folder, OPEN_FOLDER),
      join(folder, 'pr-body.md'),
    ]),
    // devlog-tracker's rounds do not name their session.
    isMeant: ({ id }) => sessions.has(id) || sessions.has(undefined),
  });
  const stillIn = [...(await documentsWith(project, wording)), ...unreached];
  const notice = describeRemaining(stillIn);
  return {
    ...outcome,
    data: { ...outcome.data, stillIn, warning: notice.trim() || undefined },
    text: outcome.text + notice,
  };
}
