import { shellWord } from '../../base/text';
import type { Recorder } from '../../transcripts/recorder';
import type { ToolCall } from '../events/event';
import { fieldsOf, listOf, type Payload, textOf, textsOf } from '../events/payload';
import { outcomeOfExit, patchedFiles } from '../events/tools';
import { blockTexts, notePlan, outputEnd, type PlanMemo } from '../records/format';
import { resolveRecorded } from '../records/paths';
import { outcomeOfCodexExit } from './hooks';
import { type Progress, planInScript, progressIn, shellCallsIn } from './scripts';

export interface ToolMemo extends PlanMemo {
  /** Commands that outlived their call. The agent polls them by their process, with calls of other ids. */
  running?: { call?: string; process: string; poll?: string; output: string }[];
  /** Scripts under way, with the ids made for their shell calls. One that outlives its call is awaited by its cell. */
  scripts?: { call?: string; cell?: string; steps: string[] }[];
  /** This version records each command's end, so a script's own account of it would count twice. */
  recordsCommands?: boolean;
  /** The questions that it has just put to the user, which the answers name by their ids. */
  asked?: { call?: string; questions: Payload[] };
}

const SHELLS = /^(exec_command|shell|shell_command|local_shell|container\.exec)$/;
const PATCHED = /^Success\. Updated/m;
const MAX_RUNNING = 20;

function commandLine(command: unknown): string | undefined {
  if (!Array.isArray(command)) return textOf(command);
  const words = textsOf(command);
  return /^-(l?c|Command)$/i.test(words.at(-2) ?? '') ? words.at(-1) : words.map(shellWord).join(' ');
}

function shellCall(id: string | undefined, input: Payload): ToolCall {
  const command = commandLine(input.cmd ?? input.command) ?? '';
  const folder = textOf(input.workdir ?? input.cwd);
  const patch = /^(?:cd (\S+) && )?apply_?patch\b/m.exec(command);
  if (!patch) return { id, name: 'shell', kind: 'shell', command, folder, files: [] };
  const inner = resolveRecorded(folder, patch[1]?.replace(/^['"]|['"]$/g, '') ?? '');
  return { id, name: 'apply_patch', kind: 'edit', folder: inner, files: patchedFiles(command) };
}

function readShellCall(id: string | undefined, name: string, input: Payload, recorder: Recorder<ToolMemo>): void {
  if (SHELLS.test(name)) recorder.call(shellCall(id, input));
  const polled =
    name === 'write_stdin' && recorder.memo.running?.find(({ process }) => process === String(input.session_id));
  if (polled) polled.poll = id;
}

function readScript(id: string | undefined, script: string, recorder: Recorder<ToolMemo>): void {
  const { memo } = recorder;
  if (script.includes('tools.update_plan(')) notePlan(recorder, 'update_plan', planInScript(script));
  if (memo.recordsCommands) return;
  const steps = shellCallsIn(script).map(({ name, input }, index) => {
    readShellCall(`${id}.${index}`, name, input, recorder);
    return `${id}.${index}`;
  });
  if (steps.length > 0) memo.scripts = [...(memo.scripts ?? []).slice(-MAX_RUNNING), { call: id, steps }];
}

export function readCall(item: Payload, recorder: Recorder<ToolMemo>): void {
  const id = textOf(item.call_id ?? item.id);
  const name = textOf(item.name) ?? 'local_shell';
  const input = fieldsOf(item.arguments ?? item.action);
  const text = textOf(item.input ?? input.input ?? input.patch) ?? '';
  notePlan(recorder, name, input);
  const questions = name === 'request_user_input' ? listOf(input.questions).map(fieldsOf) : [];
  if (questions.length > 0) recorder.memo.asked = { call: id, questions };
  recorder.facts.halt = { question: textsOf(questions.map(({ question }) => question)).join('\n') || undefined };
  readShellCall(id, name, input, recorder);
  if (name === 'apply_patch') recorder.call({ id, name, kind: 'edit', files: patchedFiles(text) });
  if (name === 'exec') readScript(id, text, recorder);
  const awaited = name === 'wait' && recorder.memo.scripts?.find(({ cell }) => cell === String(input.cell_id));
  if (awaited) awaited.call = id;
}

function readAnswers(questions: Payload[], answers: Payload, recorder: Recorder): void {
  for (const { id, question } of questions) {
    const picked = textsOf(listOf(fieldsOf(answers[String(id)]).answers));
    if (picked.length > 0) recorder.answer(question, picked.join('; '));
  }
}

export function readOutput(item: Payload, recorder: Recorder<ToolMemo>): void {
  const { memo } = recorder;
  if (memo.asked && memo.asked.call === item.call_id)
    readAnswers(memo.asked.questions, fieldsOf(fieldsOf(item.output).answers), recorder);
  if (recorder.facts.halt) recorder.facts.halt.question = undefined;
  const id = textOf(item.call_id);
  const script = memo.scripts?.find(({ call }) => call === id);
  if (!script && !callAnswered(id, recorder)) return;
  const texts = blockTexts(fieldsOf(item.output).content ?? item.output);
  if (!script) {
    settle(id, progressOf(texts.join('\n')), recorder);
    return;
  }
  script.cell = /^Script running with cell ID (\S+)/.exec(texts[0] ?? '')?.[1];
  if (script.cell) return;
  memo.scripts = memo.scripts?.filter((each) => each !== script);
  for (const [index, progress] of progressIn(texts.slice(1), script.steps.length).entries())
    settle(script.steps[index], progress, recorder);
}

function progressOf(text: string): Progress {
  const wrapped = fieldsOf(text);
  const [head = '', ...body] = wrapped.metadata ? ['', textOf(wrapped.output)] : text.split(/^Output:\n/m);
  const stated = /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(head)?.[1];
  return {
    process: /^Process running with session ID (\d+)/m.exec(head)?.[1],
    code: stated ? Number(stated) : fieldsOf(wrapped.metadata).exit_code,
    output: body.join('') || (PATCHED.test(head) ? head : ''),
  };
}

/** The call of that id, or the one that it polls. */
function callAnswered(id: string | undefined, recorder: Recorder<ToolMemo>): ToolCall | undefined {
  return recorder.openCall(recorder.memo.running?.find(({ poll }) => poll === id)?.call ?? id);
}

function settle(
  id: string | undefined,
  { process, code, output: added }: Progress,
  recorder: Recorder<ToolMemo>,
): void {
  const { memo } = recorder;
  const call = callAnswered(id, recorder);
  if (!call) return;
  const polled = memo.running?.find(({ poll }) => poll === id);
  const output = (polled?.output ?? '') + added;
  memo.running = memo.running?.filter((each) => each !== polled).slice(-MAX_RUNNING) ?? [];
  const isPatched = call.kind === 'edit' && PATCHED.test(output);
  if (process) memo.running.push({ call: call.id, process, output: outputEnd(output) });
  else recorder.result(call.id, { outcome: isPatched ? 'succeeded' : outcomeOfExit(code), output });
}

export function readCommandEnd(item: Payload, recorder: Recorder<ToolMemo>): void {
  Object.assign(recorder.memo, { recordsCommands: true, scripts: undefined });
  if (item.status === 'declined') return;
  const output = textOf(item.aggregated_output) ?? textsOf([item.stdout, item.stderr]).join('\n');
  const outcome = outcomeOfCodexExit(item.exit_code);
  // A command in the background may end after its turn has.
  const { halt } = recorder.facts;
  recorder.ran(shellCall(textOf(item.call_id ?? item.id), item), { outcome, output });
  if (!halt || halt.reason) recorder.facts.halt = halt;
}

export function readPatchEnd(item: Payload, recorder: Recorder): void {
  const hasSucceeded = item.success ?? item.status === 'completed';
  const changes = Object.entries(fieldsOf(item.changes));
  const paths = textsOf(changes.flatMap(([path, change]) => [path, fieldsOf(change).move_path]));
  if (hasSucceeded) recorder.changed(paths);
  // The event names the files in full, where the patch may not.
  const outcome = hasSucceeded && paths.length === 0 ? 'succeeded' : 'unknown';
  recorder.result(textOf(item.call_id ?? item.id), { outcome, output: '' });
}
