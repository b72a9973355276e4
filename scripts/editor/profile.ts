import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../support/files';
import { createHome, type Home, type Identity } from '../support/home';
import { writeLanguagePack } from './language-pack';

export interface ProfileOptions {
  /** User settings, over the quiet defaults. */
  settings?: Record<string, unknown>;
  /** Turns workspace trust on, so that the editor asks before it trusts a folder. */
  workspaceTrust?: boolean;
  /** Who git commits as. */
  identity?: Identity;
  /** The editor's display language, such as `zh-tw`. Only extensions speak it; the editor's own texts stay English. */
  locale?: string;
}

export interface Profile extends Home {
  /** Points VS Code or code-server at this profile. */
  args: string[];
}

const quietSettings = {
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  // As on the desktop. In a browser the editor saves by itself, which hides what goes wrong with unsaved edits.
  'files.autoSave': 'off',
  'security.workspace.trust.startupPrompt': 'always',
  'telemetry.telemetryLevel': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  'update.mode': 'none',
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
};

/** A throwaway home that also holds an editor's settings and extensions. */
export function createProfile({ settings, workspaceTrust, identity, locale }: ProfileOptions = {}): Profile {
  const home = createHome(identity);
  writeSettings(home, settings);
  const args = [`--user-data-dir=${join(home.path, 'data')}`, `--extensions-dir=${join(home.path, 'extensions')}`];
  if (locale) {
    writeLanguagePack(home.path, locale);
    args.push(`--locale=${locale}`);
  }
  return { ...home, args: workspaceTrust ? args : [...args, '--disable-workspace-trust'] };
}

/** Takes away the settings, and all that agents and Leftoff have put into the home. The editor may be running. */
export function resetProfile(home: Home, settings: ProfileOptions['settings']): void {
  for (const name of readdirSync(home.path).filter((name) => !['data', 'extensions', '.gitconfig'].includes(name))) {
    rmSync(join(home.path, name), { recursive: true, force: true, maxRetries: 10 });
  }
  writeSettings(home, settings);
}

function writeSettings({ path }: Home, settings: ProfileOptions['settings']): void {
  writeFiles(path, { 'data/User/settings.json': JSON.stringify({ ...quietSettings, ...settings }, null, 2) });
}
