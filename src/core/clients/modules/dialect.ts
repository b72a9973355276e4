/** Reads what `bridge.ts` sends. */
import { eventOf, readCommon } from '../events/common';
import { type Dialect, failureFromMessage, type ToolCall, type ToolResult } from '../events/event';
import { fieldsOf, type Payload, textOf } from '../events/payload';
import { outcomeOfExit, textIn } from '../events/tools';

export function resultOf({ kind }: ToolCall, { tool_response: response }: Payload): ToolResult {
  const { output, exit_code: code, is_error: isError } = fieldsOf(response);
  return { outcome: kind === 'shell' ? outcomeOfExit(code) : isError ? 'failed' : 'succeeded', output: textIn(output) };
}

export const moduleDialect: Dialect = {
  read(name, payload) {
    if (name !== 'StopFailure') return eventOf(payload, readCommon(name, payload, resultOf));
    return eventOf(payload, { kind: 'interrupt', reason: failureFromMessage(textOf(payload.error)) });
  },
  write: (_name, { context, block }) => ({ context, block }),
  tellsAt: ['start', 'prompt', 'after-tool', 'subagent-start'],
  promptsMidTurn: true,
  canHoldStop: true,
};
