/** Two runtimes read Copilot's hook file: VS Code's own, and that of the Copilot CLI, which VS Code can also run. */
import { eventOf, readCommon } from '../events/common';
import type { Dialect, ToolCall, ToolResult } from '../events/event';
import { fieldsOf, type Payload, textOf } from '../events/payload';
import { outcomeOfExit, textIn } from '../events/tools';
import { lastRow } from '../events/transcript';

/** The CLI's runtime ends a command's output with its exit code. The editor's gives none, so nothing counts as passed. */
function resultOf({ kind }: ToolCall, payload: Payload): ToolResult {
  const output = textIn(fieldsOf(payload.tool_result).text_result_for_llm ?? payload.tool_response);
  const code = /<shellId: \S+ completed with exit code (\d+)>$/.exec(output.slice(-200).trimEnd())?.[1];
  return { outcome: kind === 'shell' ? outcomeOfExit(code && Number(code)) : 'succeeded', output };
}

export const dialect: Dialect = {
  read(name, payload) {
    const happening = readCommon(name, payload, resultOf);
    return eventOf(payload, happening?.kind === 'before-compact' ? { ...happening, isLast: true } : happening);
  },
  // The editor's runtime reads the inner fields, and the CLI's the outer ones.
  write(hookEventName, { context, block }) {
    const refusal =
      hookEventName === 'Stop'
        ? { decision: 'block', reason: block }
        : { permissionDecision: 'deny', permissionDecisionReason: block };
    const fields = block ? refusal : { additionalContext: context };
    return { ...fields, hookSpecificOutput: { hookEventName, ...fields } };
  },
  tellsAt: ['start', 'prompt', 'after-tool', 'subagent-start'],
  warnsBeforeTool: true,
  canHoldStop: true,
  transcript: { lastReply: (tail) => textOf(fieldsOf(lastRow(tail, '"assistant.message"').data).content) },
};
