/** Whether a client gets the hooks, the server and the skills from the plugin, so that its settings need none. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '../../base/project/project';
import type { ClientName } from '../../clients/clients';
import { placesOf } from '../../clients/places';
import { PLUGIN_VARIABLE } from '../../clients/plugin';
import { openProjectSettings } from './devlog-tracker';
import { entriesAt, valueAt } from './documents/format';
import { openSettings, type SettingsFile } from './documents/settings-file';
import { hasHooksInSettings } from './settings-hooks';

export async function usesPlugin({ root }: Project, client: ClientName): Promise<boolean> {
  const { plugin, home, hooksFile } = placesOf(client);
  if (!plugin || hasHooksInSettings(client)) return false;
  if (process.env[PLUGIN_VARIABLE] === client) return true;
  const [name, key] = plugin.switches;
  const switchesIn = ({ data }: SettingsFile) => entriesAt(data, [key]).filter(([id]) => id.startsWith('leftoff@'));
  const user = await openSettings(join(home, name));
  const local = user.path === hooksFile ? await openProjectSettings(root, client) : [];
  // A clone's settings may name a plugin that nobody has installed here.
  const isInstalled = (id: string): boolean =>
    existsSync(join(home, 'plugins', 'cache', id.slice('leftoff@'.length), 'leftoff'));
  const switches = new Map([...switchesIn(user), ...local.flatMap(switchesIn).filter(([id]) => isInstalled(id))]);
  return [...switches.values()].some((value) => value && valueAt(value, ['enabled']) !== false);
}
