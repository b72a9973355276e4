import { lstatSync, mkdirSync, readdirSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LeftoffError } from '../../../src/core/base/errors';
import { operations } from '../../../src/core/catalog';
import { invoke, openContext } from '../../../src/core/invoke';
import { autoSave } from '../../../src/core/task/commands/lifecycle';
import { listTools, offerNamed } from '../../../src/mcp/tools';
import { Agent, connected } from '../../hook/support';
import { Folder, repository } from '../../support/repository';

export const PRIVATE = 'marmalade';
export const TOPIC = 'AgentCommands/WorkMemory/coupons';

/** A repository with every kind of file that Leftoff reads, all committed. */
export function furnished() {
  const shop = repository();
  for (const fixture of ['task-state/en', 'devlog/en', 'workmemory/en']) shop.copyFixture(fixture);
  return shop.write({ 'TODO.md': '# Next\n\n- Add gift wrap\n', 'CLAUDE.md': '# Rules\n' }).commitAll();
}

export function link(folder: Folder, path: string, target: string) {
  rmSync(folder.path(path), { recursive: true, force: true });
  mkdirSync(dirname(folder.path(path)), { recursive: true });
  symlinkSync(target, folder.path(path));
}

/** A folder beside the project. A read of one of its files shows in the time of last access. */
export class Outside extends Folder {
  private before;

  seal() {
    for (const name of this.names()) utimesSync(this.path(name), 1000, 2000);
    this.before = this.state();
  }

  /** The names that were read, changed, added or removed. */
  touched() {
    const now = this.state();
    return Object.keys({ ...this.before, ...now }).filter((name) => now[name] !== this.before[name]);
  }

  private names() {
    return readdirSync(this.root, { recursive: true, encoding: 'utf8' });
  }

  private state() {
    const stamp = (stats) => (stats.isFile() ? `${stats.atimeMs} ${stats.mtimeMs}` : 'folder');
    return Object.fromEntries(this.names().map((name) => [name, stamp(lstatSync(join(this.root, name)))]));
  }
}

const GIVEN = {
  topic: 'coupons',
  name: 'rounding',
  type: 'decision',
  body: 'Cents.',
  query: `coupon ${PRIVATE}`,
  rounds: '3',
  times: '3',
  duration: '10m',
  summary: 'Done.',
  rule: 'Use cents.',
  withPatch: true,
  withLinks: true,
  withInput: true,
  allBranches: true,
  accept: true,
  retro: true,
  all: true,
  yes: true,
};
/** With these the user asks for a command, for git's own hooks, or for a service. */
const ASKS_TO_RUN = ['verifyClaim', 'stage', 'setUpSync'];
const LAST = ['finish', 'memoryArchive', 'memoryDelete', 'cleanLog', 'pauseLog', 'disconnectAgents'];

function inputFor(name, { fields }) {
  const entries = Object.entries(fields).map(([key, { required, type }]) => {
    const fits = (type === 'flag') === (typeof GIVEN[key] === 'boolean') && type !== 'files';
    return [key, (fits && GIVEN[key]) || (required ? 'coupons' : undefined)];
  });
  return { ...Object.fromEntries(entries), ...(name === 'connectAgents' && { clients: ['claude'] }) };
}

/** Every operation of the catalog, every MCP tool, an automatic save and an agent's turn. Gives all that they said. */
export async function useEverything(folder: Folder) {
  const said: string[] = [];
  const caller = { folder: folder.root, surface: 'cli' } as const;
  const attempt = async (action) => {
    try {
      said.push(JSON.stringify(await action()) ?? '');
    } catch (error) {
      if (!(error instanceof LeftoffError)) throw error;
      said.push(error.message);
    }
  };
  const run = async (names) => {
    for (const name of names) await attempt(() => invoke(operations[name], inputFor(name, operations[name]), caller));
  };
  const names = Object.keys(operations).filter((name) => !ASKS_TO_RUN.includes(name) && !LAST.includes(name));
  const reading = names.filter((name) => operations[name].effect === 'read' || name === 'resume');
  await run(reading);
  for (const { name } of listTools().filter((tool) => !LAST.includes(tool.name))) {
    const { operation } = offerNamed(name);
    await attempt(() => invoke(operation, inputFor(name, operation), { ...caller, surface: 'mcp' }));
  }
  // The timeline's page exists only in the build.
  await run(names.filter((name) => operations[name].effect === 'write' && name !== 'exportTimeline'));
  said.push(folder.cli(['log', 'timeline']).stdout);
  await attempt(async () => autoSave(await openContext(caller), (await folder.task())?.id, 'idle'));
  const agent = new Agent(connected(undefined, folder));
  const edit = agent.call('Edit', { file_path: folder.path('src/cart.ts') });
  for (const event of ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'Stop', 'PreCompact'])
    await attempt(() => agent.attempt(event, { ...edit, source: 'startup', prompt: 'Fix the coupons.' }));
  await run([...reading, ...LAST]);
  return said.join('\n').replaceAll(GIVEN.query, '');
}
