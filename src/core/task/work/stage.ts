import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { stageFiles } from '../../base/git/commit';
import { type ChangedFile, readStatus } from '../../base/git/status';
import { installedFolderOf, pathsOf } from '../../base/paths';
import { isCovered } from '../../base/store/containment';
import { count, listSome } from '../../base/text';
import type { Context, Outcome } from '../../operation';
import { readOpenTasks, requireTask } from '../tasks';
import { confirmStaging } from './consent';
import {
  type Answer,
  committable,
  describeLeftOut,
  foldInstalled,
  isNestedRepository,
  type LeftOut,
  type Outgoing,
  obstaclesOf,
  warningOf,
} from './outgoing';
import { splitUncommitted } from './uncommitted';

export async function requireStatus({ project }: Context): Promise<ChangedFile[]> {
  const { isKnown, failure, files } = await readStatus(project);
  if (!isKnown)
    throw new LeftoffError('failed', failure ?? t`${project.root} is not a git repository, or is not trusted.`);
  return files;
}

export async function stage(
  { file, ...answer }: { file: string[] } & Answer,
  context: Context,
): Promise<Outcome<{ files: string[]; left: string[]; warning?: string }>> {
  const { project } = context;
  const all = await requireStatus(context);
  const wanted = file.length > 0 ? await named(context, all, file) : await ownFiles(context, answer);
  // Staging a conflicted file would tell git that the conflict is resolved.
  const chosen = wanted.files.filter(({ state }) => state !== 'conflicted');
  await confirmStaging(project, { ...wanted, files: chosen }, answer.yes);
  await stageFiles(project, chosen);
  const files = pathsOf(chosen);
  const others = file.length > 0 ? [] : leftAlone(all, chosen, wanted.leftOut);
  const lines = [
    files.length > 0
      ? t`Staged ${count(files.length, 'file')}: ${listSome(files, 10)}.`
      : wanted.leftOut.length > 0
        ? t`Nothing was staged.`
        : t`The task has no uncommitted file.`,
    others.length > 0 && t`Left alone: ${listSome(others, 10)}.`,
    ...describeLeftOut(wanted.leftOut),
  ];
  return {
    data: { files, left: [...others, ...pathsOf(wanted.leftOut)], warning: warningOf(wanted.leftOut) },
    text: lines.filter(Boolean).join('\n'),
  };
}

/** Installed packages and secrets are taken only where they are named themselves, and not a folder above them. */
async function named({ project }: Context, all: ChangedFile[], names: string[]): Promise<Outgoing> {
  const unknown = names.find((name) => !all.some(({ path }) => isCovered(path, name)));
  if (unknown) throw new LeftoffError('bad-input', t`${unknown} has no uncommitted change, or git ignores it.`);
  const isInPackages = (name: string): boolean => Boolean(installedFolderOf(`${name}/`));
  const below = (folders: string[]): ChangedFile[] =>
    all.filter(({ path }) => folders.some((name) => isCovered(path, name)));
  const found = foldInstalled(below(names.filter((name) => !isInPackages(name))));
  const doubted = await obstaclesOf(
    project,
    found.filter((file) => isNestedRepository(file) || (file.state !== 'staged' && !names.includes(file.path))),
  );
  // Git's time grows with the square of the paths that it is given, so each of these goes as one.
  const packages = names.filter(isInPackages).map((path): ChangedFile => ({ path, code: '??', state: 'untracked' }));
  return {
    files: [...found.filter((file) => !doubted.has(file)), ...packages],
    leftOut: [...doubted].map(([{ path }, reason]) => ({ path, reason })),
  };
}

async function ownFiles(context: Context, answer: Answer): Promise<Outgoing> {
  const task = requireTask(await readOpenTasks(context.project));
  return committable(context.project, task, (await splitUncommitted(context, task)).own, answer);
}

/** The uncommitted files that are not the task's. */
export function leftAlone(all: ChangedFile[], taken: ChangedFile[], leftOut: LeftOut[]): string[] {
  const told = new Set(pathsOf([...taken, ...leftOut]));
  return pathsOf(foldInstalled(all)).filter((path) => !told.has(path));
}
