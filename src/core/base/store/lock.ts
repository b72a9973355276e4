import { existsSync, mkdirSync, rmdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { checkSync, lockSync } from 'proper-lockfile';
import { attempt } from '../attempt';
import { LeftoffError, systemCode } from '../errors';
import { isInUse } from './rename';

export const LOCK = 'lock';
const STALE_MS = 2000;
const WAIT_SECONDS = 30;
const MOST_REFUSALS = 20;
// proper-lockfile copies each property of the `fs` that it is given, and some getters of the real one load much of Node.
const fs = { mkdirSync, rmdirSync, statSync, utimesSync };

export function isLocked(folder: string): boolean {
  const options = { fs, lockfilePath: join(folder, LOCK), realpath: false, stale: STALE_MS };
  return attempt(() => checkSync(folder, options)) ?? false;
}

/** Makes the folder, takes its lock, and returns the release. `staging.ts` stops a writer whose lock has gone stale. */
export async function takeLock(folder: string): Promise<() => void> {
  const lockfilePath = join(folder, LOCK);
  const deadline = Date.now() + WAIT_SECONDS * 1000;
  let refusals = 0;
  for (let wait = 4; ; wait = Math.min(wait * 2, 64)) {
    if (!existsSync(folder)) mkdirSync(folder, { recursive: true, mode: 0o700 });
    try {
      // A holder that loses the lock finds its staging folder gone, so there is nothing to do here.
      const release = lockSync(folder, { fs, lockfilePath, realpath: false, stale: STALE_MS, onCompromised: () => {} });
      return () => attempt(release);
    } catch (error) {
      // ENOENT: another waiter removed the lock between our two looks at it.
      const isHeld = systemCode(error) === 'ELOCKED' || systemCode(error) === 'ENOENT';
      // Windows denies access to a lock while it is being removed. A folder that is closed to us stays so.
      if (!isHeld && !(isInUse(error) && ++refusals <= MOST_REFUSALS)) throw error;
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
