import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { namesIn } from '../../base/store/glance';
import { type Client, type DatabaseFile, events, usualPlaces } from '../client';
import { editorFolder } from '../editors';

const homeFolder = (): string => join(homedir(), '.cursor');
/** The CLI's own, in a folder for the MD5 of each project's path. */
const chatsFolder = (): string => join(homeFolder(), 'chats');

function chatsOf(folder: string): DatabaseFile[] {
  const own = join(
    chatsFolder(),
    process.getBuiltinModule('node:crypto').createHash('md5').update(folder).digest('hex'),
  );
  return namesIn(own).map((session) => ({ path: join(own, session, 'store.db'), folder }));
}

export const cursor: Client = {
  label: 'Cursor',
  events: {
    ...events('sessionStart beforeSubmitPrompt preToolUse postToolUse postToolUseFailure'),
    ...events('afterAgentResponse stop preCompact subagentStop sessionEnd'),
  },
  shellVariable: 'CURSOR_AGENT',
  resume: ['cursor-agent', '--resume'],
  canResume: (session) => namesIn(chatsFolder()).some((name) => existsSync(join(chatsFolder(), name, session))),
  start: ['cursor-agent'],
  places: () => ({
    ...usualPlaces(homeFolder(), 'hooks.json', 'mcp.json'),
    projectFiles: ['.cursor/hooks.json'],
    hookItem: (command, timeout) => ({ command, timeout }),
    hooksVersion: 1,
  }),
  stores: (home) => [{ folder: join(home, 'projects'), steps: ['agent-transcripts', ''] }],
  databases: (_, roots) => [
    { path: join(editorFolder('Cursor'), 'globalStorage', 'state.vscdb') },
    ...(existsSync(chatsFolder()) ? roots.flatMap(chatsOf) : []),
  ],
  hooks: () => import('./hooks'),
  transcript: () => import('./transcript'),
};
