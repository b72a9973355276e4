import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Agent } from '../client';

const homeFolder = (): string => join(homedir(), '.gemini');

export const antigravity: Agent = {
  label: 'Antigravity',
  resume: ['agy', '--conversation'],
  canResume: (session) => existsSync(join(homeFolder(), 'antigravity-cli', 'brain', session)),
  places: () => ({ home: homeFolder() }),
  stores: (home) =>
    ['antigravity-cli', 'antigravity-ide', 'antigravity'].map((program) => ({
      folder: join(home, program, 'brain'),
      steps: [join('.system_generated', 'logs')],
      // The second has the same steps, with long texts cut.
      endings: ['transcript_full.jsonl', 'transcript.jsonl'],
    })),
  transcript: () => import('./transcript'),
};
