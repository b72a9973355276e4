/** Cursor's chats: as transcripts, as the CLI's messages, and as the editor's, which it calls bubbles. */
import { basename } from 'node:path';
import type { Recorder } from '../../transcripts/recorder';
import { CANCELLED, failureFromMessage, type Outcome, type ToolCall } from '../events/event';
import { fieldsOf, listOf, type Payload, textOf } from '../events/payload';
import { outcomeOfExit, readTool, runsInBackground, textIn } from '../events/tools';
import { slugOf } from '../records/aliases';
import { blockTexts, type Format, notePlan, pathsIn } from '../records/format';
import { holderOf, noteIn } from '../records/surroundings';
import { inTag, typedText } from '../records/typed-text';
import { chatStore } from './chat-store';
import { editorStore } from './editor-store';

const CLIENTS_OWN =
  /^(Briefly inform the user about the task result|Perform any necessary follow-up actions|You are the forked subagent|Your previous response was interrupted\.|Execute the selected diff-tab)/;
/** The Build button sends the plan's title, and then the same instructions every time. */
const BUILD_ADVICE = /(?<=^Implement the plan as specified), it is attached for your reference.*/ms;
const SUMMARY = /^(\[Previous conversation summary\]:?|Your conversation was summarized.*)/;

function readUser(text: string, recorder: Recorder): void {
  const stamp = /^<timestamp>\w+, ([^<(]{1,40})\(UTC([^)]{0,9})\)/m.exec(text);
  if (stamp) recorder.time(`${stamp[1]} GMT${stamp[2]}`);
  const query = inTag(text, 'user_query');
  const typed = typedText(query ?? text.replace(/^<timestamp>.*<\/timestamp>/, '')).replace(BUILD_ADVICE, '');
  if (SUMMARY.test(typed)) recorder.say('compaction', typed.replace(SUMMARY, ''));
  else if (!CLIENTS_OWN.test(typed) && (query !== undefined || !typed.startsWith('<'))) recorder.say('prompt', typed);
}

function callsIn({ message }: Payload): Payload[] {
  return listOf(fieldsOf(message).content)
    .map(fieldsOf)
    .filter(({ type }) => type === 'tool_use');
}

/** Its stores have other names for the tools than its hooks. */
function toolOf(name: unknown, given: unknown, id?: unknown): ToolCall {
  const input = textOf(given)?.startsWith('*') ? { patch: given } : fieldsOf(given);
  const usual = String(name)
    .replace(/^run_terminal_c.*/, 'Shell')
    .replace(/^(edit_file_v2|search_replace|delete_file|MultiStrReplace)$/, 'Edit');
  const tool_input = { path: input.relativeWorkspacePath ?? input.target_file, workdir: textOf(input.cwd), ...input };
  return readTool({ tool_name: usual, tool_input }, textOf(id));
}

function readBlock({ type, name, input, toolName, toolCallId, args, result }: Payload, recorder: Recorder): void {
  if (type === 'tool-result') {
    const output = textIn(result);
    const code = /^(?:Exit code:|Finished with exit code) (\d+)/.exec(output)?.[1];
    const isEdit =
      recorder.openCall(textOf(toolCallId))?.kind === 'edit' &&
      !/^Error|^No changes|rejected/.test(output.slice(0, 80));
    recorder.result(textOf(toolCallId), {
      outcome: isEdit ? 'succeeded' : outcomeOfExit(code && Number(code)),
      output,
    });
  }
  if (type !== 'tool_use' && type !== 'tool-call') return;
  const [called, fields] = [name ?? toolName, fieldsOf(input ?? args)];
  const tool = toolOf(called, input ?? args, toolCallId);
  if (type === 'tool-call') recorder.call(tool);
  // A transcript has no results, so an edit is taken to have worked, and a command is not.
  else recorder.ran(tool, { outcome: tool.kind === 'edit' ? 'succeeded' : 'unknown', output: '' });
  notePlan(recorder, called, fields);
  if (called === 'CreatePlan') recorder.say('reply', textOf(fields.plan));
}

function readMessage(role: unknown, { content }: Payload, recorder: Recorder): void {
  const said = Array.isArray(content) ? content.filter((block) => fieldsOf(block).type !== 'reasoning') : content;
  const text = blockTexts(said).join('\n');
  if (role === 'user') readUser(text, recorder);
  if (role === 'assistant') recorder.say('reply', text.replace(/^\[REDACTED\]$/gm, ''));
  for (const block of listOf(content)) readBlock(fieldsOf(block), recorder);
}

function outcomeIn({ status, userDecision, params, result }: Payload, { kind }: ToolCall): Outcome {
  const { exitCode, rejected, notInterrupted } = fieldsOf(result);
  if (status !== 'completed' || rejected || userDecision === 'rejected') return 'unknown';
  if (kind !== 'shell') return 'succeeded';
  // An exit code of 0 is left out.
  return outcomeOfExit(exitCode ?? (notInterrupted && !runsInBackground({ tool_input: params }) ? 0 : undefined));
}

function readBubble({ type, text, createdAt, toolFormerData, isSimulatedMsg }: Payload, recorder: Recorder): void {
  const call = fieldsOf(toolFormerData);
  recorder.time(createdAt);
  if (type !== 1) recorder.say('reply', textOf(text));
  else if (!isSimulatedMsg) readUser(`<user_query>${textOf(text) ?? ''}</user_query>`, recorder);
  if (!call.name) return;
  const tool = toolOf(call.name, call.params ?? call.rawArgs, call.toolCallId);
  recorder.call(tool);
  if (call.status === 'loading') return;
  recorder.result(tool.id, { outcome: outcomeIn(call, tool), output: textIn(fieldsOf(call.result).output) });
}

function readEnd({ status, error }: Payload, { facts }: Recorder): void {
  const reason =
    status === 'aborted' || /^User aborted/.test(String(error)) ? CANCELLED : failureFromMessage(textOf(error));
  facts.halt = status === 'success' ? undefined : { reason };
}

export const format: Format = {
  surroundings(path) {
    const holder = holderOf(path, 'agent-transcripts');
    if (!holder) return {};
    return {
      folder: textOf(fieldsOf(noteIn(holder, '.workspace-trusted')).workspacePath),
      alias: slugOf(basename(holder)),
    };
  },
  identify(record) {
    const isMessage = !record.type && record.role !== undefined && fieldsOf(record.message).content !== undefined;
    return isMessage ? { clues: callsIn(record).flatMap(({ input }) => pathsIn(input)) } : undefined;
  },
  databases: [editorStore, chatStore],
  read(record, recorder) {
    const { role, message, title, bubble, todos, isAborted } = record;
    recorder.facts.title ??= textOf(title);
    if (role) readMessage(role, fieldsOf(message), recorder);
    if (record.type === 'turn_ended') readEnd(record, recorder);
    if (bubble) readBubble(fieldsOf(bubble), recorder);
    if (listOf(todos).length > 0) notePlan(recorder, 'todo', { todos });
    if (isAborted && recorder.facts.halt) recorder.facts.halt = { reason: CANCELLED };
  },
};
