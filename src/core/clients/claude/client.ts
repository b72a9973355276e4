import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Client, COMMON_EVENTS, events, folderFrom, usualPlaces } from '../client';

export const claude: Client = {
  label: 'Claude Code',
  events: events(`${COMMON_EVENTS} PostToolUseFailure PermissionRequest StopFailure SessionEnd`),
  sessionVariable: 'CLAUDE_CODE_SESSION_ID',
  shellVariable: 'CLAUDECODE',
  resume: ['claude', '--resume'],
  start: ['claude'],
  usesBash: true,
  places: () => ({
    ...usualPlaces(folderFrom('CLAUDE_CONFIG_DIR', homedir(), '.claude'), 'settings.json'),
    projectFiles: ['.claude/settings.json', '.claude/settings.local.json'],
    switches: [[['disableAllHooks'], true]],
    mcpFile: join(folderFrom('CLAUDE_CONFIG_DIR', homedir()), '.claude.json'),
    mcpExtras: { type: 'stdio' },
    allowRule: { list: ['permissions', 'allow'], rule: 'mcp__leftoff' },
    plugin: {
      manifest: '.claude-plugin/plugin.json',
      root: `\${CLAUDE_PLUGIN_ROOT}`,
      runsBothServers: true,
      switches: ['settings.json', 'enabledPlugins'],
    },
  }),
  stores: (home) => [{ folder: join(home, 'projects'), steps: [''] }],
  hooks: () => import('./hooks'),
  transcript: () => import('./transcript'),
};
