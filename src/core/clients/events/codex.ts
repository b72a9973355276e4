import { eventOf, readCommon, writeCommon } from './common';
import { CANCELLED, type Dialect, failureReason, type ToolCall, type ToolResult } from './event';
import { fieldsOf, type Payload, textOf } from './payload';
import { outcomeOfCodexExit, textIn } from './tools';
import { lastRow } from './transcript';

/** The hook also fires for a call that failed, and a command's exit code is only in the transcript. */
function resultOf({ kind }: ToolCall, { tool_response: response }: Payload): ToolResult {
  const output = textIn(kind === 'question' ? (fieldsOf(response).answers ?? response) : response);
  if (kind === 'shell') return { outcome: 'unknown', output };
  const hasFailed = kind === 'edit' ? !/^Success\./m.test(output) : fieldsOf(response).isError;
  return { outcome: hasFailed ? 'failed' : 'succeeded', output };
}

export const codex: Dialect = {
  read: (name, payload) => eventOf(payload, readCommon(name, payload, resultOf)),
  write: writeCommon,
  tellsAt: ['start', 'prompt', 'after-tool', 'subagent-start'],
  warnsBeforeTool: true,
  promptsMidTurn: true,
  canHoldStop: true,
  transcript: {
    outcomeOf(tail, callId) {
      const { payload } = lastRow(tail, `"id":"${callId}"`, '"CommandExecution"');
      return outcomeOfCodexExit(fieldsOf(fieldsOf(payload).item).exit_code);
    },
    // A usage limit fires no hook at all.
    interruption(tail) {
      const { type, error } = fieldsOf(lastRow(tail, /"type":"(task_complete|turn_aborted)"/).payload);
      if (type === 'turn_aborted') return CANCELLED;
      return error ? failureReason(textOf(fieldsOf(error).codex_error_info)) : undefined;
    },
  },
};
