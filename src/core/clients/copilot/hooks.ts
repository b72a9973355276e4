/** Two runtimes read Copilot's hook file: VS Code's own, and that of the Copilot CLI, which VS Code can also run. */
import { isSessionId } from '../clients';
import { eventOf, readCommon } from '../events/common';
import {
  CANCELLED,
  type Dialect,
  failureFromMessage,
  failureReason,
  type Happening,
  type HookEvent,
  type ToolCall,
  type ToolResult,
} from '../events/event';
import { fieldsOf, type Payload, textOf } from '../events/payload';
import { outcomeOfExit, textIn } from '../events/tools';
import { lastRow, readTail } from '../events/transcript';
import { eventsFile, isCliSession } from './client';

/** The CLI's runtime ends a command's output with its exit code. The editor's gives none, so nothing counts as passed. */
export function exitCodeIn(output: string): number | undefined {
  const code = /<(?:shellId: \S+ completed|exited) with exit code (\d+)>$/.exec(output.slice(-200).trimEnd())?.[1];
  return code ? Number(code) : undefined;
}

function resultOf({ kind }: ToolCall, payload: Payload): ToolResult {
  const output = textIn(fieldsOf(payload.tool_result).text_result_for_llm ?? payload.tool_response);
  return { outcome: kind === 'shell' ? outcomeOfExit(exitCodeIn(output)) : 'succeeded', output };
}

/** Why the turn broke off, if this event of the transcript says that it did. */
export function breakIn({ type, data, agentId }: Payload): string | undefined {
  if (agentId) return undefined;
  if (type === 'abort') return CANCELLED;
  return type === 'session.error' ? failureFromMessage(textOf(fieldsOf(data).errorType)) : undefined;
}

function read(name: string, payload: Payload): Happening | undefined {
  const happening = readCommon(name, payload, resultOf);
  if (happening?.kind === 'before-compact') return { ...happening, isLast: true };
  return happening?.kind === 'end' && happening.reason === 'error'
    ? { ...happening, failure: failureReason() }
    : happening;
}

const LONGEST_LAG_MILLISECONDS = 500;

/** The CLI writes its log a tenth of a second late. It logs this hook too, after the reply or the error. */
async function catchUp(event: HookEvent, { timestamp }: Payload): Promise<void> {
  const needsLog = event.kind === 'stop' || (event.kind === 'end' && event.failure);
  if (!needsLog || event.subagent || !isCliSession(event.session)) return;
  const mark = `"timestamp":${Date.parse(String(timestamp))}`;
  const end = Date.now() + LONGEST_LAG_MILLISECONDS;
  while (!readTail(event.transcript).includes(mark) && Date.now() < end) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

export const dialect: Dialect = {
  catchUp,
  read(name, payload) {
    const event = eventOf(payload, read(name, payload));
    if (!event) return undefined;
    // The CLI gives a subagent a session id of its own, and names the transcript only at a stop.
    const session = textOf(payload.parent_agent_id) ?? event.session;
    return {
      ...event,
      session,
      transcript: event.transcript ?? (isSessionId(session) ? eventsFile(session) : undefined),
    };
  },
  // The editor's runtime reads the inner fields, and the CLI's the outer ones.
  write(hookEventName, { context, block, allow }) {
    const refusal =
      hookEventName === 'Stop'
        ? { decision: 'block', reason: block }
        : { permissionDecision: 'deny', permissionDecisionReason: block };
    const fields = block ? refusal : { additionalContext: context, permissionDecision: allow ? 'allow' : undefined };
    return { ...fields, hookSpecificOutput: { hookEventName, ...fields } };
  },
  tellsAt: ['start', 'prompt', 'after-tool', 'subagent-start'],
  warnsBeforeTool: true,
  isOwnTool: ({ name }) => /^leftoff-[a-z]+$/.test(name),
  canHoldStop: true,
  transcript: {
    lastReply: (tail) => textOf(fieldsOf(lastRow(tail, '"assistant.message"').data).content),
    // A failed request fires no stop.
    interruption: (tail) => breakIn(lastRow(tail, /^\{"type":"(abort|session\.error|(user|assistant)\.message)"/)),
  },
};
