import { existsSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { attempt } from '../../base/attempt';
import { checkedOutBranch } from '../../base/git/layout';
import { openProject } from '../../base/project/project';
import { clip } from '../../base/secrets/mask';
import { findTasks, titleOf } from '../../task/tasks';
import { type BriefEntry, type BriefPart, part } from '../sections/part';

/** Names the active task of each of these repositories. Git does not run in them, and a broken one is left out. */
export async function nearbyPart(roots: readonly string[]): Promise<BriefPart> {
  const entries = roots.map(async (root): Promise<BriefEntry[]> => {
    const project = await openProject(root).catch(() => undefined);
    const git = project?.git;
    if (!git || !existsSync(project.store)) return [];
    const task = attempt(() => findTasks(project, { branch: checkedOutBranch(git) }).active);
    return task ? [{ text: t`${clip(titleOf(task), 120)} (in ${clip(root)}; "leftoff resume" there tells more)` }] : [];
  });
  return part(
    { id: 'nearby-tasks', title: t`Tasks in the repositories near this folder`, priority: 'warnings', essential: 8 },
    (await Promise.all(entries)).flat(),
    (entry) => entry,
  );
}
