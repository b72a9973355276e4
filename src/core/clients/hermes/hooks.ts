import { eventOf } from '../events/common';
import {
  CANCELLED,
  type Dialect,
  failureReason,
  type Happening,
  type ToolCall,
  type ToolResult,
} from '../events/event';
import { fieldsOf, listOf, type Payload, textOf } from '../events/payload';
import { outcomeOfExit, readTool, runsInBackground, textIn } from '../events/tools';

export function resultOf({ kind }: ToolCall, payload: Payload): ToolResult {
  const { result, status = 'ok' } = fieldsOf(payload.extra);
  const { exit_code: code, error, output, user_response: answer } = fieldsOf(result);
  const text = textIn(output ?? answer);
  if (status === 'blocked' || status === 'cancelled' || runsInBackground(payload))
    return { outcome: 'unknown', output: text };
  if (kind === 'shell') return { outcome: outcomeOfExit(code), output: text };
  return { outcome: status === 'ok' && !error ? 'succeeded' : 'failed', output: text };
}

function read(name: string, payload: Payload): Happening | undefined {
  const extra = fieldsOf(payload.extra);
  const tool = readTool(payload, textOf(extra.tool_call_id));
  // A subagent has a session of its own that does not name its parent. Its assignment is no request of the user's.
  if (extra.platform === 'subagent') return undefined;
  switch (name) {
    case 'pre_llm_call':
      return {
        kind: 'prompt',
        text: textOf(extra.user_message) ?? '',
        messageCount: listOf(extra.conversation_history).length,
      };
    case 'pre_tool_call':
      return { kind: 'before-tool', tool };
    case 'post_tool_call':
      return { kind: 'after-tool', tool, result: resultOf(tool, payload) };
    case 'post_llm_call':
      return { kind: 'stop', text: textOf(extra.assistant_response), isRepeat: false };
    // It fires after every turn.
    case 'on_session_end':
      if (extra.interrupted) return { kind: 'interrupt', reason: CANCELLED };
      return extra.completed === false ? { kind: 'interrupt', reason: failureReason() } : undefined;
    case 'on_session_finalize':
      return { kind: 'end', reason: textOf(extra.reason) ?? 'other' };
    default:
      return undefined;
  }
}

export const dialect: Dialect = {
  read: (name, payload) => eventOf(payload, read(name, payload)),
  write: (_, { context, block }) => (block ? { action: 'block', message: block } : { context }),
  tellsAt: ['prompt'],
  canHoldStop: false,
};
