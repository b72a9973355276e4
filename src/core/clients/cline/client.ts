import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Agent, folderFrom } from '../client';
import { editorFolder, editorFolders } from '../editors';

const homeFolder = (): string => folderFrom('CLINE_DATA_DIR', folderFrom('CLINE_DIR', homedir(), '.cline'), 'data');
const sessionsFolder = (): string => folderFrom('CLINE_SESSION_DATA_DIR', homeFolder(), 'sessions');

export const cline: Agent = {
  label: 'Cline',
  resume: ['cline', '--id'],
  canResume: (session) => existsSync(join(sessionsFolder(), session)),
  places: () => ({ home: homeFolder() }),
  stores(home) {
    const editors = [...editorFolders(), ...['Cursor', 'Windsurf'].map(editorFolder)];
    const older = [home, ...editors.map((folder) => join(folder, 'globalStorage', 'saoudrizwan.claude-dev'))];
    return [
      { folder: sessionsFolder(), steps: [''], endings: ['.messages.json'] },
      ...older.map((folder) => ({ folder: join(folder, 'tasks'), steps: [''], endings: ['ui_messages.json'] })),
    ];
  },
  transcript: () => import('./transcript'),
};
