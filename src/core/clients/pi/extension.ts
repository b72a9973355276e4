/** The extension that Pi loads. */
import type { Reply } from '../events/event';
import { joined, sender } from '../modules/bridge';

type Block = { type: string; text?: string };
type ToolEvent = { toolName: string; toolCallId: string; input: object };

/** The parts of Pi's API that are used here. */
interface Events {
  session_start: { reason: string };
  input: { text: string; streamingBehavior?: string };
  before_agent_start: object;
  tool_call: ToolEvent;
  tool_result: ToolEvent & { content: Block[]; isError: boolean; structuredContent?: { exit_code?: number } };
  message_end: { message: { role: string; content: Block[]; stopReason?: string; errorMessage?: string } };
  agent_before_settle: { outcome: string; entries: object[] };
  agent_settled: { aborted: boolean };
  session_before_compact: object;
  session_compact: { willRetry: boolean };
  session_shutdown: { reason: string };
}

interface Context {
  cwd: string;
  sessionManager: { getSessionId(): string; getSessionFile(): string | undefined; getEntries(): { type: string }[] };
}

interface Api {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], context: Context) => unknown): void;
  sendMessage(message: object, options: object): void;
}

const hidden = (content: string) => ({ customType: 'leftoff', content, display: false });
const textOf = (blocks: Block[]): string => joined(...blocks.map(({ text }) => text));
const callOf = (event: ToolEvent) => ({
  tool_name: event.toolName,
  tool_use_id: event.toolCallId,
  tool_input: event.input,
});

export default function leftoff(pi: Api): void {
  const send = sender('pi');
  const hook = (event: string, { cwd, sessionManager: session }: Context, fields = {}): Promise<Reply> =>
    send(event, { cwd, session_id: session.getSessionId(), transcript_path: session.getSessionFile(), ...fields });
  /** What goes to the model with the next prompt. */
  let waiting: string | undefined;
  let answer: Events['message_end']['message'] | undefined;
  let wasSentBack = false;

  pi.on('session_start', async ({ reason }, context) => {
    if (reason === 'reload') return;
    const isResumed = context.sessionManager.getEntries().some(({ type }) => type === 'message');
    const source = reason === 'new' ? 'clear' : isResumed ? 'resume' : 'startup';
    waiting = (await hook('SessionStart', context, { source })).context;
  });
  pi.on('input', async ({ text, streamingBehavior }, context) => {
    const { context: told } = await hook('UserPromptSubmit', context, { prompt: text });
    if (told && streamingBehavior) pi.sendMessage(hidden(told), { deliverAs: streamingBehavior });
    else waiting = joined(waiting, told);
  });
  pi.on('before_agent_start', () => {
    const message = waiting && hidden(waiting);
    [waiting, answer, wasSentBack] = [undefined, undefined, false];
    return message ? { message } : undefined;
  });
  pi.on('tool_call', async (event, context) => {
    const { block } = await hook('PreToolUse', context, callOf(event));
    return block ? { block: true, reason: block } : undefined;
  });
  pi.on('tool_result', async (event, context) => {
    const { content, isError, structuredContent } = event;
    const tool_response = { output: textOf(content), is_error: isError, exit_code: structuredContent?.exit_code };
    const { context: text } = await hook('PostToolUse', context, { ...callOf(event), tool_response });
    return text ? { content: [...content, { type: 'text', text }], structuredContent } : undefined;
  });
  pi.on('message_end', ({ message }) => {
    if (message.role === 'assistant') answer = message;
  });
  pi.on('agent_before_settle', async ({ outcome, entries }, context) => {
    if (outcome === 'error') await hook('StopFailure', context, { error: answer?.errorMessage });
    if (outcome !== 'completed') return undefined;
    const fields = { last_assistant_message: textOf(answer?.content ?? []), stop_hook_active: wasSentBack };
    const { block } = await hook('Stop', context, fields);
    wasSentBack = Boolean(block);
    return block ? { entries: [...entries, { type: 'custom_message', ...hidden(block) }], continue: true } : undefined;
  });
  pi.on('agent_settled', async ({ aborted }, context) => {
    if (aborted) await hook('Interrupt', context);
  });
  pi.on('session_before_compact', async (_event, context) => void (await hook('PreCompact', context)));
  pi.on('session_compact', async ({ willRetry }, context) => {
    const { context: brief } = await hook('SessionStart', context, { source: 'compact' });
    // After the answer, a message would cost another model call.
    const goesOn = willRetry || answer?.stopReason === 'toolUse';
    if (brief && goesOn) pi.sendMessage(hidden(brief), { deliverAs: 'steer' });
    else waiting = brief;
  });
  pi.on('session_shutdown', async ({ reason }, context) => {
    if (reason !== 'reload') await hook('SessionEnd', context, { reason: reason === 'new' ? 'clear' : reason });
  });
}
