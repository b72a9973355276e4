/** Hermes' messages, as rows of its database or in the files that it exports. */

import type { Recorder } from '../../transcripts/recorder';
import { fieldsOf, listOf, type Payload, textOf } from '../events/payload';
import { readTool } from '../events/tools';
import { blockTexts, type Format, listIn, notePlan } from '../records/format';
import { database } from './database';
import { resultOf } from './hooks';
import { splitSteering, splitSummary, typedIn } from './prompts';

/** Any other `display_kind` marks a message that Hermes wrote in the user's name. */
const TYPED_KINDS = ['', 'steer', 'skill_invocation'];

function readResult({ tool_call_id: id }: Payload, text: string, recorder: Recorder): void {
  const call = recorder.openCall(textOf(id));
  const extra = { result: text.slice(0, text.lastIndexOf('}') + 1), status: text.startsWith('{') ? 'ok' : 'error' };
  if (call) recorder.result(call.id, resultOf(call, { extra }));
}

function readMessage(message: Payload, recorder: Recorder): void {
  const { role, content, timestamp, display_kind: shownAs } = message;
  recorder.time(typeof timestamp === 'number' ? timestamp * 1000 : timestamp);
  const blocks = textOf(content)?.startsWith('\0json:') ? listIn(textOf(content)?.slice(6)) : content;
  const { summary, message: text } = splitSummary(blockTexts(blocks).join('\n'));
  const { before, steering } = splitSteering(text);
  // A compaction writes the messages that it keeps again, with their first times.
  const id = timestamp === undefined ? undefined : String(timestamp);
  if (role !== 'tool') recorder.say('compaction', summary, id);
  if (role === 'tool') readResult(message, before, recorder);
  // A summary is hidden together with the message that it was folded into.
  const isTyped = TYPED_KINDS.includes(textOf(shownAs) ?? '') || (shownAs === 'hidden' && summary !== undefined);
  if (role === 'assistant') recorder.say('reply', text, id);
  else if (role === 'user' ? isTyped : steering) {
    const typed = typedIn(steering ?? text);
    recorder.say(typed.role, typed.text, id);
  }
  for (const call of listIn(message.tool_calls).map(fieldsOf)) {
    const { name, arguments: input } = fieldsOf(call.function ?? call);
    recorder.call(readTool({ tool_name: name, tool_input: input }, textOf(call.id)));
    notePlan(recorder, name, fieldsOf(input));
  }
}

export const format: Format = {
  databases: [database],
  identify({ type, role, content, messages, id, session_id: session, cwd, started_at, session_start }) {
    if (Array.isArray(messages) && (started_at || session_start))
      return { id: textOf(session ?? id), folder: textOf(cwd) };
    return !type && typeof role === 'string' && content !== undefined ? { id: textOf(session) } : undefined;
  },
  read(record, recorder) {
    recorder.place(textOf(record.cwd), textOf(record.git_branch));
    recorder.facts.title ??= textOf(record.title);
    for (const message of [record, ...listOf(record.messages)]) readMessage(fieldsOf(message), recorder);
  },
};
