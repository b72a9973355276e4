/** Asks a client's folder whether the user has approved our hooks. */
import type { Project } from '../../base/project/project';
import type { Approvals, Installed, Trouble } from '../../clients/client';
import { CLIENTS, type ClientName } from '../../clients/clients';
import { placesOf } from '../../clients/places';
import { openSettings, type SettingsFile } from './documents/settings-file';
import { ourEntries } from './hook-entries';

export async function approvalsOf(client: ClientName): Promise<Approvals | undefined> {
  return (await CLIENTS[client].approvals?.())?.approvals;
}

export async function readInstalled({ root }: Project, client: ClientName, hooks: SettingsFile): Promise<Installed> {
  const { home, mcpFile } = placesOf(client);
  return { root, home, hooks, config: await openSettings(mcpFile), entries: ourEntries(hooks) };
}

export async function missingTrust(
  project: Project,
  client: ClientName,
  hooks: SettingsFile,
  isPlugin: boolean,
): Promise<Trouble | undefined> {
  const approvals = await approvalsOf(client);
  if (!approvals) return undefined;
  const installed = await readInstalled(project, client, hooks);
  return isPlugin ? approvals.missingForPlugin?.(installed) : approvals.missing(installed);
}
