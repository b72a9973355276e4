/** The hooks of whole turns, as each of the seven tested clients calls them. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readHookNote } from '../../src/core/agents/health';
import type { ClientName } from '../../src/core/clients/clients';
import { setConnected } from '../../src/core/clients/connection';
import { createRepository, type Repository } from '../support/repository';
import { createProject, makeDirty, rounds, type Size, sentence, sourcePath } from './project';
import { HOOK, median, nodeStartUp, printRow, RUNS, timeNode } from './timing';

const TRANSCRIPT_BYTES = 50 * 1024 * 1024;

const TIMED: ClientName[] = ['claude', 'codex', 'gemini', 'opencode', 'copilot', 'qwen', 'pi'];
const GEMINI_EVENTS: Record<string, string> = {
  UserPromptSubmit: 'BeforeAgent',
  PreToolUse: 'BeforeTool',
  PostToolUse: 'AfterTool',
  Stop: 'AfterAgent',
  PreCompact: 'PreCompress',
};

interface Step {
  name: string;
  event: string;
  fields: object;
  target?: number;
  /** Untimed. */
  before?(project: Repository): void;
}

function turn(): Step[] {
  const edit = { tool_name: 'Edit', tool_input: { file_path: sourcePath(101) }, tool_use_id: 'edit' };
  const build = { tool_name: 'Bash', tool_input: { command: 'make' }, tool_use_id: 'build' };
  const tests = { tool_name: 'Bash', tool_input: { command: 'npm test' }, tool_use_id: 'tests' };
  return [
    // The turn before ended with a commit, which the brief has to look into once.
    { name: 'session start, after a commit', event: 'SessionStart', fields: { source: 'resume' }, target: 4 },
    { name: 'session start', event: 'SessionStart', fields: { source: 'resume' }, target: 4 },
    { name: 'prompt', event: 'UserPromptSubmit', fields: { prompt: sentence(40) }, target: 4 },
    { name: 'before a tool that only reads', event: 'PreToolUse', fields: { ...edit, tool_name: 'Read' }, target: 4 },
    {
      name: 'before a command, with a change to keep',
      event: 'PreToolUse',
      fields: build,
      target: 4,
      before: (project) => project.write({ [sourcePath(103)]: sentence() }),
    },
    { name: 'after a command', event: 'PostToolUse', fields: { ...build, tool_response: sentence() }, target: 4 },
    { name: 'before a command, with nothing new', event: 'PreToolUse', fields: tests, target: 4 },
    { name: 'before an edit', event: 'PreToolUse', fields: edit, target: 4 },
    {
      name: 'after an edit',
      event: 'PostToolUse',
      fields: { ...edit, tool_response: 'Success.' },
      target: 4,
      before: (project) => project.write({ [sourcePath(101)]: sentence() }),
    },
    { name: 'after a test run', event: 'PostToolUse', fields: { ...tests, tool_response: sentence(2000) }, target: 4 },
    { name: 'stop', event: 'Stop', fields: { last_assistant_message: sentence(150) }, target: 4 },
    { name: 'before compaction, with a save', event: 'PreCompact', fields: { trigger: 'manual' }, target: 4 },
    {
      name: 'prompt, after a hand edit',
      event: 'UserPromptSubmit',
      fields: { prompt: sentence() },
      target: 4,
      before: (project) => project.write({ [sourcePath(102)]: sentence() }),
    },
    {
      name: 'stop, after a commit',
      event: 'Stop',
      fields: { last_assistant_message: sentence() },
      target: 4,
      before: (project) => project.commit(sentence(), { 'db/coupons.sql': sentence() }),
    },
  ];
}

function measure(project: Repository, client: ClientName, steps: () => Step[], transcript?: string): void {
  const common = { session_id: `${client}-session`, cwd: project.path, transcript_path: transcript };
  const runs = Array.from({ length: RUNS }, () =>
    steps().map(({ event, fields, before }) => {
      before?.(project);
      const baseline = nodeStartUp(project);
      const input = JSON.stringify({ ...common, ...fields });
      const name = (client === 'gemini' && GEMINI_EVENTS[event]) || event;
      return { baseline, own: timeNode(project, [HOOK, client, name], input) };
    }),
  );
  // A hook that fails exits with 0, and fast.
  const error = readHookNote(project.path, client, 'error');
  if (error) throw new Error(`The hook for ${error.event} failed: ${error.message}`);
  for (const [index, { name, target }] of steps().entries()) {
    const medianOf = (key: 'own' | 'baseline'): number => median(runs.map((run) => run[index]?.[key] ?? Number.NaN));
    printRow({ name, target, milliseconds: medianOf('own'), baseline: medianOf('baseline') });
  }
}

/** Each in a new project, as a run's commits and rounds would weigh on the next. */
function measureClient(size: Size, client: ClientName, roundCount: number): void {
  console.log(`\nHooks of ${client}: ${roundCount} rounds, 20 dirty files, a 50 MB transcript; against node -e ""`);
  const project = createProject(size);
  makeDirty(project, 20);
  const transcript = join(project.path, '..', 'transcript.jsonl');
  const row = `${JSON.stringify({ type: 'response_item', payload: { text: sentence(150) } })}\n`;
  writeFileSync(transcript, row.repeat(Math.ceil(TRANSCRIPT_BYTES / row.length)));
  // The branch's own log is the one that the hooks read and extend.
  writeFileSync(join(project.path, '.git/leftoff/journal', 'devlog.feat-coupons.md'), rounds(roundCount));
  setConnected(project.path, client, true);
  measure(project, client, turn, transcript);
  project.remove();
}

export function measureHooks(size: Size): void {
  for (const client of TIMED) measureClient(size, client, 5000);
  measureClient(size, 'claude', 50_000);
  console.log('\nA hook in a project that never opted in; against node -e ""');
  const prompt: Step = { name: 'prompt', event: 'UserPromptSubmit', fields: { prompt: sentence() }, target: 1.3 };
  measure(createRepository('other'), 'claude', () => [prompt]);
}
