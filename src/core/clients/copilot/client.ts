import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { findOnPath } from '../../base/programs';
import { type Client, COMMON_EVENTS, events, folderFrom, type Store, usualPlaces } from '../client';
import { editorFolders, remoteEditorFolders } from '../editors';

function editorStores(): Store[] {
  const store = (user: string, inner: string): Store => ({ folder: join(user, 'workspaceStorage'), steps: [inner] });
  return [
    ...editorFolders().map((user) => store(user, 'chatSessions')),
    ...remoteEditorFolders().map((user) => store(user, join('GitHub.copilot-chat', 'transcripts'))),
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
  stores: (home) => [
    { folder: join(home, 'session-state'), steps: [''], endings: ['events.jsonl'] },
    ...editorStores(),
  ],
  hooks: () => import('./hooks'),
  transcript: () => import('./transcript'),
};
