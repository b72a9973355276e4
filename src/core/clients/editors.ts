/** Where VS Code and its kin keep their data, and so that of the agents that run in them. */
import { homedir } from 'node:os';
import { join } from 'node:path';
import { IS_WINDOWS } from '../base/programs';
import { folderFrom } from './client';

const EDITORS = ['Code', 'Code - Insiders', 'Code - OSS', 'VSCodium'];
const REMOTE_EDITORS = ['.vscode-server', '.vscode-server-insiders', '.vscode-remote'];

/** The `User` folder of the desktop editor with this name. */
export function editorFolder(name: string): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', name, 'User');
  const all = IS_WINDOWS
    ? folderFrom('APPDATA', homedir(), 'AppData', 'Roaming')
    : folderFrom('XDG_CONFIG_HOME', homedir(), '.config');
  return join(all, name, 'User');
}

export function remoteEditorFolders(): string[] {
  return REMOTE_EDITORS.map((name) => join(homedir(), name, 'data', 'User'));
}

/** Those of every build of VS Code. */
export function editorFolders(): string[] {
  const codeServer = join(folderFrom('XDG_DATA_HOME', homedir(), '.local', 'share'), 'code-server', 'User');
  return [...EDITORS.map(editorFolder), codeServer, ...remoteEditorFolders()];
}
