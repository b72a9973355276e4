import { mkdirSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { fileError, LeftoffError, systemCode } from '../../base/errors';
import { takeLock } from '../../base/store/lock';
import { HOUR, MINUTE } from '../../base/time';
import type { Context, Outcome, Steering } from '../../operation';
import { withTasks } from '../../task/change';
import { owesFacts } from '../keep';
import { readVersions } from '../store/store';
import { Exchange, type Report } from './exchange';
import { outboxOf, readLedger, sizeOfOutbox, syncFolder } from './outbox';
import type { Keys } from './services';
import { readTargets, type Target } from './targets';

export type Synced = Outcome<{ targets: Report[] }>;

export interface SyncOptions extends Steering {
  /** Only the targets that have something to get, or were not asked for news within the hour. */
  ifDue?: boolean;
}

export async function sync(_input: object, context: Context): Promise<Synced> {
  await catchUp(context);
  return syncTargets({});
}

/** Any write stores the facts that waited for a writable home, also one that changes nothing. */
export async function catchUp(context: Context): Promise<void> {
  if (context.project.isTrusted && owesFacts(context.project)) await withTasks(context, () => {});
}

export async function syncTargets(keys: Keys, { ifDue, signal }: SyncOptions = {}): Promise<Synced> {
  const targets = readTargets().filter((target) => !ifDue || isDue(target));
  if (!targets[0]) return { data: { targets: [] }, text: syncIsOff() };
  let release: (() => void) | undefined;
  try {
    mkdirSync(syncFolder(), { recursive: true, mode: 0o700 });
    // A second process would send what the first is sending.
    release = await takeLock(syncFolder()).catch((error) => {
      throw error instanceof LeftoffError ? new LeftoffError('failed', t`Another sync is still running.`) : error;
    });
    const reports: Report[] = [];
    for (const target of targets) reports.push(await new Exchange(target, signal).run(keys));
    // What a later target brought, such as a forgetting, has to reach the earlier ones.
    for (const [index, target] of targets.entries()) {
      const first = reports[index];
      if (!first || first.problem || !reports.slice(index + 1).some(({ received }) => received > 0)) continue;
      const second = await new Exchange(target, signal).run(keys);
      for (const count of ['sent', 'received', 'deleted'] as const) second[count] += first[count];
      reports[index] = second;
    }
    const failed = reports.some(({ problem }) => problem);
    return { data: { targets: reports }, text: reports.map(describeReport).join('\n'), failed };
  } catch (error) {
    signal?.throwIfAborted();
    throw systemCode(error) ? fileError('write', syncFolder(), error) : error;
  } finally {
    release?.();
  }
}

export function syncIsOff(): string {
  return t`Sync is off. To set it up: leftoff sync setup <service>`;
}

function isDue(target: Target): boolean {
  const { held, accepted, triedAt = 0, notBefore = 0, problem } = readLedger(target);
  const rested = Date.now() - triedAt;
  if (notBefore > Date.now() || (problem && rested < 2 * MINUTE)) return false;
  if (rested > HOUR) return true;
  const outbox = outboxOf(readVersions(), held);
  // What the target has in its own queue needs no hurry.
  return sizeOfOutbox(outbox) > (rested < 2 * MINUTE ? Object.keys(accepted).length : 0);
}

function describeReport({ service, sent, received, deleted, waiting, problem }: Report): string {
  const sentences = [
    t`${service}: ${sent} sent, ${received} received, ${deleted} deleted.`,
    problem,
    waiting > 0 && t`Waiting for the next sync: ${waiting}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}
