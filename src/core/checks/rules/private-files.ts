import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { splitRecords, tryGit } from '../../base/git/run';
import { ORIGINAL_JOURNAL, type Project } from '../../base/project/project';
import { isCovered, realPath } from '../../base/store/containment';
import { entriesIn } from '../../base/store/glance';
import { listSome } from '../../base/text';
import { inPlaceLogPath } from '../../task/interruption-log';
import { inPlaceTaskPaths } from '../../task/tasks';
import type { Finding } from '../finding';

/** The files that git lists among these, with these options. Nothing if it cannot say. */
export async function listedByGit(
  project: Project,
  paths: string[],
  ...options: string[]
): Promise<string[] | undefined> {
  if (!project.git || paths.length === 0) return [];
  const output = await tryGit(project.root, ['ls-files', '-z', ...options, '--', ...paths]);
  return output === undefined ? undefined : splitRecords(output);
}

/** The tasks, the interruption log and the journal in the work tree, unless git tracks them or the user linked them. */
export async function movableFiles(project: Project): Promise<string[]> {
  const { root, settings } = project;
  const holdsMore = entriesIn(join(root, ORIGINAL_JOURNAL)).some(
    (entry) => entry.isSymbolicLink() || entry.name === '.git',
  );
  const journal = settings.journalFolder || holdsMore ? [] : [ORIGINAL_JOURNAL];
  const present = [...inPlaceTaskPaths(project), inPlaceLogPath(project) ?? [], journal]
    .flat()
    .filter((path) => existsSync(join(root, path)) && realPath(join(root, path)) === join(root, path));
  const tracked = await listedByGit(project, present);
  return tracked ? present.filter((path) => !tracked.some((file) => isCovered(file, path))) : [];
}

/** Git's status hides an ignored file, so nobody notices when another tool takes it along. */
export async function privateFiles(project: Project): Promise<Finding[]> {
  const movable = await movableFiles(project);
  const ignored = (await listedByGit(project, movable, '--others', '--ignored', '--exclude-standard')) ?? [];
  const exposed = movable.filter((path) => ignored.some((file) => isCovered(file, path) && /\.md$/i.test(file)));
  if (exposed.length === 0) return [];
  return [
    {
      code: 'private-in-work-tree',
      severity: 'info',
      message: t`Git ignores ${listSome(exposed, 4)}, but a packager or a site builder (vsce, hatchling, MkDocs) can still publish private files in the work tree.`,
      evidence: exposed,
      fix: { title: t`Move them into the store`, operation: 'moveToStore', input: {} },
      isRoutine: true,
    },
  ];
}
