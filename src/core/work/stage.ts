import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { stageFiles } from '../base/git/commit';
import { type ChangedFile, readStatus } from '../base/git/status';
import { pathsOf } from '../base/paths';
import { isSecretFile } from '../base/secrets/files';
import { isCovered } from '../base/store/containment';
import { count, listSome } from '../base/text';
import type { Context, Outcome } from '../operation';
import { readOpenTasks, requireTask, type Task } from '../task/tasks';
import { confirmGitCommands } from './consent';
import { splitUncommitted } from './uncommitted';

export async function requireStatus({ project }: Context): Promise<ChangedFile[]> {
  const { isKnown, failure, files } = await readStatus(project);
  if (!isKnown)
    throw new LeftoffError('failed', failure ?? t`${project.root} is not a git repository, or is not trusted.`);
  return files;
}

export async function stage(
  { file, yes }: { file: string[]; yes: boolean },
  context: Context,
): Promise<Outcome<{ files: string[]; left: string[] }>> {
  const all = await requireStatus(context);
  const unknown = file.find((named) => !all.some(({ path }) => isCovered(path, named)));
  if (unknown) throw new LeftoffError('bad-input', t`${unknown} has no uncommitted change, or git ignores it.`);
  const wanted =
    file.length > 0
      ? all.filter(({ path }) => file.some((named) => isCovered(path, named)))
      : await committable(context, requireTask(await readOpenTasks(context.project)));
  // Staging a conflicted file would tell git that the conflict is resolved.
  const chosen = wanted.filter(({ state }) => state !== 'conflicted');
  await confirmGitCommands(context.project, chosen, yes);
  await stageFiles(context.project, chosen);
  const files = pathsOf(chosen);
  const staged = new Set(files);
  const left = file.length > 0 ? [] : pathsOf(all).filter((path) => !staged.has(path));
  const lines = [
    files.length > 0
      ? t`Staged ${count(files.length, 'file')}: ${listSome(files, 10)}.`
      : t`The task has no uncommitted file.`,
    left.length > 0 && t`Left alone: ${listSome(left, 10)}.`,
  ];
  return { data: { files, left }, text: lines.filter(Boolean).join('\n') };
}

/** The task's own files. A new `.env` or key is never among them: only naming it stages it. */
export async function committable(context: Context, task: Task): Promise<ChangedFile[]> {
  return (await splitUncommitted(context, task)).own.filter(({ path, code }) => code !== '??' || !isSecretFile(path));
}
