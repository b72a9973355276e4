/** Pi: a header, and then a tree of entries. */
import type { Recorder } from '../../transcripts/recorder';
import { CANCELLED, failureFromMessage, type Outcome } from '../events/event';
import { fieldsOf, listOf, type Payload, textOf } from '../events/payload';
import { readTool } from '../events/tools';
import { blockTexts, type Format } from '../records/format';
import { followTree, type RewindMemo } from '../records/rewinds';
import { typedText } from '../records/typed-text';

function readAnswer({ content, stopReason, errorMessage }: Payload, recorder: Recorder): void {
  recorder.say('reply', blockTexts(content).join('\n\n'));
  if (stopReason === 'aborted') recorder.facts.halt = { reason: CANCELLED };
  else if (stopReason === 'error') recorder.facts.halt = { reason: failureFromMessage(textOf(errorMessage)) };
  else {
    if (stopReason === 'stop') recorder.facts.halt = undefined;
    for (const { type, id, name, arguments: input } of listOf(content).map(fieldsOf)) {
      if (type === 'toolCall') recorder.call(readTool({ tool_name: name, tool_input: input }, textOf(id)));
    }
  }
}

/** A command that was cancelled, refused or timed out is an error too, but has no exit code. */
function readResult({ toolCallId, content, isError }: Payload, recorder: Recorder): void {
  const [output = ''] = blockTexts(content);
  const failure: Outcome = /Command exited with code \d+$/.test(output.slice(-50)) ? 'failed' : 'unknown';
  recorder.result(textOf(toolCallId), { outcome: isError ? failure : 'succeeded', output });
}

function read(record: Payload, recorder: Recorder<RewindMemo>): void {
  const message = fieldsOf(record.message);
  const { role } = message;
  recorder.time(record.timestamp);
  if (record.type === 'session') {
    recorder.place(textOf(record.cwd));
    return;
  }
  if (record.type === 'session_info') recorder.facts.title = textOf(record.name);
  if (record.type === 'compaction') recorder.say('compaction', textOf(record.summary));
  if (role === 'user') recorder.say('prompt', typedText(blockTexts(message.content).join('\n')));
  if (role === 'bashExecution') recorder.say('command', `!${textOf(message.command) ?? ''}`);
  if (role === 'assistant') readAnswer(message, recorder);
  if (role === 'toolResult') readResult(message, recorder);
  followTree({ type: role, uuid: record.id, parentUuid: record.parentId }, recorder);
}

export const format: Format<RewindMemo> = {
  identify: ({ type, id, cwd }) =>
    type === 'session' && id && cwd ? { id: textOf(id), folder: textOf(cwd) } : undefined,
  read,
  skim: { outline: /"role":"user"|^\{"type":"(?:session|session_info|compaction)"/, replies: /"role":"assistant"/ },
};
