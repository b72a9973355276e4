import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Client, folderFrom, usualPlaces } from '../client';

export const pi: Client = {
  label: 'Pi',
  events: {},
  sessionVariable: 'PI_SESSION_ID',
  resume: ['pi', '--session'],
  start: ['pi'],
  places() {
    const home = folderFrom('PI_CODING_AGENT_DIR', homedir(), '.pi', 'agent');
    return {
      ...usualPlaces(home, 'settings.json', 'mcp.json'),
      hooksModule: { path: join(home, 'extensions', 'leftoff.js'), source: () => import('./extension.ts?raw') },
      // The model would otherwise reach the tools only from a script.
      mcpExtras: { exposure: 'direct' },
    };
  },
  stores: (home) => [{ folder: folderFrom('PI_CODING_AGENT_SESSION_DIR', home, 'sessions'), steps: [''] }],
  hooks: async () => ({ dialect: (await import('../modules/dialect')).moduleDialect }),
  transcript: () => import('./transcript'),
};
