import { homedir } from 'node:os';
import { join } from 'node:path';
import { IS_WINDOWS } from '../../base/programs';
import { namesIn } from '../../base/store/glance';
import { type Client, events, folderFrom, usualPlaces } from '../client';

export const hermes: Client = {
  label: 'Hermes',
  events: events('pre_llm_call pre_tool_call post_tool_call post_llm_call on_session_end on_session_finalize'),
  sessionVariable: 'HERMES_SESSION_ID',
  resume: ['hermes', '--resume'],
  start: ['hermes', 'chat', '--query'],
  usesBash: true,
  places() {
    const usual = IS_WINDOWS
      ? [folderFrom('LOCALAPPDATA', homedir(), 'AppData', 'Local'), 'hermes']
      : [homedir(), '.hermes'];
    return {
      ...usualPlaces(folderFrom('HERMES_HOME', ...usual), 'config.yaml'),
      hookItem: (command, timeout) => ({ command, timeout }),
      mcpKey: 'mcp_servers',
      // It lists every skill to the model, in every project.
      skillFiles: () => [],
    };
  },
  databases(home) {
    const profiles = namesIn(join(home, 'profiles')).map((name) => join(home, 'profiles', name));
    return [home, ...profiles].map((folder) => ({ path: join(folder, 'state.db') }));
  },
  hooks: () => import('./hooks'),
  transcript: () => import('./transcript'),
  approvals: () => import('./approvals'),
};
