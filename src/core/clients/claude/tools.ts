import type { Recorder } from '../../transcripts/recorder';
import { failedResult } from '../events/common';
import type { ToolResult } from '../events/event';
import { fieldsOf, listOf, type Payload, textOf, textsOf } from '../events/payload';
import { readTool } from '../events/tools';
import { blockTexts, changeTasks, notePlan } from '../records/format';
import { withoutWrappers } from '../records/typed-text';

const DECLINED =
  /^(The user doesn't want to (proceed|take this action)|Permission (for this|to use)|\[Request interrupted)/;
const USERS_REASON = /(?:the user said|reason for the rejection):\s*(.*?)(?:\n\nNote: The user's next message.*)?$/s;
const CLIENTS_REASON = /^The user (wants to clarify these questions|has indicated they have provided enough answers)/;

function resultOf(block: Payload, details: Payload, output: string): ToolResult {
  if (block.is_error) return failedResult(output);
  const isUnfinished =
    details.interrupted || details.backgroundTaskId || output.startsWith('Command running in background');
  return { outcome: isUnfinished || output.startsWith('<tool_use_error>') ? 'unknown' : 'succeeded', output };
}

function readResult(record: Payload, block: Payload, recorder: Recorder): void {
  const id = textOf(block.tool_use_id);
  const details = fieldsOf(record.toolUseResult);
  const output = blockTexts(block.content).join('\n');
  if (block.is_error && DECLINED.test(output)) {
    // It never ran.
    const call = recorder.openCall(id);
    if (call) call.kind = 'other';
    const reason = withoutWrappers(USERS_REASON.exec(output)?.[1] ?? '');
    if (!CLIENTS_REASON.test(reason)) recorder.say('refusal', reason, id);
  }
  for (const [question, answer] of Object.entries(fieldsOf(details.answers))) {
    if (textOf(answer)) recorder.answer(question, answer, id);
  }
  recorder.result(id, resultOf(block, details, output));
  // The result names the file too, which helps where the call is in an earlier transcript.
  if (!block.is_error && details.structuredPatch) recorder.changed(textsOf([details.filePath]));
  const created = /^Task #(\w+) created successfully: (.*)/.exec(output);
  if (created && !record.isSidechain) changeTasks(recorder, [{ id: created[1], subject: created[2] }]);
}

export function readToolBlocks(record: Payload, recorder: Recorder): void {
  for (const block of listOf(fieldsOf(record.message).content).map(fieldsOf)) {
    if (block.type === 'tool_result') readResult(record, block, recorder);
    if (block.type !== 'tool_use') continue;
    const input = fieldsOf(block.input);
    // An editor that drives the client lends it its own tools.
    const name = textOf(block.name)?.replace(/^mcp__acp__/, '');
    recorder.call(readTool({ tool_name: name, tool_input: input }, textOf(block.id)));
    if (record.isSidechain) continue;
    notePlan(recorder, name, input);
    if (name === 'TaskUpdate')
      changeTasks(recorder, [{ id: input.taskId, subject: input.subject, status: input.status }]);
  }
}
