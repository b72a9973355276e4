/** Where each client keeps its transcripts. */

import type { Stats } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { IS_WINDOWS } from '../../base/programs';
import { signatureFrom } from '../../base/store/glance';
import { placesOf } from '../../clients/places';
import type { Transcript } from '../model';

export interface Store {
  folder: string;
  /** The way down to its transcripts. Each step goes into every subfolder, and from there along this path. */
  steps: string[];
}

const EDITORS = ['Code', 'Code - Insiders', 'Code - OSS', 'VSCodium'];
const REMOTE_EDITORS = ['.vscode-server', '.vscode-server-insiders', '.vscode-remote'];

function editorStores(): Store[] {
  const { APPDATA, XDG_CONFIG_HOME, XDG_DATA_HOME } = process.env;
  const home = homedir();
  const unix =
    process.platform === 'darwin'
      ? join(home, 'Library', 'Application Support')
      : XDG_CONFIG_HOME || join(home, '.config');
  const settings = IS_WINDOWS ? APPDATA || join(home, 'AppData', 'Roaming') : unix;
  const codeServer = join(XDG_DATA_HOME || join(home, '.local', 'share'), 'code-server');
  const store = (data: string, inner: string): Store => ({
    folder: join(data, 'User', 'workspaceStorage'),
    steps: [inner],
  });
  const remote = REMOTE_EDITORS.map((name) => join(home, name, 'data'));
  return [
    ...[...EDITORS.map((name) => join(settings, name)), codeServer, ...remote].map((data) =>
      store(data, 'chatSessions'),
    ),
    ...remote.map((data) => store(data, join('GitHub.copilot-chat', 'transcripts'))),
  ];
}

export function stores(): Store[] {
  const codex = placesOf('codex').home;
  return [
    { folder: join(placesOf('claude').home, 'projects'), steps: [''] },
    { folder: join(codex, 'sessions'), steps: ['', '', ''] },
    { folder: join(codex, 'archived_sessions'), steps: ['', '', ''] },
    { folder: join(placesOf('gemini').home, 'tmp'), steps: ['chats', ''] },
    { folder: join(placesOf('cursor').home, 'projects'), steps: ['agent-transcripts', ''] },
    ...editorStores(),
  ];
}

export function versionOf(stats: Stats): Pick<Transcript, 'version' | 'modifiedAt'> {
  return { version: signatureFrom(stats), modifiedAt: stats.mtimeMs };
}
