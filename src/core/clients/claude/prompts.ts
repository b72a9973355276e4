/** Which of Claude Code's `user` records a person typed. */

import type { Recorder } from '../../transcripts/recorder';
import { fieldsOf, listOf, type Payload, textOf } from '../events/payload';
import { blockTexts } from '../records/format';
import { inTag, typedText } from '../records/typed-text';

export interface PromptMemo {
  version?: string;
  /** What was typed while the agent worked, and has not reached it yet. */
  queue?: string[];
  /** The last of those that did. */
  delivered?: string[];
  recordsDelivery?: boolean;
}

const CLIENTS_OWN =
  /^(\[Request interrupted by user|\[Image(:| source:) [^\n]*\]$|Caveat: The messages below were generated|Stop hook feedback:|Base directory for this skill:|Unknown (skill|slash command|command): \S+$|Another Claude session sent a message|Here is a note offered by a side agent:|\[SYSTEM NOTIFICATION|Continue from where you left off\.$|Tool loaded\.$|Warmup$)/;
const SUMMARY_LEAD = /^This session is being continued from a previous conversation/;
const SUMMARY_END =
  /\n+(If you need specific details|Please continue the conversation from|Continue the conversation from)/;
/** The client adds this to a plan that it carries into a cleared context. */
const PLAN_END = '\nIf you need specific details from before exiting plan mode';
const MAX_QUEUED = 50;

function isFromPerson({ isMeta, origin, rowSource, promptSource, interruptedByCancel }: Payload): boolean {
  const source = textOf(fieldsOf(origin).kind) ?? 'human';
  const isAutomatic = promptSource === 'system' || rowSource === 'harness' || rowSource === 'hook';
  return !isMeta && !interruptedByCancel && !isAutomatic && (source === 'human' || source === 'channel');
}

function wordsIn(content: unknown): string {
  return blockTexts(content)
    .map(typedText)
    .filter((text) => text && !CLIENTS_OWN.test(text))
    .join('\n');
}

function summaryIn(text: string): string {
  const start = /^Summary:\s/m.exec(text);
  const summary = start ? text.slice(start.index + start[0].length) : text.replace(/^This session is being.*\n/, '');
  return summary.split(SUMMARY_END, 1)[0] ?? '';
}

function readCommand(text: string, recorder: Recorder, id?: string): void {
  const words = inTag(text, 'command-args') ?? '';
  const name = (inTag(text, 'command-name') ?? '').replace(/^\/?/, '/');
  // A skill's echo starts with its message, and its arguments are a request. The client's own commands are settings.
  const isRequest = words !== '' && text.startsWith('<command-message>');
  recorder.say(isRequest ? 'prompt' : 'command', `${name} ${words}`, id);
}

export function readUserText(record: Payload, content: unknown, recorder: Recorder<PromptMemo>): void {
  const id = textOf(record.uuid);
  const text = wordsIn(content);
  if (record.isCompactSummary || SUMMARY_LEAD.test(text)) recorder.say('compaction', summaryIn(text), id);
  else if (!isFromPerson(record) || record.sourceToolUseID) return;
  // What the user adds on allowing or declining a call comes beside its result.
  else if (listOf(content).some((block) => fieldsOf(block).type === 'tool_result')) recorder.say('prompt', text, id);
  else if (/^<command-(name|message)>/.test(text)) readCommand(text, recorder, id);
  else if (text.startsWith('<bash-input>')) recorder.say('command', `! ${inTag(text, 'bash-input') ?? ''}`, id);
  else recorder.say('prompt', inTag(text, 'user-memory-input') ?? text.split(PLAN_END, 1)[0], id);
}

/** A prompt that reaches the agent in the middle of a turn gets no `user` record. */
export function readQueuedPrompt(record: Payload, recorder: Recorder<PromptMemo>): void {
  const attachment = fieldsOf(record.attachment);
  const { type, prompt, commandMode = 'prompt' } = attachment;
  if (type !== 'queued_command' || commandMode !== 'prompt' || record.isSidechain || !isFromPerson(attachment)) return;
  const text = wordsIn(prompt);
  const { delivered = [] } = recorder.memo;
  if (delivered.includes(text)) delivered.splice(delivered.indexOf(text), 1);
  else recorder.say('prompt', text, textOf(record.uuid));
  // This version records them, so its queue need not be followed.
  recorder.memo.recordsDelivery = true;
}

/** In older versions the only trace of such a prompt is that it was removed from the queue. */
export function readQueueOperation({ operation, content }: Payload, recorder: Recorder<PromptMemo>): void {
  const { memo } = recorder;
  if (memo.recordsDelivery || !/^(1|2\.0|2\.1\.\d\d?)(\.|$)/.test(memo.version ?? '1')) return;
  const queue = memo.queue?.slice(-MAX_QUEUED) ?? [];
  memo.queue = operation === 'popAll' ? [] : queue;
  if (operation === 'enqueue') queue.push(wordsIn(content));
  if (operation !== 'dequeue' && operation !== 'remove') return;
  const oldest = queue.shift();
  const text = content === undefined ? oldest : wordsIn(content);
  if (operation === 'dequeue' || !text || /^[/{]/.test(text)) return;
  const { facts } = recorder;
  const last = facts.turns.at(-1);
  const hasEnded = !facts.halt && (last?.role === 'reply' || last?.isLate);
  recorder.say('prompt', text);
  if (hasEnded) {
    Object.assign(facts.turns.at(-1) ?? {}, { isLate: true });
    facts.halt = undefined;
  }
  memo.delivered = [...(memo.delivered ?? []), text].slice(-MAX_QUEUED);
}
