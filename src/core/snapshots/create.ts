import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { splitRecords, tryGit } from '../base/git/run';
import { inPlaceTaskFolder, isOwnFile, type Project } from '../base/project/project';
import { isCovered } from '../base/store/containment';
import { count } from '../base/text';
import type { Context, Outcome } from '../operation';
import { capture } from './capture';
import { describeContents, describeSkipped } from './describe';
import type { Skipped } from './manifest';
import { keepState, settle } from './take';
import { groupByFolder } from './work-tree';

export async function createSnapshot(
  _input: object,
  { project }: Context,
): Promise<Outcome<{ id: string; skipped: Skipped[] }>> {
  if (!project.isTrusted)
    throw new LeftoffError('refused', t`Leftoff takes no snapshot in a folder that is not trusted.`);
  const [present, ignored] = await Promise.all([capture(project, 'manual'), nameIgnored(project)]);
  const { state } = present;
  state.skipped.push(...ignored);
  const id = await keepState(project, present, 'manual');
  await settle(project, [id]);
  const text = [t`Snapshot ${id} keeps ${describeContents(state)}.`, ...describeSkipped(state.skipped)].join('\n');
  return { data: { id, skipped: state.skipped }, text };
}

/** Git names a folder that is ignored as a whole without walking it. Many in one top folder get one line. */
export async function nameIgnored(project: Project): Promise<Skipped[]> {
  const query = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=normal', '--ignored=matching'];
  const records = splitRecords(project.git && (await tryGit(project.root, query)));
  const ownIgnoreFile = (path: string): boolean =>
    path.endsWith('/.gitignore') && isCovered(inPlaceTaskFolder(project), path.slice(0, -'/.gitignore'.length));
  const ignored = records
    .flatMap((record) => (record.startsWith('!! ') ? record.slice(3) : []))
    .filter((path) => !isOwnFile(project, path) && !ownIgnoreFile(path));
  return [...groupByFolder(ignored, 1)].flatMap(([top, paths]) =>
    paths.length > (top === './' ? 20 : 3)
      ? { path: top, reason: t`${count(paths.length, 'ignored path')} in it` }
      : paths.map((path) => ({ path, reason: t`ignored` })),
  );
}
