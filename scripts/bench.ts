/**
 * `npm run bench [-- part…]` times each operation against its target. The parts are the keys of PARTS,
 * `recall <path>` and `masking <path>…`.
 */
import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { createProject, makeDirty, sentence, sourcePath } from './bench/project';
import { type Case, measure, median, nodeStartUp, plain, RUNS, timeProcess } from './bench/timing';
import { main } from './support/main';
import type { Repository } from './support/repository';

const STANDARD = { files: 2000, records: 10_000 };

const idOf = (project: Repository, ...args: string[]): string => JSON.parse(project.leftoff(...args, '--json')).id;
const after =
  (command: string, args: () => string[]): Case['prepare'] =>
  (project) => {
    project.leftoff(command);
    return args();
  };

const READS: Case[] = [
  plain(4, 'resume', '--peek'),
  { name: 'resume', target: 4, prepare: after('pause', () => ['resume']) },
  plain(undefined, 'show', '--json'),
  plain(undefined, 'task', 'list'),
  plain(undefined, 'check'),
];

const WRITES: Case[] = [
  { name: 'decide', target: 3, prepare: () => ['decide', sentence(), '--why', sentence(), '--file', sourcePath(3)] },
  { name: 'step add', target: 3, prepare: () => ['step', 'add', sentence()] },
  { name: 'step done', target: 3, prepare: (project) => ['step', 'done', idOf(project, 'step', 'add', sentence())] },
  { name: 'forget', target: 3, prepare: (project) => ['forget', idOf(project, 'risk', 'add', sentence())] },
  { name: 'note', target: 4, prepare: () => ['note', sentence()] },
  plain(4, 'save'),
  plain(4, 'pause', 'lunch'),
];

const OCCASIONAL: Case[] = [
  plain(4, 'snapshot', 'create'),
  { name: 'finish', target: 3, prepare: (project) => ['finish', '--task', idOf(project, 'start', sentence())] },
  plain(4, 'handoff'),
  { name: 'start', target: 4, prepare: after('finish', () => ['start', sentence()]) },
];

function standard(dirtyFiles: number): void {
  console.log(
    `\n2,000 source files, 5,000 rounds, 5,000 tracked fragments, ${dirtyFiles} dirty files; against node -e ""`,
  );
  const project = createProject(STANDARD);
  makeDirty(project, dirtyFiles);
  measure(project, [...READS, ...WRITES, ...OCCASIONAL]);
}

const PARTS: Record<string, () => void | Promise<void>> = {
  empty: async () => (await import('./bench/wide/wide')).measureWidely({ files: 0, records: 0 }, 0),
  standard: async () => (await import('./bench/wide/wide')).measureWidely(STANDARD, 20),
  tenfold: async () => (await import('./bench/wide/wide')).measureWidely({ files: 20_000, records: 100_000 }, 200),
  clean: () => standard(0),
  dirty: () => standard(20),
  aged: async () => (await import('./bench/aged')).measureAged(STANDARD),
  'large-task'() {
    for (const items of [1000, 10_000]) {
      console.log(`\nOne task with ${items} items, which has no target; against node -e ""`);
      const cases = [...READS.slice(0, 3), ...WRITES.slice(0, 1)].map((each) => ({
        ...each,
        target: undefined,
        runs: 7,
      }));
      measure(createProject({ files: 200, records: 0, items }), cases);
    }
  },
  check() {
    console.log('\n20,000 tracked files, 200 dirty; against git status and node -e "" together');
    const project = createProject({ files: 20_000, records: 0 });
    makeDirty(project, 200);
    project.env.LEFTOFF_HOME = join(project.path, '..', 'leftoff-home');
    const withoutCache = (): string[] => {
      rmSync(join(project.env.LEFTOFF_HOME ?? '', 'cache'), { recursive: true, force: true });
      return ['check'];
    };
    const afterEdit = (): string[] => {
      makeDirty(project, 8);
      return ['check'];
    };
    const cases = [
      { name: 'check, after an edit', target: 3, runs: 11, prepare: afterEdit },
      { name: 'check, with no cache', target: 3, runs: 11, prepare: withoutCache },
    ];
    measure(project, cases, () => nodeStartUp(project) + timeProcess(project, 'git', ['status']));
  },
  async mcp() {
    console.log('\nThe MCP server on the standard project, 20 dirty files; against node -e ""');
    const project = createProject(STANDARD);
    makeDirty(project, 20);
    const baseline = median(Array.from({ length: RUNS }, () => nodeStartUp(project)));
    await (await import('./bench/mcp')).measureMcp(project, baseline);
  },
  search: async () => (await import('./bench/search')).measureSearch(),
  hooks: async () => (await import('./bench/hooks')).measureHooks(STANDARD),
  brief: async () => (await import('./bench/brief')).measureBrief(STANDARD),
  travel: async () => (await import('./bench/travel')).measureTravel(STANDARD),
  sessions: async () => (await import('./bench/sessions')).measureSessions(),
  report: async () => (await import('./bench/report')).measureReports(),
  journal: async () => (await import('./bench/journal')).measureUpkeep(),
  pitfalls: async () => (await import('./bench/pitfalls')).measurePitfalls(STANDARD),
  async memory() {
    const { createMemoryProject, MEMORY_CASES } = await import('./bench/memory');
    for (const topics of [50, 1]) {
      console.log(`\n5,000 fragments, ${5000 / topics} to a topic; against node -e ""`);
      measure(createMemoryProject(topics), MEMORY_CASES);
    }
  },
  async facts() {
    const { addFacts, FACT_CASES } = await import('./bench/facts');
    console.log('\n10,000 facts of other projects; against node -e ""');
    const project = createProject({ files: 2000, records: 0 });
    addFacts(project, 10_000);
    measure(project, FACT_CASES);
  },
  async reconstruct() {
    console.log('\nNo task, a note of 200 lines and a session of 500 turns; against node -e ""');
    const project = (await import('./bench/reconstruct')).createUnsavedProject();
    measure(project, [plain(undefined, 'reconstruct'), plain(4, 'resume', '--peek')]);
  },
  editor: async () => (await import('./bench/editor')).measureEditor(STANDARD),
};

main(async () => {
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
  if (chosen[0] === 'recall') return (await import('./bench/recall')).measureRecall(chosen[1]);
  if (chosen[0] === 'masking') return (await import('./bench/masking/masking')).measureMasking(chosen.slice(1));
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}. Medians of whole processes.`);
  for (const name of chosen) {
    const part = PARTS[name];
    if (!part) throw new Error(`There is no part "${name}". The parts are: ${Object.keys(PARTS).join(', ')}.`);
    await part();
  }
});
