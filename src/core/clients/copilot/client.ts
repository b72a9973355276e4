import { homedir } from 'node:os';
import { join } from 'node:path';
import { IS_WINDOWS } from '../../base/programs';
import { type Client, COMMON_EVENTS, events, folderFrom, type Store, usualPlaces } from '../client';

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

export const copilot: Client = {
  label: 'Copilot chat',
  events: events(`${COMMON_EVENTS} SessionEnd`),
  sessionVariable: 'COPILOT_AGENT_SESSION_ID',
  start: ['code', 'chat'],
  places: () => ({
    ...usualPlaces(folderFrom('COPILOT_HOME', homedir(), '.copilot'), 'hooks/leftoff.json', 'mcp-config.json'),
    hookItem: (command, timeout) => ({ type: 'command', command, timeout }),
    hooksVersion: 1,
    mcpExtras: { type: 'stdio', tools: ['*'] },
  }),
  stores: editorStores,
  hooks: () => import('./hooks'),
  transcript: () => import('./transcript'),
};
