/** A working day that runs every operation and every hook. It can be repeated on one project. */
import { join } from 'node:path';
import type { OperationName } from '../../../src/core/catalog';
import { run } from '../../support/command';
import { writeFiles } from '../../support/files';
import { sentence, sourcePath } from '../project';

export type Input = Record<string, string | string[] | boolean>;

/** One interface to one project. */
export interface Desk {
  root: string;
  env: NodeJS.ProcessEnv;
  /** A loopback stand-in for a self-hosted mem0. */
  syncUrl: string;
  call<Data = { id: string }>(name: OperationName, input?: Input): Promise<Data>;
  hook(event: string, fields?: object): Promise<void>;
}

const ITEMS = ['addConstraint', 'addInsight', 'addQuestion', 'addAttempt', 'addReference', 'addEnvironment'] as const;
const FILE = 'src/day.ts';

/** Topics are named by the day, so a second run on one project starts at a later one. */
export async function workDays(desk: Desk, days: number, first = 0): Promise<void> {
  for (let day = first; day < first + days; day++) await workADay(desk, day);
  // These also erase caches, which would make every day the first.
  await desk.call('cleanLog', { yes: true });
  await desk.call('erasePastSessions', { yes: true });
}

async function workADay(desk: Desk, day: number): Promise<void> {
  const git = (...args: string[]): string => run('git', args, { cwd: desk.root, env: desk.env });
  const { call } = desk;
  writeFiles(desk.root, { [FILE]: `export const day = '${sentence()}';\n` });
  await call('reconstruct');
  const task = await call('start', { goal: sentence() });
  await call('adopt', { file: [FILE] });
  await record(desk);
  await useMemory(desk, `day-${day}`);
  await useAgents(desk);
  await useJournal(desk, `day-${day}`);
  await lookBack(desk);
  await share(desk);
  await travel(desk);

  const snapshot = await call('createSnapshot');
  await call('listSnapshots');
  writeFiles(desk.root, { [FILE]: sentence() });
  await call('diffSnapshot', { id: snapshot.id });
  await call('restoreSnapshot', { id: snapshot.id, file: [FILE], yes: true });
  const { findings } = await call<{ findings: { key: string }[] }>('check');
  await call('dismiss', { key: findings[0]?.key ?? '' });
  await call('stage', { file: [FILE] });
  git('commit', '--message', sentence());

  await call('save');
  await call('pause', { reason: 'lunch' });
  await call('listTasks');
  await call('switchTask', { id: task.id });
  await call('resume');
  const { path } = await call<{ path: string }>('handoff');
  await call('listHandoffs');
  await call('resumeHandoff', { source: path });
  await call('draftPullRequest', { fresh: true });
  await call('finish');
}

async function record({ call }: Desk): Promise<void> {
  await call('setGoal', { text: sentence() });
  await call('setDoneWhen', { text: sentence() });
  await call('note', { text: sentence() });
  const { id } = await call('decide', { text: sentence(), why: sentence(), file: [sourcePath(3)] });
  await call('relink', { id, from: sourcePath(3), to: FILE });
  await call('edit', { id, why: sentence() });
  await call('tickStep', { id: (await call('addStep', { text: sentence() })).id });
  for (const name of ITEMS) await call(name, { text: sentence() });
  await call('addCommand', { text: 'npm test' });
  const risk = { id: (await call('addRisk', { text: sentence() })).id };
  await call('resolve', risk);
  await call('reopen', risk);
  await call('forget', { ...risk, yes: true });
  const claim = await call('addClaim', { text: sentence(), run: 'exit 0' });
  await call('verifyClaim', { id: claim.id, yes: true });
  await call('runTests', { command: 'exit 0', yes: true });
  for (const name of ['undo', 'tidy', 'recover', 'moveToStore', 'show'] as const) await call(name);
}

async function useMemory({ call, root, env }: Desk, topic: string): Promise<void> {
  const commit = (): void => {
    run('git', ['add', 'docs/work-memory'], { cwd: root, env });
    run('git', ['commit', '--message', sentence(), '--', 'docs/work-memory'], { cwd: root, env });
  };
  await call('memoryInit', { topic, title: sentence(4) });
  await call('memoryAdd', { topic, type: 'pitfall', id: 'old', title: sentence(5), body: sentence(40), docs: FILE });
  await call('memorySupersede', { topic, id: 'pitfall_old', newId: 'new', newTitle: sentence(5), newBody: sentence() });
  await call('memoryAdd', { topic, type: 'state', id: 'now', title: sentence(5), body: sentence(40) });
  await call('memoryLink', { from: `${topic}/state_now`, to: `${topic}/pitfall_new` });
  await call('linkTopic', { topic });
  for (const name of ['memoryKeep', 'memoryRelink', 'memoryIndex', 'memoryTasks', 'memoryRead'] as const)
    await call(name, { topic });
  await call('memoryTopics');
  commit();
  await call('memoryArchive', { topic });
  commit();
  await call('memoryDelete', { topic, confirm: true });
  commit();
}

async function useAgents({ call, hook, root }: Desk): Promise<void> {
  const edit = { tool_name: 'Edit', tool_input: { file_path: join(root, FILE) }, tool_use_id: 'edit' };
  await call('connectAgents', { clients: ['claude'], yes: true });
  await call('startLog');
  await hook('SessionStart', { source: 'startup' });
  await hook('UserPromptSubmit', { prompt: sentence(40) });
  await hook('PreToolUse', edit);
  writeFiles(root, { [FILE]: `export const day = '${sentence()}';\n` });
  await hook('PostToolUse', { ...edit, tool_response: 'Success.' });
  await hook('SubagentStart', { agent_id: 'a1', agent_type: 'Explore' });
  await hook('SubagentStop', { agent_id: 'a1', agent_type: 'Explore' });
  await call('addLogSegment', { text: sentence() });
  await call('setSpan', { action: 'close' });
  await call('closeLogRound', { summary: sentence(), status: 'DONE' });
  await hook('PreCompact');
  await hook('Stop', { last_assistant_message: sentence(150) });
  await hook('SessionEnd', { reason: 'other' });
  for (const name of ['agentStatus', 'doctor', 'turnContextOff', 'turnContextOn', 'pauseLog'] as const)
    await call(name);
  await call('disconnectAgents', { yes: true });
}

async function useJournal({ call }: Desk, topic: string): Promise<void> {
  await call('setCheckpointRounds', { rounds: '20' });
  await call('setSegmentWatch', { duration: '10m' });
  await call('turnLessonsOn');
  await call('setLessonsDrift', { times: '3' });
  await call('addLesson', { topic, text: sentence(20) });
  await call('listLessons');
  await call('lessonToPitfall', { topic, to: `${topic}-lessons` });
  await call('turnLessonsOff');
  const reads = ['logStatus', 'listLogSessions', 'reportLog', 'promoteRules', 'keepAllRounds'] as const;
  for (const name of reads) await call(name);
  await call('exportTimeline', { allBranches: true });
  await call('compactLog');
  await call('migrateLog');
  const { rounds } = await call<{ rounds: { number: number }[] }>('listRounds');
  const newest = String(rounds[0]?.number);
  await call('keepRounds', { name: topic, from: newest, to: newest, yes: true });
  await call('logOverview');
  await call('resumeTopic', { name: topic });
  await call('restoreLog');
}

async function lookBack({ call }: Desk): Promise<void> {
  await call('search', { query: sentence(3) });
  const { sessions } = await call<{ sessions: { id: string }[] }>('listPastSessions');
  await call('showPastSession', { session: sessions[0]?.id ?? '' });
}

async function share({ call, root, syncUrl }: Desk): Promise<void> {
  const fact = { ts: '2026-03-02T09:00:00', project: 'till', fact: { type: 'insight', title: sentence(), detail: '' } };
  writeFiles(join(root, '..'), { 'facts.jsonl': JSON.stringify(fact) });
  await call('importFacts', { file: join(root, '..', 'facts.jsonl') });
  const { facts } = await call<{ facts: { id: string }[] }>('listFacts', { project: 'till' });
  await call('forgetFact', { id: facts[0]?.id ?? '' });
  await call('recentTasks');
  await call('setUpSync', { service: 'mem0-server', url: syncUrl, yes: true });
  await call('sync');
  await call('syncStatus');
  await call('searchSynced', { query: sentence(3) });
  await call('stopSync');
}

/** No other machine has pushed, so the pull only looks. The part `travel` times one that brings work. */
async function travel({ call, root, env }: Desk): Promise<void> {
  const remote = join(root, '..', 'parcels.git');
  run('git', ['init', '--bare', remote], { cwd: root, env });
  await call('push', { remote, yes: true });
  for (const name of ['pull', 'key', 'startPushingOnPause', 'stopPushingOnPause'] as const) await call(name);
}
