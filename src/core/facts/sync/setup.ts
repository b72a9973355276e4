import { t } from '@vscode/l10n';
import { ConfirmationNeeded } from '../../base/errors';
import { ago } from '../../base/time';
import type { Outcome } from '../../operation';
import { readFacts, readVersions } from '../store/store';
import { outboxOf, readLedger, sizeOfOutbox } from './outbox';
import { SERVICES } from './services';
import { syncIsOff } from './sync';
import { readTargets, serviceNamed, type Target, targetFrom, writeTargets } from './targets';

export interface SetUp {
  service: string;
  url?: string;
  user?: string;
  workspace?: string;
  allowHttp?: boolean;
  yes: boolean;
}

export async function setUpSync({ service, url, user, workspace, allowHttp, yes }: SetUp): Promise<Outcome<Target>> {
  const target = targetFrom(serviceNamed(service), { url, user, workspace, allowHttp });
  const others = readTargets().filter((other) => other.service !== target.service);
  if (!yes) {
    throw new ConfirmationNeeded(
      t`The decisions, insights and risks of all your projects (now ${readFacts().length}) will be sent to ${target.url}, with their secrets masked. Prompts, transcripts and files are never sent.`,
    );
  }
  writeTargets([...others, target]);
  const { keyVariable } = SERVICES[target.service];
  return { data: target, text: t`Set up ${target.service}. Put its key in ${keyVariable}, then run: leftoff sync` };
}

export async function stopSync({ service }: { service?: string }): Promise<Outcome<{ stopped: Target[] }>> {
  const named = service && serviceNamed(service);
  const targets = readTargets();
  const stopped = targets.filter((target) => !named || target.service === named);
  if (!stopped[0]) return { data: { stopped }, text: t`That sync is off already.` };
  writeTargets(targets.filter((target) => !stopped.includes(target)));
  const names = stopped.map((target) => target.service).join(', ');
  return { data: { stopped }, text: t`Stopped syncing with ${names}. What was sent stays there.` };
}

interface TargetStatus extends Target {
  waiting: number;
  syncedAt: string | null;
  problem: string | null;
}

export async function syncStatus(): Promise<Outcome<{ targets: TargetStatus[] }>> {
  const versions = readVersions();
  const targets = readTargets().map((target): TargetStatus => {
    const { held, syncedAt, problem = null } = readLedger(target);
    const waiting = sizeOfOutbox(outboxOf(versions, held));
    return { ...target, waiting, syncedAt: syncedAt ? new Date(syncedAt).toISOString() : null, problem };
  });
  const rows = targets.map(({ service, url, user, waiting, syncedAt, problem }) =>
    [
      t`${service} at ${url}, as ${user}.`,
      syncedAt ? t`Synced ${ago(syncedAt, new Date())}.` : t`Not synced yet.`,
      t`Waiting: ${waiting}.`,
      problem,
    ]
      .filter(Boolean)
      .join(' '),
  );
  return { data: { targets }, text: rows.join('\n') || syncIsOff() };
}
