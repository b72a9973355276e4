import { eventOf, readCommon, writeCommon } from '../events/common';
import { CANCELLED, type Dialect, failureReason, type Outcome, type ToolCall, type ToolResult } from '../events/event';
import { fieldsOf, type Payload, textOf } from '../events/payload';
import { outcomeOfExit, textIn } from '../events/tools';
import { lastRow } from '../events/transcript';

/** Codex gives -1 for a command that was cancelled. */
export function outcomeOfCodexExit(code: unknown): Outcome {
  return code === -1 ? 'unknown' : outcomeOfExit(code);
}

/** The hook also fires for a call that failed, and a command's exit code is only in the transcript. */
function resultOf({ kind }: ToolCall, { tool_response: response }: Payload): ToolResult {
  const output = textIn(kind === 'question' ? (fieldsOf(response).answers ?? response) : response);
  if (kind === 'shell') return { outcome: 'unknown', output };
  const hasFailed = kind === 'edit' ? !/^Success\./m.test(output) : fieldsOf(response).isError;
  return { outcome: hasFailed ? 'failed' : 'succeeded', output };
}

export const dialect: Dialect = {
  read: (name, payload) => eventOf(payload, readCommon(name, payload, resultOf)),
  write: writeCommon,
  tellsAt: ['start', 'prompt', 'after-tool', 'subagent-start'],
  warnsBeforeTool: true,
  promptsMidTurn: true,
  canHoldStop: true,
  transcript: {
    scripted: /"source":"exec"/,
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
