/** What a client's settings show to be in the way of recording. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { problemOf } from '../../base/errors';
import { findOnPath } from '../../base/programs';
import { ORIGINAL_JOURNAL, type Project } from '../../base/project/project';
import { readText } from '../../base/store/read';
import { listSome } from '../../base/text';
import type { Installed, Trouble } from '../../clients/client';
import { CLIENTS, type ClientName } from '../../clients/clients';
import { placesOf } from '../../clients/places';
import { findRivals, openProjectSettings } from './devlog-tracker';
import { openSettings, type SettingsFile } from './documents/settings-file';
import { hookCommand, moduleHeader, ourEntries } from './hook-entries';
import { launcherPath, runtimeFolder } from './launchers';
import { usesPlugin } from './plugin';
import { lostEngine, readRuntime } from './runtime';
import { approvalsOf, missingTrust, readInstalled } from './trust';

export interface Fault extends Trouble {
  code:
    | 'not-connected'
    | 'journal-paused'
    | 'unreadable'
    | 'hooks-missing'
    | 'path-gone'
    | 'no-node'
    | 'hooks-disabled'
    | 'untrusted'
    | 'duplicate'
    | 'mcp-missing'
    | 'round-trip'
    | 'last-error';
  severity: 'error' | 'warning';
  client?: ClientName;
}

export function installAgain(client: ClientName): string {
  return t`Run \`leftoff agents install ${client}\`.`;
}

export async function settingsFaults(project: Project, client: ClientName): Promise<Fault[]> {
  const faults: Fault[] = [];
  const add = (code: Fault['code'], problem: string, fix = installAgain(client), isHarmless = false): void => {
    faults.push({ code, severity: isHarmless ? 'warning' : 'error', client, problem, fix });
  };
  try {
    await inspect(project, client, add);
  } catch (error) {
    add('unreadable', problemOf(error).replace(t` Nothing was changed.`, ''), t`Correct that file.`);
  }
  return faults;
}

async function inspect(
  project: Project,
  client: ClientName,
  add: (code: Fault['code'], problem: string, fix?: string, isHarmless?: boolean) => void,
): Promise<void> {
  const { hooksFile, hooksModule, mcpFile, mcpKey } = placesOf(client);
  const installed = await readInstalled(project, client, await openSettings(hooksFile));
  const { config, entries } = installed;
  const local = await openProjectSettings(project.root, client);
  const events = entries.map(({ event }) => event);

  const missing = Object.keys(CLIENTS[client].events).filter((event) => !events.includes(event));
  const isPlugin = await usesPlugin(project, client);
  if (isPlugin && !findOnPath('node')) {
    add('no-node', t`The plugin runs on Node.js, which is not on the PATH.`, t`Install Node.js 20.19 or later.`);
  }
  if (missing.length > 0 && !isPlugin)
    add('hooks-missing', t`${hooksFile} lacks the hooks for ${listSome(missing, 3)}.`);
  if (hooksModule && !readText(hooksModule.path)?.startsWith(moduleHeader())) {
    add('hooks-missing', t`${hooksModule.path} is missing, or runs another copy of Leftoff.`);
  }
  const stale = entries.find(({ event, command }) => command !== hookCommand(client, event));
  if (stale) add('path-gone', t`${hooksFile} runs ${stale.command}, but the runtime is in ${runtimeFolder()}.`);
  const needed = [
    launcherPath('hook'),
    launcherPath('cli'),
    join(runtimeFolder(), readRuntime()?.build ?? '', 'hook.js'),
  ];
  const gone = needed.find((path) => !existsSync(path));
  if (gone) add('path-gone', t`${gone} is gone.`);
  const engine = lostEngine();
  if (engine && !isPlugin)
    add('path-gone', t`${engine} is gone, so the hooks must look for another Node.js.`, undefined, true);
  if (!isPlugin && !config.get([mcpKey, 'leftoff']))
    add('mcp-missing', t`${mcpFile} lacks Leftoff's MCP server.`, undefined, true);

  const off = await switchedOff(client, installed, local);
  if (off) add('hooks-disabled', off.problem, off.fix);
  const trust = await missingTrust(project, client, installed.hooks, isPlugin);
  if (trust) add('untrusted', trust.problem, trust.fix);

  if (new Set(events).size < events.length) add('duplicate', t`${hooksFile} holds a hook of Leftoff's twice.`);
  for (const { path } of local.filter((file) => ourEntries(file).length > 0)) {
    add('duplicate', t`${path} holds Leftoff's hooks too, so they may run twice.`, t`Remove them from that file.`);
  }
  // The plugin is on in every project, and does nothing until it is started in one.
  const isStarted = existsSync(join(project.root, ORIGINAL_JOURNAL, '.enabled'));
  for (const { plugin, path, isShared } of await findRivals(project, client)) {
    const rival = plugin ? t`devlog-tracker's plugin is on` : t`devlog-tracker's hooks are in ${path}`;
    const fix = t`Run \`leftoff agents install ${client}${isShared ? ' --yes' : ''}\`.`;
    add('duplicate', t`${rival}, so requests may be recorded twice.`, fix, Boolean(plugin) && !isStarted);
  }
}

async function switchedOff(
  client: ClientName,
  installed: Installed,
  local: SettingsFile[],
): Promise<Trouble | undefined> {
  const { switches = [], isConfiguredInMcpFile } = placesOf(client);
  const layers = isConfiguredInMcpFile ? [installed.config] : [installed.hooks, ...local];
  for (const [key, off] of switches) {
    const strongest = layers.findLast((file) => file.get(key) !== undefined);
    if (strongest?.get(key) !== off) continue;
    return { problem: t`${strongest.path} switches all hooks off.`, fix: t`Remove "${key.join('.')}" from it.` };
  }
  const approvals = await approvalsOf(client);
  const entry = installed.entries.find((each) => approvals?.isSwitchedOff?.(each, installed, layers));
  return (
    entry && {
      problem: t`The ${entry.event} hook is switched off.`,
      fix: t`Start \`${client}\` and enable it in /hooks.`,
    }
  );
}
