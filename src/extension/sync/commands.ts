import { t } from '@vscode/l10n';
import { CancellationError, commands, window } from 'vscode';
import { ConfirmationNeeded, LeftoffError } from '../../core/base/errors';
import { addressProblem, keyName, SERVICES, type ServiceName } from '../../core/facts/sync/services';
import type { Synced } from '../../core/facts/sync/sync';
import { askText, choose } from '../commands/prompts';
import type { Input, Services } from '../commands/request';
import { confirm, tellQuietly } from '../messages';
import { withProgress } from '../progress';
import { warnOfFailure } from './background-sync';

const DROPPABLE = { isDroppable: true };

export async function syncNow(services: Services): Promise<Synced['data'] | undefined> {
  const { sync } = services;
  if (!(await sync.core('readSyncTargets'))[0]) return setUpSync(services);
  const { data, text, failed } = await withProgress(t`Syncing facts`, (steering) => sync.sync(steering), DROPPABLE);
  for (const report of data.targets) if (report.problem) void warnOfFailure(report);
  if (!failed) tellQuietly(text);
  return data;
}

/** It takes no input from its caller, so that only the user can say where facts go. */
export async function setUpSync(services: Services): Promise<Synced['data'] | undefined> {
  const { core, secrets } = services.sync;
  const title = t`Set Up Sync`;
  const service = await chooseService(title);
  const before = (await core('readSyncTargets')).find((target) => target.service === service);
  const url = await ask({
    title,
    prompt: t`The address of ${service}`,
    value: before?.url ?? SERVICES[service].url,
    validateInput: (typed) => addressProblem(typed.trim(), true),
  });
  const allowHttp = Boolean(addressProblem(url));
  if (allowHttp && !before?.allowHttp)
    await confirm(t`Use Plain HTTP`, t`Plain http would show your key and facts to the network.`);
  const user = await ask({
    title,
    prompt: t`Your name there. Give the same on each of your machines.`,
    value: before?.user ?? 'leftoff',
    validateInput: (typed) => (/^[\w-]{1,100}$/.test(typed.trim()) ? undefined : t`Use letters, digits, "-" and "_".`),
  });
  const key = await ask({
    title,
    prompt: t`The API key, for the editor's secret store. Leave it empty to keep the stored one, or to use ${SERVICES[service].keyVariable}.`,
    password: true,
  });
  const input = { service, url, user, workspace: before?.workspace, allowHttp };
  await core('setUpSync', { ...input, yes: false }).catch(async (error) => {
    if (!(error instanceof ConfirmationNeeded)) throw error;
    await confirm(title, error.preview);
  });
  const { data: target } = await core('setUpSync', { ...input, yes: true });
  if (before && keyName(before) !== keyName(target)) await secrets.delete(keyName(before));
  if (key) await secrets.store(keyName(target), key);
  return syncNow(services);
}

function chooseService(title: string): Promise<ServiceName> {
  return choose<ServiceName>(title, t`Where should your decisions, insights and risks be kept?`, [
    { value: 'mem0', label: t`Hosted mem0` },
    { value: 'mem0-server', label: t`Self-hosted mem0` },
    { value: 'honcho', label: 'Honcho', description: t`hosted or self-hosted` },
  ]);
}

async function ask(options: Parameters<typeof window.showInputBox>[0]): Promise<string> {
  const answer = await window.showInputBox({ ...options, ignoreFocusOut: true });
  if (answer === undefined) throw new CancellationError();
  return answer.trim();
}

export async function stopSync({ sync: { core, secrets } }: Services): Promise<void> {
  const targets = await core('readSyncTargets');
  if (!targets[0]) throw new LeftoffError('bad-input', t`That sync is off already.`);
  const choices = targets.map((value) => ({ value, label: value.service, description: value.url }));
  const target = targets[1] ? await choose(t`Turn Off Sync`, t`With which service?`, choices) : targets[0];
  const { text } = await core('stopSync', target.service);
  await secrets.delete(keyName(target));
  tellQuietly(text);
}

export async function searchSynced({ sync, documents }: Services, given: Input): Promise<object | undefined> {
  if (!(await sync.core('readSyncTargets'))[0]) {
    void window
      .showInformationMessage(t`Sync is off.`, t`Set Up Sync`)
      .then((choice) => choice && commands.executeCommand('leftoff.setUpSync'));
    return undefined;
  }
  const title = t`Search Synced Facts`;
  const query = String(given.query ?? (await askText({ title, prompt: t`What are you looking for?` })));
  const keys = await sync.readKeys();
  const { data, text } = await withProgress(title, () => sync.core('searchSynced', query, keys), DROPPABLE);
  await documents.show(`${title}.txt`, text);
  return data;
}
