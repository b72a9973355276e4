/** All that the editor asks of the core. It runs in the core's thread: no `vscode`, and only plain data in and out. */
import { t } from '@vscode/l10n';
import { readStatus } from '../../core/base/git/status';
import { openProject } from '../../core/base/project/project';
import { maskDeep } from '../../core/base/secrets/mask';
import { operationNamed } from '../../core/catalog';
import { isConnected } from '../../core/clients/connection';
import { type Caller, invoke, openContext } from '../../core/invoke';
import type { Fields, Input } from '../../core/operation';
import type { Hit } from '../../core/search/model';
import { readOpenTasks } from '../../core/task/tasks';
import type { Execution } from '../../core/trail/terminal';
import type { JournalPlace } from './journal';
import { readState } from './state';
import { syncCalls } from './sync';
import { travelCalls } from './travel';
import type { WorkReport } from './work';

const projectOf = (caller: Caller) => openProject(caller.folder, caller);
const cited = () => import('../../core/memory/citations/cited-lines');
const memory = () => import('../../core/memory/store');
const terminal = () => import('../../core/trail/terminal');

export const calls = {
  readState,
  ...syncCalls,
  ...travelCalls,

  invoke: (caller: Caller, name: string, input: object) =>
    invoke(operationNamed(name), input as Partial<Input<Fields>>, caller),

  async readChecks(caller: Caller) {
    return (await import('./checks')).readChecks(await openContext(caller));
  },

  async readPage(caller: Caller, taskId?: string) {
    return (await import('./page')).readPage(await openContext(caller), taskId);
  },

  /** All of them, and those of the active task. */
  async listUncommitted(caller: Caller) {
    const { splitUncommitted } = await import('../../core/task/work/uncommitted');
    const context = await openContext(caller);
    const [{ files }, { active }] = await Promise.all([readStatus(context.project), readOpenTasks(context.project)]);
    const own = active ? (await splitUncommitted(context, active)).own : files;
    return { all: files.map(({ path }) => path), own: own.map(({ path }) => path) };
  },

  async hasLocalBranch(caller: Caller, branch: string) {
    const { readBranches } = await import('../../core/base/git/branches');
    return (await readBranches(await projectOf(caller))).all.some(({ name, isRemote }) => !isRemote && name === branch);
  },

  async lastTestCommand(caller: Caller) {
    const { readTestResults } = await import('../../core/task/claims/run-result');
    return (await readTestResults(await projectOf(caller)))[0]?.command;
  },

  /** Not masked: it is compared with the user's own file, and stays on their screen. */
  async readSnapshotText(caller: Caller, id: string, path: string, staged = false) {
    const { readSnapshotFile } = await import('../../core/snapshots/versions');
    const bytes = await readSnapshotFile(await projectOf(caller), id, path, { staged });
    return bytes?.includes(0) ? t`A binary file of ${bytes.length} bytes` : new TextDecoder().decode(bytes);
  },

  async readHandoffText(caller: Caller, source: string) {
    const { openHandoff } = await import('../../core/handoff/read/source');
    const { lines } = (await openHandoff(await openContext(caller), source)).outline;
    return maskDeep(lines.map(({ text }) => text).join('\n'));
  },

  async listFragments(caller: Caller, topic: string) {
    return maskDeep((await memory()).listFragments(await projectOf(caller), topic));
  },

  async listFragmentsInForce(caller: Caller) {
    const { inForce, linkTo, readDigests } = await import('../../core/memory/citations/digests');
    const digests = inForce(await readDigests(await projectOf(caller)));
    return digests.flatMap((each) => (each.type ? { address: linkTo(each), title: each.title, type: each.type } : []));
  },

  listCitedFiles: async (caller: Caller) => (await cited()).listCitedFiles(await projectOf(caller)),

  async findCitedLines(caller: Caller, path: string, text: string) {
    return maskDeep(await (await cited()).findCitedLines(await projectOf(caller), path, text));
  },

  placeOfCitation: async (caller: Caller, fragment: string, citation: string) =>
    (await cited()).placeOfCitation(await projectOf(caller), fragment, citation),

  prepareSearch: async (caller: Caller) => (await import('./search')).prepareSearch(await openContext(caller)),

  readHitPage: async (caller: Caller, hit: Hit) =>
    (await import('./search')).readHitPage(await openContext(caller), hit),

  readJournal: async (place: JournalPlace) => (await import('./journal')).readJournal(place),

  readClosedRounds: async (place: JournalPlace, most: number, skip: number) =>
    (await import('./journal')).readClosedRounds(place, most, skip),

  async timelinePage(caller: Caller) {
    const { timelinePage } = await import('../../core/journal/timeline/page');
    return (await timelinePage(await openContext(caller), { allBranches: true, withInput: true })).html;
  },

  /** The agents whose hooks bring them the brief, with the commands that start them. */
  async listConnected(caller: Caller) {
    const { continuations } = await import('../../core/journal/live-sessions/continuations');
    const project = await projectOf(caller);
    return continuations(project).filter(({ agent }) => isConnected(project.root, agent));
  },

  async renderSession(caller: Caller, name: string, line?: number) {
    return (await import('../../core/transcripts/commands/show')).sessionDocument(
      await openContext(caller),
      name,
      line,
    );
  },

  async keepSessions(caller: Caller) {
    await (await import('../../core/transcripts/keep')).keepSessions(await projectOf(caller), 30_000);
  },

  updateRuntime: async () => (await import('../../core/agents/install/runtime')).updateRuntime(),

  async recordWork(caller: Caller, report: WorkReport) {
    return (await import('./work')).recordWork(await openContext(caller), report);
  },

  async mayQuote(caller: Caller, path: string) {
    return (await import('../../core/trail/edits')).mayQuote(await projectOf(caller), path);
  },

  beginTestRun: async (caller: Caller, command: string) =>
    (await terminal()).beginTestRun(await openContext(caller), command),

  recordCommand: async (caller: Caller, execution: Execution) =>
    (await terminal()).recordCommand(await openContext(caller), execution),

  forgetCommands: async (caller: Caller) => (await terminal()).forgetCommands(await projectOf(caller)),

  async autoSave(caller: Caller, taskId: string, trigger: string) {
    const { autoSave } = await import('../../core/task/commands/lifecycle');
    await autoSave(await openContext(caller), taskId, trigger);
  },
};
