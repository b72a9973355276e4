import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { lock } from 'proper-lockfile';
import { LeftoffError, systemCode } from '../errors';

const WAIT_SECONDS = 30;

/** Takes the folder's one lock, and returns its release. The lock keeps writers apart; the fence keeps them safe. */
export async function takeLock(folder: string): Promise<() => Promise<void>> {
  const lockfilePath = join(folder, 'lock');
  const deadline = Date.now() + WAIT_SECONDS * 1000;
  for (let wait = 4; ; wait = Math.min(wait * 2, 64)) {
    try {
      // A holder that loses the lock finds its staging folder gone, so there is nothing to do here.
      const release = await lock(folder, { lockfilePath, realpath: false, stale: 2000, onCompromised: () => {} });
      return () => release().catch(() => {});
    } catch (error) {
      // ENOENT: another waiter removed the lock between our two looks at it.
      if (systemCode(error) !== 'ELOCKED' && systemCode(error) !== 'ENOENT') throw error;
      if (Date.now() > deadline) {
        throw new LeftoffError(
          'failed',
          t`Another writer held ${lockfilePath} for ${WAIT_SECONDS} s. Nothing was saved.`,
        );
      }
      await sleep(wait * (0.5 + Math.random()));
    }
  }
}
