import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { findOnPath, IS_WINDOWS } from '../../base/programs';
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

const homeFolder = (): string => folderFrom('COPILOT_HOME', homedir(), '.copilot');

/** The transcript of a session of the CLI. */
export function eventsFile(session: string): string {
  return join(homeFolder(), 'session-state', session, 'events.jsonl');
}

/** The chats of VS Code's local agent are not in the CLI's store. */
export function isCliSession(session: string): boolean {
  return existsSync(dirname(eventsFile(session)));
}

export const copilot: Client = {
  label: 'Copilot',
  events: events(`${COMMON_EVENTS} PostToolUseFailure SessionEnd`),
  sessionVariable: 'COPILOT_AGENT_SESSION_ID',
  resume: ['copilot', '--resume'],
  canResume: isCliSession,
  get start() {
    return findOnPath('copilot') ? ['copilot', '--interactive'] : ['code', 'chat'];
  },
  places: () => ({
    ...usualPlaces(homeFolder(), 'hooks/leftoff.json', 'mcp-config.json'),
    hookItem: (command, timeout) => ({ type: 'command', command, timeout }),
    hooksVersion: 1,
    // Its cache of a server's tools spans projects, and only connected ones get ours.
    mcpExtras: { type: 'stdio', tools: ['*'], disableToolCache: true },
    plugin: {
      manifest: '.plugin/plugin.json',
      root: `\${PLUGIN_ROOT}`,
      server: { cwd: '.' },
      switches: ['settings.json', 'enabledPlugins'],
    },
  }),
  stores: (home) => [{ folder: join(home, 'session-state'), steps: [''], ending: 'events.jsonl' }, ...editorStores()],
  hooks: () => import('./hooks'),
  transcript: () => import('./transcript'),
};
