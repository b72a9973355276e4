import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Client, COMMON_EVENTS, events, folderFrom, usualPlaces } from '../client';

export const qwen: Client = {
  label: 'Qwen Code',
  events: events(`${COMMON_EVENTS} PostToolUseFailure PermissionRequest StopFailure SessionEnd`),
  sessionVariable: 'QWEN_CODE_SESSION_ID',
  resume: ['qwen', '--resume'],
  start: ['qwen', '--prompt-interactive'],
  places: () => ({
    ...usualPlaces(folderFrom('QWEN_HOME', homedir(), '.qwen'), 'settings.json'),
    projectFiles: ['.qwen/settings.json'],
    switches: [[['disableAllHooks'], true]],
    // The model would otherwise have to search for the tools first.
    mcpExtras: { alwaysLoadTools: true },
    approval: { trust: true },
  }),
  stores(home) {
    const folder = join(folderFrom('QWEN_RUNTIME_DIR', home), 'projects');
    return [['chats'], ['subagents', '']].map((steps) => ({ folder, steps, ending: '.jsonl' }));
  },
  hooks: () => import('./hooks'),
  transcript: () => import('./transcript'),
};
