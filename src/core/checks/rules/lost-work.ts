import { t } from '@vscode/l10n';
import { pathsOf } from '../../base/paths';
import type { Project } from '../../base/project/project';
import { listSome } from '../../base/text';
import { basisOf, isMeant, isMinor } from '../../snapshots/ledger';
import { type LostWork, readLostWork } from '../../snapshots/lost';
import type { Finding, Fix } from '../finding';

/** With more, the command that names them would be too long to read. */
const MOST_NAMED = 5;

/** It needs no task, and lasts until the work is back. Of sessions' own reverts, only the latest is news. */
export async function lostWork(project: Project): Promise<Finding[]> {
  const losses = await readLostWork(project);
  const latestOwn = losses.find((loss) => loss.isOwn && !isMeant(loss));
  return losses.map((loss) => ({ ...lossFinding(project, loss), isRoutine: isMinor(loss) && loss !== latestOwn }));
}

export function lossFinding({ settings }: Project, loss: LostWork): Finding {
  const { id, isOwn, stash, isKept } = loss;
  const paths = pathsOf(loss.files);
  const files = listSome(paths, 8);
  const what = isMeant(loss)
    ? t`Uncommitted lines were taken out, or replaced by a commit: ${files}.`
    : stash
      ? t`A stash was dropped, and its work is nowhere else: ${files}.`
      : isOwn
        ? t`An agent reverted its own uncommitted work: ${files}.`
        : t`Uncommitted work was reverted or lost: ${files}.`;
  const input: Fix['input'] = paths.length > MOST_NAMED ? { id, lost: true } : { id, file: paths };
  return {
    code: 'workspace-drift',
    severity: isMinor(loss) ? 'info' : 'warning',
    message: isKept
      ? what
      : t`${what} Its copy is gone too, as all snapshots may take only ${settings.snapshotStoreMegabytes} MB.`,
    path: paths[0],
    evidence: paths,
    basis: basisOf(loss),
    fix: isKept ? { title: t`Restore it`, operation: 'restoreSnapshot', input } : undefined,
  };
}
