/** The editor's own figure for activation, and the time from then until the last view has its rows. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, printRow, RUNS } from '../timing';
import { install } from './installed';

const VIEWS = ['task', 'decisions', 'risks', 'memory', 'journal'];
const ROUNDS = Math.min(5, RUNS);

export async function measureStartUp(vsix: string, project: string, baseline: number): Promise<void> {
  const { profile, visit, stop } = await install(vsix, project);
  const activations: number[] = [];
  const fills: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await visit(async (workbench) => {
      const row = workbench.page.locator('.runtime-extensions-editor .extension', { hasText: 'Leftoff' });
      await workbench.openViewContainer();
      await workbench.ready();
      fills.push(await readFillTime(profile.path, round));
      await workbench.runCommand('Developer: Show Running Extensions');
      activations.push(Number(/(\d+) ?ms/.exec(await row.locator('.activation-time').innerText())?.[1]));
    });
  }
  stop();
  printRow({ name: 'activation', milliseconds: median(activations), baseline, target: 2 });
  printRow({ name: 'trees filled (against 300 ms)', milliseconds: median(fills), baseline: 300, target: 1 });
}

/** Each view notes in the log when it was first filled. */
async function readFillTime(profile: string, round: number): Promise<number> {
  const folder = join(profile, 'data', 'logs');
  for (let tries = 0; tries < 300; tries++) {
    const logs = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
      path.endsWith('Leftoff.log'),
    );
    const lines = logs.flatMap((path) => readFileSync(join(folder, path), 'utf8').match(/^.* Filled .*/gm) ?? []);
    const ofRound = VIEWS.map((view) => lines.filter((line) => line.includes(`leftoff.${view} `)).sort()[round]);
    if (ofRound.every(Boolean)) return Math.max(...ofRound.map((line = '') => Number(/(\d+) ms/.exec(line)?.[1])));
    await sleep(100);
  }
  throw new Error(`The views did not all report in ${folder} that they were filled.`);
}
