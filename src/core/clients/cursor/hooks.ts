import { eventOf } from '../events/common';
import { CANCELLED, type Dialect, failureReason, type Happening } from '../events/event';
import { fieldsOf, type Payload, textOf, textsOf } from '../events/payload';
import { outcomeOfExit, readTool, textIn } from '../events/tools';

function read(name: string, payload: Payload): Happening | undefined {
  const tool = readTool(payload);
  switch (name) {
    case 'sessionStart':
      return { kind: 'start', source: 'fresh' };
    case 'beforeSubmitPrompt':
      return { kind: 'prompt', text: textOf(payload.prompt) ?? '' };
    case 'preToolUse':
      return { kind: 'before-tool', tool };
    case 'postToolUse': {
      const output = fieldsOf(payload.tool_output);
      const outcome = tool.kind === 'shell' ? outcomeOfExit(output.exitCode) : 'succeeded';
      return { kind: 'after-tool', tool, result: { outcome, output: textIn(output) } };
    }
    case 'postToolUseFailure':
      return {
        kind: 'after-tool',
        tool,
        result: { outcome: payload.failure_type === 'error' ? 'failed' : 'unknown', output: '' },
      };
    case 'afterAgentResponse':
      return { kind: 'reply', text: textOf(payload.text) ?? '' };
    case 'stop':
      if (payload.status === 'aborted') return { kind: 'interrupt', reason: CANCELLED };
      if (payload.status === 'error') return { kind: 'interrupt', reason: failureReason() };
      return { kind: 'stop', isRepeat: Number(payload.loop_count) > 0 };
    case 'preCompact':
      return { kind: 'before-compact', isLast: true };
    case 'subagentStop':
      return { kind: 'subagent-stop', files: textsOf(payload.modified_files) };
    case 'sessionEnd':
      return { kind: 'end', reason: textOf(payload.reason) ?? 'other' };
    default:
      return undefined;
  }
}

export const dialect: Dialect = {
  read: (name, payload) => eventOf(payload, read(name, payload)),
  write(name, { context, block }) {
    if (!block) return { ...(name === 'beforeSubmitPrompt' && { continue: true }), additional_context: context };
    return name === 'stop' ? { followup_message: block } : { permission: 'deny', agent_message: block };
  },
  tellsAt: ['start', 'prompt', 'after-tool'],
  canHoldStop: true,
};
