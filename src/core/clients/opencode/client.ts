import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Client, folderFrom, usualPlaces } from '../client';

/** OpenCode keeps to the XDG folders on every system. */
export const opencode: Client = {
  label: 'OpenCode',
  events: {},
  // Our plugin sets it.
  sessionVariable: 'OPENCODE_SESSION_ID',
  shellVariable: 'OPENCODE',
  resume: ['opencode', '--session'],
  start: ['opencode', '--prompt'],
  places() {
    const home = join(folderFrom('XDG_CONFIG_HOME', homedir(), '.config'), 'opencode');
    return {
      ...usualPlaces(home, 'opencode.json'),
      hooksModule: { path: join(home, 'plugins', 'leftoff.js'), source: () => import('./plugin.ts?raw') },
      mcpKey: 'mcp',
      hasCommandList: true,
      mcpExtras: { type: 'local' },
      // It lists every skill to the model, but no command.
      skillFiles: ({ name, description, body }) => [
        [join('commands', `${name}.md`), `---\ndescription: ${description}\n---\n\n${body}`],
      ],
    };
  },
  databases: () => [
    { path: join(folderFrom('XDG_DATA_HOME', homedir(), '.local', 'share'), 'opencode', 'opencode.db') },
  ],
  async hooks() {
    const { moduleDialect } = await import('../modules/dialect');
    // A plugin hears of a turn's end only afterwards.
    return { dialect: { ...moduleDialect, canHoldStop: false } };
  },
  transcript: () => import('./transcript'),
};
