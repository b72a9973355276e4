/** devlog-tracker writes the same journal. While its hooks run beside ours, each round is recorded twice. */

import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { readOtherWorktrees } from '../../base/git/worktrees';
import type { Project } from '../../base/project/project';
import { linkTarget, realPath } from '../../base/store/containment';
import { MAX_FILE_BYTES } from '../../base/store/read';
import { readSourceText } from '../../base/store/source';
import type { ClientName } from '../../clients/clients';
import { placesOf } from '../../clients/places';
import type { Note } from './describe';
import { entriesAt, type KeyPath, valueAt } from './documents/format';
import { openSettings, type SettingsFile } from './documents/settings-file';
import { type HookEntry, hookEntries } from './hook-entries';

/** One place in which devlog-tracker is switched on. */
interface Rival {
  /** The file to change. */
  path: string;
  /** The change reaches every project of the user's. */
  isShared: boolean;
  /** The setting that switches its plugin on. Without one, the file holds its hook entries. */
  plugin?: KeyPath;
}

function theirEntry(file: SettingsFile): HookEntry | undefined {
  return hookEntries(file).findLast(({ command }) => /(devlog-tracker|DEVLOG_TRACKER_ROOT\}?"?)[\\/]/.test(command));
}

function theirPlugins(file: SettingsFile, key: string): [string, unknown][] {
  return entriesAt(file.data, [key]).filter(([name]) => name.startsWith('devlog-tracker@'));
}

/** The client's settings in one work tree, with the strongest last. */
export function openProjectSettings(root: string, client: ClientName): Promise<SettingsFile[]> {
  const { projectFiles, hooksFile } = placesOf(client);
  const paths = projectFiles.map((name) => join(root, name)).filter((path) => realPath(path) !== realPath(hooksFile));
  // A link that came with a clone must not lead a read or a change out of the project.
  for (const path of paths) linkTarget(root, path);
  return Promise.all(paths.map((path) => openSettings(path)));
}

export async function findRivals(project: Project, client: ClientName): Promise<Rival[]> {
  const { hooksFile, mcpFile, isConfiguredInMcpFile } = placesOf(client);
  const user = await openSettings(hooksFile);
  const rivals: Rival[] = theirEntry(user) ? [{ path: hooksFile, isShared: true }] : [];
  if (isConfiguredInMcpFile) {
    for (const [name, plugin] of theirPlugins(await openSettings(mcpFile), 'plugins')) {
      if (valueAt(plugin, ['enabled']) === false) continue;
      rivals.push({ path: mcpFile, isShared: true, plugin: ['plugins', name, 'enabled'] });
    }
  }
  for (const root of [project.root, ...(await readOtherWorktrees(project))]) {
    const files = await openProjectSettings(root, client);
    const found: Rival[] = files.filter(theirEntry).map(({ path }) => ({ path, isShared: false }));
    // Claude Code's local settings overrule the user's, so its plugin stays on in other projects.
    const plugins = new Map([user, ...files].flatMap((file) => theirPlugins(file, 'enabledPlugins')));
    const path = files.at(-1)?.path;
    for (const [name, isOn] of plugins) {
      if (isOn && path) found.push({ path, isShared: false, plugin: ['enabledPlugins', name] });
    }
    rivals.push(...found);
  }
  return rivals;
}

export function switchOff(file: SettingsFile, { plugin }: Rival): void {
  if (plugin) file.displace(plugin, false);
  else for (let entry = theirEntry(file); entry; entry = theirEntry(file)) file.displace(entry.removable);
}

/** These files are usually tracked, and read by people who have no Leftoff, so the change is the user's to make. */
export function leftoverInstructions({ root }: Project): Note[] {
  const names = ['CLAUDE.md', 'AGENTS.md'].filter((name) =>
    readSourceText(root, name, MAX_FILE_BYTES)?.includes('<!-- devlog-tracker:begin'),
  );
  return names.map((name) => ({
    kind: 'devlog-tracker',
    text: t`${name} has devlog-tracker's instructions, which may lead an agent to write the journal by hand. Remove that block.`,
  }));
}
