import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { worktreeStorePath } from '../../base/project/folders';
import { transact } from '../../base/store/transaction';
import type { Context, Outcome } from '../../operation';
import { markDismissed } from '../../snapshots/ledger';
import { DISMISSALS } from '../dismissals';
import { findByKey } from '../findings';
import { testFindings } from './ship-tests';

const MAX_KEPT = 2000;

export async function dismiss(
  { key, undo }: { key: string; undo: boolean },
  context: Context,
): Promise<Outcome<{ key: string }>> {
  const finding =
    (await findByKey(context, key)) ??
    (await testFindings(context, { withDismissed: true })).find((each) => each.key === key);
  if (!finding)
    throw new LeftoffError('bad-input', t`No finding has the key "${key}". "leftoff check --all" shows the keys.`);
  const path = worktreeStorePath(context.project, DISMISSALS);
  await transact(context.project, (transaction) => {
    const others = (transaction.read(path) ?? '').split(/\s+/).filter((other) => other && other !== key);
    transaction.write(path, `${[...others, ...(undo ? [] : [key])].slice(-MAX_KEPT).join('\n')}\n`);
  });
  if (finding.basis) markDismissed(context.project, finding.basis, !undo);
  return {
    data: { key },
    text: undo ? t`Shown again: ${finding.message}` : t`Dismissed until its evidence changes: ${finding.message}`,
  };
}
