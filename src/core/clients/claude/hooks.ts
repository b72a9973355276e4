import { eventOf, readCommon, writeCommon } from '../events/common';
import { CANCELLED, type Dialect, failureReason, type ToolCall, type ToolResult } from '../events/event';
import { fieldsOf, type Payload, textOf } from '../events/payload';
import { runsInBackground, textIn } from '../events/tools';
import { lastRow } from '../events/transcript';

/** Cursor and Copilot chat run Claude Code's hook files as well as their own, which would record each round twice. */
function isOtherClient(payload: Payload): boolean {
  return 'cursor_version' in payload || 'conversation_id' in payload || 'timestamp' in payload;
}

function resultOf(tool: ToolCall, payload: Payload): ToolResult {
  const response = fieldsOf(payload.tool_response);
  if (tool.kind === 'question') return { outcome: 'succeeded', output: textIn(response.answers) };
  if (tool.kind !== 'shell') return { outcome: 'succeeded', output: textIn(payload.tool_response) };
  const isUnfinished = runsInBackground(payload) || response.interrupted || response.backgroundTaskId;
  return { outcome: isUnfinished ? 'unknown' : 'succeeded', output: textIn([response.stdout, response.stderr]) };
}

export const dialect: Dialect = {
  read: (name, payload) => (isOtherClient(payload) ? undefined : eventOf(payload, readCommon(name, payload, resultOf))),
  write: writeCommon,
  tellsAt: ['start', 'prompt', 'after-tool', 'subagent-start'],
  warnsBeforeTool: true,
  // A plugin cannot bring a rule that allows its tools.
  isOwnTool: ({ name }) => /^mcp__plugin_leftoff_leftoff__[a-z]+$/.test(name),
  canHoldStop: true,
  transcript: {
    scripted: /"entrypoint":"sdk-/,
    // A cancel fires no hook of its own.
    interruption(tail) {
      const row = lastRow(tail, /"type":"(user|assistant)"/);
      if (row.interruptedByCancel) return CANCELLED;
      return row.isApiErrorMessage ? failureReason(textOf(row.error)) : undefined;
    },
  },
};
