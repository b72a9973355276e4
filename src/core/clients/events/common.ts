/** Claude Code's hook format, which Codex and Copilot chat took over, and Gemini CLI in part. */
import {
  CANCELLED,
  failureReason,
  type Happening,
  type HookEvent,
  type Reply,
  type ToolCall,
  type ToolResult,
} from './event';
import { listOf, type Payload, textOf } from './payload';
import { readTool } from './tools';

export function eventOf(payload: Payload, happening: Happening | undefined): HookEvent | undefined {
  return (
    happening && {
      ...happening,
      session: textOf(payload.conversation_id ?? payload.session_id ?? payload.sessionId) ?? '',
      transcript: textOf(payload.transcript_path),
      subagent: textOf(payload.agent_id),
    }
  );
}

export function readCommon(
  name: string,
  payload: Payload,
  resultOf: (tool: ToolCall, payload: Payload) => ToolResult,
): Happening | undefined {
  const { source } = payload;
  const tool = readTool(payload);
  switch (name) {
    case 'SessionStart':
      return {
        kind: 'start',
        source: source === 'resume' || source === 'compact' || source === 'clear' ? source : 'fresh',
      };
    case 'UserPromptSubmit':
      return { kind: 'prompt', text: textOf(payload.prompt) ?? '', turn: textOf(payload.turn_id ?? payload.prompt_id) };
    case 'PreToolUse':
      return { kind: 'before-tool', tool };
    case 'PostToolUse':
      return { kind: 'after-tool', tool, result: resultOf(tool, payload) };
    case 'PostToolUseFailure':
      if (payload.is_interrupt === true && !payload.agent_id) return { kind: 'interrupt', reason: CANCELLED };
      return { kind: 'after-tool', tool, result: failedResult(textOf(payload.error)) };
    case 'PermissionRequest':
      return { kind: 'waiting' };
    case 'Stop':
      return {
        kind: 'stop',
        text: textOf(payload.last_assistant_message),
        isRepeat: payload.stop_hook_active === true,
        awaitsNotice: listOf(payload.background_tasks).length > 0,
      };
    case 'StopFailure':
      return payload.agent_id
        ? { kind: 'subagent-stop' }
        : { kind: 'interrupt', reason: failureReason(textOf(payload.error)) };
    case 'Interrupt':
      return payload.agent_id ? { kind: 'subagent-stop' } : { kind: 'interrupt', reason: CANCELLED };
    case 'PreCompact':
      return { kind: 'before-compact' };
    case 'SubagentStart':
      return { kind: 'subagent-start' };
    case 'SubagentStop':
      // Claude Code's compaction stops a subagent without a type, which nobody started.
      return payload.agent_type === '' ? undefined : { kind: 'subagent-stop' };
    case 'SessionEnd':
      return { kind: 'end', reason: textOf(payload.reason) ?? 'other' };
    default:
      return undefined;
  }
}

/** Without an exit code the call was refused or timed out, which says nothing about what it would have found. */
export function failedResult(output = ''): ToolResult {
  return { outcome: /^Exit code \d/.test(output) ? 'failed' : 'unknown', output };
}

/** Codex discards a reply with any key that it does not know. */
export function writeCommon(hookEventName: string, { context, block, allow }: Reply): object {
  const permissionDecision = allow ? 'allow' : undefined;
  if (!block) return { hookSpecificOutput: { hookEventName, additionalContext: context, permissionDecision } };
  if (hookEventName === 'Stop') return { decision: 'block', reason: block };
  return { hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason: block } };
}
