/** Hook entries in a client's settings: finding anyone's, and adding and removing ours. */

import { CLIENTS, type ClientName } from '../../clients/clients';
import { placesOf } from '../../clients/places';
import { entriesAt, type KeyPath, listAt, valueAt } from './documents/format';
import type { SettingsFile } from './documents/settings-file';
import { LAUNCHERS, launcherCall, launcherWord } from './launchers';

export interface HookEntry {
  event: string;
  command: string;
  /** The entry itself. */
  path: KeyPath;
  /** The entry, or its group where that holds no other. */
  removable: KeyPath;
}

const OUR_COMMAND = new RegExp(`/${LAUNCHERS.hook}(\\.cmd)?'? [a-z]+ \\w+$`);

/** An event lists hooks, or groups of them. */
export function hookEntries({ data }: SettingsFile): HookEntry[] {
  return entriesAt(data, ['hooks']).flatMap(([event]) =>
    listAt(data, ['hooks', event]).flatMap((item, index) => {
      const outer = ['hooks', event, index];
      const group = listAt(item, ['hooks']).map((_hook, place) => [...outer, 'hooks', place]);
      return (group.length > 0 ? group : [outer]).map((path) => {
        const command = String(valueAt(data, [...path, 'command']) ?? '');
        return { event, command, path, removable: group.length > 1 ? path : outer };
      });
    }),
  );
}

export function ourEntries(file: SettingsFile): HookEntry[] {
  return hookEntries(file).filter(({ command }) => OUR_COMMAND.test(command));
}

export function hookCommand(client: ClientName, event: string): string {
  return `${launcherWord('hook', client)} ${client} ${event}`;
}

/** Entries that are right stay where they are, and new ones go last, as a client may tie its trust to an entry's place. */
export function addHooks(file: SettingsFile, client: ClientName): void {
  const { events } = CLIENTS[client];
  removeHooks(file, (entry, index, all) => {
    return !Object.hasOwn(events, entry.event) || all.findIndex(({ event }) => event === entry.event) < index;
  });
  const { hookItem, hooksVersion } = placesOf(client);
  if (hooksVersion && file.get(['version']) === undefined) file.displace(['version'], hooksVersion);
  for (const [event, seconds] of Object.entries(events)) {
    const command = hookCommand(client, event);
    const item = hookItem(command, seconds);
    const present = ourEntries(file).find((entry) => entry.event === event);
    if (!present) file.append(['hooks', event], item);
    else if (present.command !== command) file.set(present.path, listAt(item, ['hooks'])[0] ?? item);
  }
}

export function removeHooks(
  file: SettingsFile,
  isDoomed: (entry: HookEntry, index: number, all: HookEntry[]) => boolean = () => true,
): void {
  // Each removal moves the entries after it.
  for (let entry = ourEntries(file).findLast(isDoomed); entry; entry = ourEntries(file).findLast(isDoomed)) {
    file.remove(entry.removable);
  }
}

/** The first lines of a hooks module, which tell it what to run. */
export function moduleHeader(): string {
  return `// Written by \`leftoff agents install\`.\nconst LEFTOFF_HOOK = ${JSON.stringify(launcherCall('hook'))};\n`;
}
