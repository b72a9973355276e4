/** The upkeep of long journals. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setConnected } from '../../src/core/clients/connection';
import { demoJournal } from '../demo/journal';
import type { Files } from '../support/files';
import { createRepository, type Repository } from '../support/repository';
import { type Case, HOOK, measure, RUNS, timeNode } from './timing';

function putBack(project: Repository, journal: Files): void {
  rmSync(join(project.path, '.git/leftoff/journal'), { recursive: true, force: true });
  project.write(journal);
  project.leftoff('log', 'start');
}

export function measureUpkeep(): void {
  const project = createRepository('shop');
  project.commit('Open the shop', { 'README.md': '# Shop\n' });
  for (const amount of [5000, 20_000]) {
    console.log(`\n${amount} rounds in one log; against node -e ""`);
    const journal = demoJournal(amount, new Date(), ['main']);
    const command = (words: string, runs: number, target?: number): Case => ({
      name: `log ${words.replace(/ --topic.*/, '')}`,
      runs,
      target,
      prepare() {
        putBack(project, journal);
        return ['log', ...words.split(' ')];
      },
    });
    measure(project, [
      command('compact', RUNS, (8 * amount) / 5000),
      command('lessons add --topic tax --text Round.', 5, amount === 5000 ? 4 : undefined),
      ...['keep', 'keep-all --yes', 'migrate'].map((words) => command(words, 3)),
    ]);
  }
  console.log('\nThe turn at whose end a journal compacts itself; against node -e ""');
  setConnected(project.path, 'claude', true);
  const journal = demoJournal(400, new Date(), ['main']);
  const input = (): string => JSON.stringify({ session_id: 'one', cwd: project.path, prompt: 'Go on.' });
  const prepare = (): string[] => {
    putBack(project, journal);
    timeNode(project, [HOOK, 'claude', 'UserPromptSubmit'], input());
    return ['claude', 'Stop'];
  };
  measure(project, [{ name: 'stop, with a compaction', target: 4, script: HOOK, input, prepare }]);
  project.remove();
}
