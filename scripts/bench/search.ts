/** Times `search` in a new process and in a running MCP server, also just after each kind of write. */
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../support/repository';
import { connectMcp } from './mcp';
import { createProject, sentence } from './project';
import { CLI, median, nodeStartUp, printRow, RUNS, timeNode } from './timing';

const SIZES = [
  { records: 10_000, target: 4, runningTarget: 0.3 },
  { records: 100_000, target: 7 },
];

type Change = (project: Repository, run: number) => unknown;
type Timed = (run: number) => number | Promise<number>;

const WRITES = {
  search() {},
  'search after decide': (project) => project.leftoff('decide', sentence(), '--why', sentence()),
  'search after a round': ({ path }, run) =>
    appendFileSync(
      join(path, '.git/leftoff/journal/devlog.md'),
      `\n## Round ${100_000 + run} — 2026-03-03T09:00:00+0800\n\n${sentence(40)}\n`,
    ),
  'search after a hand edit': ({ path }, run) =>
    appendFileSync(join(path, `docs/work-memory/topic-${run % 100}/pitfall_${run % 100}.md`), `${sentence()}\n`),
} satisfies Record<string, Change>;

export async function measureSearch(): Promise<void> {
  for (const { records, target, runningTarget } of SIZES) {
    console.log(`\nSearch in ${records / 2} rounds and ${records / 2} fragment files; against node -e ""`);
    const project = createProject({ files: 200, records });
    const search = (): number => timeNode(project, [CLI, 'search', sentence(3), '--json']);
    printRow({ name: 'the first search, with no index', milliseconds: search(), baseline: nodeStartUp(project) });
    /** The baseline runs between a change and the search, which is the least time that anyone leaves. */
    const compare = async (name: string, most: number | undefined, change: Change, time: Timed) => {
      const [own, bare]: [number[], number[]] = [[], []];
      for (let run = 0; run < RUNS; run++) {
        await change(project, run);
        bare.push(nodeStartUp(project));
        own.push(await time(run));
      }
      printRow({ name, target: most, milliseconds: median(own), baseline: median(bare) });
    };
    for (const [name, write] of Object.entries(WRITES)) await compare(name, target, write, search);

    const client = await connectMcp(project);
    const searchRunning = async (): Promise<number> => {
      const start = performance.now();
      const { isError, content } = await client.callTool({ name: 'search', arguments: { query: sentence(3) } });
      if (isError) throw new Error(`search failed: ${JSON.stringify(content)}`);
      return performance.now() - start;
    };
    const record = (): unknown => client.callTool({ name: 'record', arguments: { steps: [sentence()] } });
    for (const [name, write] of Object.entries({ ...WRITES, 'search after record': record }))
      await compare(`MCP: ${name}`, runningTarget, write, searchRunning);
    await compare('MCP: search during a hand edit', undefined, WRITES.search, (run) => {
      WRITES['search after a hand edit'](project, run);
      return searchRunning();
    });
    await client.close();
    project.remove();
  }
}
