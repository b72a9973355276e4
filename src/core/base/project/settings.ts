import { join } from 'node:path';
import { messageOf } from '../errors';
import { linkTarget } from '../store/containment';
import { readText } from '../store/read';

export const SETTINGS_FILE = '.leftoff.json';

export type Language = 'en' | 'zh-TW';

/** Has either an `output` or an `image`. */
export interface Build {
  output?: string;
  image?: string;
  sources: string[];
}

export interface Mistake {
  line?: number;
  text: string;
}

/** `settings-schema.ts` describes each one. */
export interface Settings {
  /** What is wrong in the file. It may have been meant to forbid sharing, so no fact is shared until it is mended. */
  mistakes?: Mistake[];
  language: Language;
  taskFolder?: string;
  journalFolder?: '.devlog';
  handoffFolder: string | false;
  retroFolder: string | false;
  memoryFolder?: string | false;
  briefBytes: number;
  inject?: boolean;
  shareFacts?: boolean;
  builds?: Build[];
  keepSessions: boolean;
  snapshotCount: number;
  snapshotStoreMegabytes: number;
  snapshotFileMegabytes: number;
  /** The journal's modes. Their defaults are in `journal/modes.ts`, as an inherited journal brings its own. */
  strict?: boolean;
  checkpointRounds?: number;
  segmentMinutes?: number;
  spanTicks?: number;
  reminderTurns?: number;
  saveToolCalls?: number;
  saveMinutes?: number;
  freshSessionTurns?: number;
}

export const DEFAULT_SETTINGS: Settings = {
  language: 'en',
  handoffFolder: 'docs/retros',
  retroFolder: 'docs/retros',
  briefBytes: 4000,
  keepSessions: true,
  snapshotCount: 200,
  snapshotStoreMegabytes: 200,
  snapshotFileMegabytes: 10,
};

export async function loadSettings(root: string, isTrusted: boolean): Promise<Settings> {
  const path = linkTarget(root, join(root, SETTINGS_FILE), { isTrusted });
  let text: string | undefined;
  try {
    text = readText(path)?.replace(/^\ufeff/, '');
  } catch (error) {
    return { ...DEFAULT_SETTINGS, mistakes: [{ text: messageOf(error).replace(/[.。]$/, '') }] };
  }
  if (!text?.trim()) return DEFAULT_SETTINGS;
  // Most projects have no settings, and need not load the validator.
  const { parseSettings } = await import('./settings-schema');
  return { ...DEFAULT_SETTINGS, ...parseSettings(text) };
}
