import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { namesIn } from '../../base/store/glance';
import { type Client, events, folderFrom, usualPlaces } from '../client';

export const gemini: Client = {
  label: 'Gemini CLI',
  events: events('SessionStart BeforeAgent BeforeTool AfterTool AfterAgent PreCompress Notification SessionEnd'),
  shellVariable: 'GEMINI_CLI',
  resume: ['gemini', '--resume'],
  start: ['gemini', '--prompt-interactive'],
  places: () => ({
    ...usualPlaces(join(folderFrom('GEMINI_CLI_HOME', homedir()), '.gemini'), 'settings.json'),
    projectFiles: ['.gemini/settings.json'],
    hookItem: (command, seconds) => ({ hooks: [{ type: 'command', command, timeout: seconds * 1000 }] }),
    switches: [[['hooksConfig', 'enabled'], false]],
    approval: { trust: true },
    skillFiles: ({ name, description, body }) => [
      [join('commands', `${name}.toml`), `description = "${description}"\nprompt = ${JSON.stringify(body)}\n`],
    ],
  }),
  hasRun: (home) => existsSync(namesIn(home).some((name) => name.startsWith('antigravity')) ? join(home, 'tmp') : home),
  stores: (home) => [{ folder: join(home, 'tmp'), steps: ['chats', ''] }],
  hooks: () => import('./hooks'),
  transcript: () => import('./transcript'),
  approvals: () => import('./approvals'),
};
