/** A person's work in the editor, and then a rest: the longest task on the host, a search, and git while idle. */
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import type { Workbench } from '../../../test/editor/workbench';
import { temporaryFolder } from '../../support/cleanup';
import { run } from '../../support/command';
import { sentence } from '../project';
import { median, printRow, RUNS } from '../timing';
import { type HostTask, hostTasks } from './host-tasks';
import { type Installed, install, type Manifest } from './installed';
import type { Report, Request } from './probe';
import { TrailBench } from './trail';

interface Round {
  tasksByStep: HostTask[][];
  searchesMs: number[];
}

const ROUNDS = Math.min(3, RUNS);
const LONGEST_TASK = 50;
/** Longer than the views and the findings wait after a change. */
const AFTERMATH = 2500;
/** Longer than the timers that start with the extension, but for that of sync. */
const IDLE_SECONDS = 65;
const REPORT_KEY = 'F9';

const STEPS: Record<string, (workbench: Workbench, trail: TrailBench) => Promise<void>> = {
  async 'activation and views'(workbench) {
    await workbench.openViewContainer();
    await workbench.ready();
    await workbench.treeRow(/2026/, 'Journal').first().waitFor();
  },
  async 'opening the task file'(workbench) {
    await workbench.runCommand('Leftoff: Open Task File');
    await workbench.lens(/./).first().waitFor();
  },
  async 'a write'(workbench) {
    await workbench.runCommand('Leftoff: Record Decision');
    await workbench.answer('What did you decide?', sentence());
    await workbench.answer('Why?', sentence());
    await workbench.statusBarText('Recorded decision').waitFor();
  },
  async 'a search'(workbench) {
    await workbench.runCommand('Leftoff: Search');
    await workbench
      .quickInput()
      .getByPlaceholder(/a name from the code/)
      .pressSequentially('courier refund');
    await workbench.quickInput().locator('.monaco-list-row', { hasText: 'refund' }).first().waitFor();
    await workbench.page.keyboard.press('Escape');
  },
  'expanding Work Memory': (workbench) => expandLastRows(workbench, 'Work Memory'),
  'expanding the Journal': (workbench) => expandLastRows(workbench, 'Journal'),
  async 'the brief'(workbench) {
    await workbench.clickStatusBarItem();
    await workbench.webview().locator('#next').waitFor();
  },
  typing: (workbench, trail) => trail.type(workbench, 'small'),
  'typing in a 5 MB file': (workbench, trail) => trail.type(workbench, 'large'),
};

/** The last row is a topic, or holds the next page of rounds. */
async function expandLastRows(workbench: Workbench, view: string): Promise<void> {
  const tree = workbench.view(view).getByRole('tree');
  for (let times = 0; times < 3; times++) {
    await tree.press('End');
    await tree.press('ArrowRight');
    await sleep(500);
  }
  // Only the rows in sight exist.
  await tree.press('End');
  await tree.locator('[role=treeitem]:not([aria-level="1"])').first().waitFor();
}

export async function measureWork(vsix: string, project: string, baseline: number): Promise<void> {
  const queries = Array.from({ length: 21 }, () => sentence(3));
  const request = { path: join(temporaryFolder().path, 'report.json'), queries };
  const editor = await install(vsix, project, (manifest, folder) => addProbe(manifest, folder, request));
  const countGit = traceGit(editor);
  const trail = new TrailBench(project, editor.profile.path, countGit);
  const rounds: Round[] = [];
  let idleGits = 0;
  while (rounds.length < ROUNDS) {
    await editor.visit(async (workbench) => {
      if (rounds.push(await work(workbench, request.path, trail)) === ROUNDS) idleGits = await gitsWhileIdle(countGit);
    });
  }
  trail.print();
  editor.stop();

  const searchMs = median(rounds.flatMap(({ searchesMs }) => searchesMs));
  printRow({ name: 'a search, from query to hits', milliseconds: searchMs, baseline, target: 0.3 });
  console.log(
    `  git processes in ${IDLE_SECONDS} idle seconds: ${idleGits}   target 0  ${idleGits ? 'MISSED' : 'met'}`,
  );
  console.log(`The longest task on the extension host, with a profiler running; against ${LONGEST_TASK} ms`);
  for (const [step, name] of Object.keys(STEPS).entries()) {
    const longest = (key: keyof HostTask): number =>
      median(rounds.map(({ tasksByStep }) => Math.max(0, ...(tasksByStep[step] ?? []).map((task) => task[key]))));
    printRow({ name, milliseconds: longest('unqueuedMs'), baseline: LONGEST_TASK, target: 1 });
    printRow({ name: '  with waiting for a core', milliseconds: longest('ownMs'), baseline: LONGEST_TASK });
    printRow({ name: "  with others' code in that task", milliseconds: longest('wholeMs'), baseline: LONGEST_TASK });
  }
}

async function work(workbench: Workbench, reportPath: string, trail: TrailBench): Promise<Round> {
  const spans: { from: number; to: number }[] = [];
  for (const step of Object.values(STEPS)) {
    const from = Date.now();
    await step(workbench, trail);
    await sleep(AFTERMATH);
    spans.push({ from, to: Date.now() });
  }
  const report = await askForReport(workbench, reportPath);
  const tasks = hostTasks(report);
  const tasksByStep = spans.map(({ from, to }) => tasks.filter(({ at }) => at >= from && at < to));
  return { tasksByStep, searchesMs: report.searchesMs };
}

async function gitsWhileIdle(countGit: () => number): Promise<number> {
  const before = countGit();
  if (before === 0) throw new Error("Git's trace holds none of Leftoff's commands.");
  await sleep(IDLE_SECONDS * 1000);
  return countGit() - before;
}

function addProbe(manifest: Manifest, folder: string, args: Request): void {
  manifest.main = 'probe.js';
  manifest.contributes.keybindings.push({ key: REPORT_KEY, command: 'bench.report', args });
  const outfile = join(folder, manifest.main);
  buildSync({
    entryPoints: ['scripts/bench/editor/probe.ts'],
    outfile,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });
}

async function askForReport(workbench: Workbench, path: string): Promise<Report> {
  rmSync(path, { force: true });
  await workbench.page.keyboard.press(REPORT_KEY);
  for (let tries = 0; tries < 120 && !existsSync(path); tries++) await sleep(500);
  return JSON.parse(readFileSync(path, 'utf8'));
}

/** Every git of this home notes its arguments. Those of the editor's own extension have no such setting. */
function traceGit({ profile }: Installed): () => number {
  const trace = join(profile.path, 'git-trace.txt');
  run('git', ['config', '--global', 'trace2.normalTarget', trace], { env: profile.env, cwd: profile.path });
  return () => readFileSync(trace, 'utf8').match(/ start .*safe\.bareRepository=/g)?.length ?? 0;
}
