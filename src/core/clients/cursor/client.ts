import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Client, events, usualPlaces } from '../client';

export const cursor: Client = {
  label: 'Cursor',
  events: {
    ...events('sessionStart beforeSubmitPrompt preToolUse postToolUse postToolUseFailure'),
    ...events('afterAgentResponse stop preCompact subagentStop sessionEnd'),
  },
  shellVariable: 'CURSOR_AGENT',
  resume: ['cursor-agent', '--resume'],
  start: ['cursor-agent'],
  places: () => ({
    ...usualPlaces(join(homedir(), '.cursor'), 'hooks.json', 'mcp.json'),
    projectFiles: ['.cursor/hooks.json'],
    hookItem: (command, timeout) => ({ command, timeout }),
    hooksVersion: 1,
  }),
  stores: (home) => [{ folder: join(home, 'projects'), steps: ['agent-transcripts', ''] }],
  hooks: () => import('./hooks'),
  transcript: () => import('./transcript'),
};
