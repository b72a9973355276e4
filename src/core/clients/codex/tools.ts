import { shellWord } from '../../base/text';
import type { Recorder } from '../../transcripts/recorder';
import type { ToolCall } from '../events/event';
import { fieldsOf, listOf, type Payload, textOf, textsOf } from '../events/payload';
import { outcomeOfExit, patchedFiles } from '../events/tools';
import { blockTexts, notePlan, outputEnd, type PlanMemo } from '../records/format';
import { resolveRecorded } from '../records/paths';
import { outcomeOfCodexExit } from './hooks';

export interface ToolMemo extends PlanMemo {
  /** Commands that outlived their call. The agent polls them by their process, with calls of other ids. */
  running?: { call?: string; process: string; poll?: string; output: string }[];
  /** The questions that it has just put to the user, which the answers name by their ids. */
  asked?: { call?: string; questions: Payload[] };
}

const SHELLS = /^(exec_command|shell|shell_command|local_shell|container\.exec)$/;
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

/** In code mode a plan is only a literal in the model's script. */
function planInScript(script: string): Payload {
  const call = script.slice(script.lastIndexOf('tools.update_plan('));
  const steps = call.matchAll(/\bstep"?:\s*(["'`])((?:\\.|(?!\1).){1,1000})\1,\s*"?status"?:\s*["'`](\w+)/g);
  return { plan: [...steps].map(([, , step = '', status]) => ({ step: step.replace(/\\(["'`\\])/g, '$1'), status })) };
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
  if (SHELLS.test(name)) recorder.call(shellCall(id, input));
  if (name === 'apply_patch') recorder.call({ id, name, kind: 'edit', files: patchedFiles(text) });
  if (name === 'exec' && text.includes('tools.update_plan(')) notePlan(recorder, 'update_plan', planInScript(text));
  const polled =
    name === 'write_stdin' && recorder.memo.running?.find(({ process }) => process === String(input.session_id));
  if (polled) polled.poll = id;
}

function readAnswers(questions: Payload[], answers: Payload, recorder: Recorder): void {
  for (const { id, question } of questions) {
    const picked = textsOf(listOf(fieldsOf(answers[String(id)]).answers));
    if (picked.length > 0) recorder.say('answer', `${question} → ${picked.join('; ')}`);
  }
}

export function readOutput(item: Payload, recorder: Recorder<ToolMemo>): void {
  const { memo } = recorder;
  if (memo.asked && memo.asked.call === item.call_id)
    readAnswers(memo.asked.questions, fieldsOf(fieldsOf(item.output).answers), recorder);
  if (recorder.facts.halt) recorder.facts.halt.question = undefined;
  const polled = memo.running?.find(({ poll }) => poll === item.call_id);
  const call = recorder.openCall(polled?.call ?? textOf(item.call_id));
  if (!call) return;
  const text = blockTexts(fieldsOf(item.output).content ?? item.output).join('\n');
  const wrapped = fieldsOf(text);
  const [head = '', ...body] = wrapped.metadata ? ['', textOf(wrapped.output)] : text.split(/^Output:\n/m);
  const output = (polled?.output ?? '') + body.join('');
  const process = /^Process running with session ID (\d+)/m.exec(head)?.[1];
  memo.running = memo.running?.filter((each) => each !== polled).slice(-MAX_RUNNING) ?? [];
  if (process) {
    memo.running.push({ call: call.id, process, output: outputEnd(output) });
    return;
  }
  const stated = /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(head)?.[1];
  const code = stated ? Number(stated) : fieldsOf(wrapped.metadata).exit_code;
  const isPatched = call.kind === 'edit' && /^Success\. Updated/m.test(output || head);
  recorder.result(call.id, { outcome: isPatched ? 'succeeded' : outcomeOfExit(code), output });
}

export function readCommandEnd(item: Payload, recorder: Recorder): void {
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
