/** Qwen Code: a tree of records, each with a message in the parts of Google's API. */
import type { Recorder } from '../../transcripts/recorder';
import { CANCELLED, failureFromMessage } from '../events/event';
import { fieldsOf, listOf, type Payload, textOf } from '../events/payload';
import { readTool, textIn } from '../events/tools';
import { blockTexts, type Format, notePlan, type PlanMemo } from '../records/format';
import { followTree, type RewindMemo, ROOT } from '../records/rewinds';
import { inTag, typedText } from '../records/typed-text';
import { resultIn } from './hooks';

type Memo = PlanMemo & RewindMemo;

/** Any other subtype marks a message that Qwen Code wrote in the user's name. */
const TYPED: unknown[] = [undefined, 'mid_turn_user_message'];

function readTools(parts: Payload[], { toolCallResult }: Payload, recorder: Recorder<Memo>): void {
  const { status } = fieldsOf(toolCallResult);
  for (const { functionCall, functionResponse } of parts) {
    const { id, name, args, response } = fieldsOf(functionCall ?? functionResponse);
    if (functionCall) {
      recorder.call(readTool({ tool_name: name, tool_input: args }, textOf(id)));
      notePlan(recorder, name, fieldsOf(args));
    } else if (functionResponse) {
      const tool = recorder.openCall(textOf(id)) ?? readTool({ tool_name: name });
      recorder.result(textOf(id), resultIn(tool, textIn(response), 'error' in fieldsOf(response)));
    }
  }
  if (status === 'cancelled') recorder.facts.halt = { reason: CANCELLED };
}

function readSystem(subtype: unknown, details: Payload, recorder: Recorder<Memo>): void {
  const { facts } = recorder;
  if (subtype === 'custom_title') facts.title = textOf(details.customTitle);
  if (subtype === 'slash_command' && details.phase === 'invocation')
    recorder.say('command', textOf(details.rawCommand));
  if (subtype === 'chat_compression') {
    const [summary = ''] = blockTexts(fieldsOf(listOf(details.compressedHistory)[0]).parts);
    recorder.say('compaction', inTag(summary, 'state_snapshot') ?? summary);
  }
  const event = fieldsOf(details.uiEvent);
  if (textOf(event['event.name'])?.endsWith('api_error') && facts.halt) {
    facts.halt = { reason: failureFromMessage(`${event.status_code} ${event.error_message}`) };
  }
}

function read(record: Payload, recorder: Recorder<Memo>): void {
  const { type, subtype, uuid, isSidechain } = record;
  const parts = listOf(fieldsOf(record.message).parts).map(fieldsOf);
  const details = fieldsOf(record.systemPayload);
  recorder.time(record.timestamp);
  recorder.place(textOf(record.cwd), textOf(record.gitBranch));
  if (type === 'user' && !isSidechain && TYPED.includes(subtype)) {
    const typed =
      textOf(details.displayText) ??
      blockTexts(parts)
        .filter((text) => !text.startsWith('<qwen:'))
        .join('\n');
    recorder.say('prompt', typedText(typed), textOf(uuid));
  }
  if (type === 'assistant' && !isSidechain) recorder.say('reply', blockTexts(parts).join(''), textOf(uuid));
  if (type === 'system') readSystem(subtype, details, recorder);
  else readTools(parts, record, recorder);
  followTree(subtype === 'rewind' ? { ...record, parentUuid: record.parentUuid ?? ROOT } : record, recorder);
}

export const format: Format<Memo> = {
  identify({ message, systemPayload, sessionId, cwd, isSidechain }) {
    if (!sessionId || !(systemPayload || fieldsOf(message).parts)) return undefined;
    return { id: textOf(sessionId), folder: textOf(cwd), parent: isSidechain ? textOf(sessionId) : undefined };
  },
  read,
  skim: {
    outline: /"type":"user"|"subtype":"(?:custom_title|chat_compression|rewind)"/,
    replies: /"type":"assistant"/,
  },
};
