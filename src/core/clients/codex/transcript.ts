/** Codex records most things twice: as the traffic with the model, and as events for its own display. */

import type { Recorder } from '../../transcripts/recorder';
import { CANCELLED, failureReason } from '../events/event';
import { fieldsOf, type Payload, textOf } from '../events/payload';
import { blockTexts, type Format, type Header, listIn } from '../records/format';
import { recordedPath } from '../records/paths';
import { inTag, typedText } from '../records/typed-text';
import { readCall, readCommandEnd, readOutput, readPatchEnd, type ToolMemo } from './tools';

interface Memo extends ToolMemo {
  hasHeader?: boolean;
  isSubagent?: boolean;
  /** A subagent's file starts with a copy of its parent's records. */
  firstOrdinal?: number;
  /** Only events tell the user's words from the client's for sure, but the oldest files have none. */
  hasEvents?: boolean;
  lastReply?: string;
  objective?: string;
  /** The lines at which the turns that still stand began. */
  turnStarts?: number[];
}

const CLIENTS_OWN =
  /^(# AGENTS\.md instructions|<\/?image\b[^>]*>$|Warning: (apply_patch was requested|The maximum number of unified exec)|Another language model started)/;
/** What the model writes for the app to draw. A directive with a body is a review's finding, and stays. */
const MARKUP = /<\/?proposed_plan>|^::[a-z-]+\{(?!.*\bbody=).*\}$/gm;
const MAX_TURN_STARTS = 200;
const ANSWERS = 'send_user_message_question_reply';
/** The editor extension and the app put the open files first. */
const CONTEXT_FIRST =
  /^#+ (Context from|Files \w+ by|In app|Selected text|Referenced|Review findings|Response annotations|\w+ comments|My request)/;
const REQUEST = /^#+ My request(?: for \w+)?:/m;

function wordsIn(content: unknown): string {
  const text = blockTexts(content)
    .map(typedText)
    .filter((block) => block && !CLIENTS_OWN.test(block))
    .join('\n');
  const request = CONTEXT_FIRST.test(text) && REQUEST.exec(text);
  return request ? text.slice(request.index + request[0].length) : text;
}

function headerOf({ id, cwd, source, parent_thread_id: parent }: Payload): Header {
  const { subagent } = fieldsOf(source);
  const spawner = textOf(parent ?? fieldsOf(fieldsOf(subagent).thread_spawn).parent_thread_id);
  return { id: textOf(id), folder: textOf(cwd), parent: spawner ?? (subagent ? 'unknown' : undefined) };
}

function readHeader(payload: Payload, recorder: Recorder<Memo>): void {
  const { memo } = recorder;
  if (memo.hasHeader) return;
  const { folder, parent } = headerOf(payload);
  Object.assign(memo, {
    hasHeader: true,
    isSubagent: Boolean(parent),
    firstOrdinal: payload.subagent_history_start_ordinal,
  });
  recorder.place(folder, textOf(fieldsOf(payload.git).branch));
  recorder.facts.isScripted = payload.source === 'exec';
}

function folderIn(content: unknown): string | undefined {
  const text = blockTexts(content).find((block) => block.startsWith('<environment_context>')) ?? '';
  return /(?:<cwd>|Current working directory: )([^<\n]+)/.exec(text)?.[1];
}

function prompt(content: unknown, recorder: Recorder<Memo>, source: 'event' | 'traffic'): void {
  const { memo, facts } = recorder;
  if (memo.isSubagent || (source === 'traffic' && memo.hasEvents)) return;
  if (source === 'event' && !memo.hasEvents) {
    while (facts.turns.at(-1)?.role === 'prompt') facts.turns.pop();
    memo.hasEvents = true;
    memo.turnStarts = [];
  }
  memo.turnStarts = [...(memo.turnStarts ?? []), recorder.entry.line].slice(-MAX_TURN_STARTS);
  memo.lastReply = undefined;
  const text = wordsIn(content);
  const answers = text.startsWith(`<${ANSWERS}>`) ? listIn(inTag(text, ANSWERS)) : [];
  for (const { question, answer } of answers.map(fieldsOf)) recorder.answer(question, answer);
  if (answers.length === 0 && text !== `/goal ${memo.objective}`) recorder.say('prompt', text);
}

/** The words after `/goal` may be recorded nowhere else. A goal that is set within a turn is the agent's own. */
function readGoal({ goal, turnId }: Payload, recorder: Recorder<Memo>): void {
  const { memo, facts } = recorder;
  const objective = textOf(fieldsOf(goal).objective);
  if (!objective || objective === memo.objective) return;
  if (!turnId && !facts.turns.at(-1)?.text.endsWith(objective)) prompt(objective, recorder, 'event');
  memo.objective = objective;
}

function reply(content: unknown, recorder: Recorder<Memo>): void {
  const text = (blockTexts(content).join('').split('<oai-mem-citation>', 1)[0] ?? '').replace(MARKUP, '').trim();
  if (!text || text === recorder.memo.lastReply) return;
  recorder.memo.lastReply = text;
  recorder.say('reply', text);
}

function rollBack({ num_turns: turns }: Payload, recorder: Recorder<Memo>): void {
  const [from] = Number(turns) > 0 ? (recorder.memo.turnStarts?.splice(-Number(turns)) ?? []) : [];
  if (from) recorder.rewind(from, recorder.entry.line);
  recorder.facts.halt = undefined;
}

function endTurn({ type, error }: Payload, { facts }: Recorder): void {
  const failure = error ? failureReason(textOf(fieldsOf(error).codex_error_info)) : undefined;
  const reason = type === 'turn_aborted' ? CANCELLED : failure;
  facts.halt = reason ? { reason } : undefined;
}

function readMessage({ role, content }: Payload, recorder: Recorder<Memo>): void {
  if (role === 'assistant') reply(content, recorder);
  if (role !== 'user') return;
  recorder.place(folderIn(content));
  prompt(content, recorder, 'traffic');
}

function readItem(item: Payload, recorder: Recorder<Memo>): void {
  const is = (...types: string[]): boolean => types.includes(item.type as string);
  if (is('message')) readMessage(item, recorder);
  else if (is('user_message', 'UserMessage')) prompt(item.message ?? item.content, recorder, 'event');
  // With an author, it is mail between agents.
  else if (is('agent_message', 'AgentMessage') && !item.author) reply(item.message ?? item.content, recorder);
  else if (is('function_call', 'custom_tool_call', 'local_shell_call')) readCall(item, recorder);
  else if (is('function_call_output', 'custom_tool_call_output')) readOutput(item, recorder);
  else if (is('exec_command_end', 'CommandExecution')) readCommandEnd(item, recorder);
  else if (is('patch_apply_end', 'FileChange')) readPatchEnd(item, recorder);
  else if (is('item_completed')) readItem(fieldsOf(item.item), recorder);
  else if (is('thread_goal_updated')) readGoal(item, recorder);
  else if (is('thread_name_updated')) recorder.facts.title = textOf(item.thread_name);
  else if (is('task_complete', 'turn_aborted')) endTurn(item, recorder);
  else if (is('thread_rolled_back')) rollBack(item, recorder);
  if (item.phase === 'commentary') recorder.facts.halt ??= {};
}

/** The oldest files have bare items, after a first line with the id. */
function isBareHeader(record: Payload): boolean {
  return !record.type && 'id' in record && 'timestamp' in record && ('instructions' in record || 'git' in record);
}

export const format: Format<Memo> = {
  identify(record) {
    if (record.type === 'session_meta') return headerOf(fieldsOf(record.payload));
    if (isBareHeader(record)) return headerOf(record);
    if (record.type === 'message' && record.role) return { folder: folderIn(record.content) };
    const isWrapped = record.type === 'response_item' || record.type === 'event_msg' || record.type === 'turn_context';
    return isWrapped ? { folder: textOf(fieldsOf(record.payload).cwd) } : undefined;
  },
  read(record, recorder) {
    const payload = fieldsOf(record.payload ?? record);
    if (Number(record.ordinal) < Number(recorder.memo.firstOrdinal)) return;
    recorder.time(record.timestamp);
    if (record.type === 'session_meta' || isBareHeader(record)) readHeader(payload, recorder);
    else if (record.type === 'turn_context') recorder.place(recordedPath(textOf(payload.cwd) ?? ''));
    else if (record.type !== 'compacted') readItem(payload, recorder);
    else recorder.say('compaction', textOf(payload.message)?.replace(/^Another language model.*\n/, ''));
  },
  skim: {
    outline: /"type":"(?:session_meta|user_message|UserMessage|compacted|thread_\w+)"|"type":"message","role":"user"/,
    replies: /"type":"(?:agent_message|AgentMessage)"/,
  },
};
