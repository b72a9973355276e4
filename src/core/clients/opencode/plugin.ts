/** The plugin that OpenCode loads. */
import type { Reply } from '../events/event';
import { joined, sender } from '../modules/bridge';

/** The parts of OpenCode's API that are used here. */
interface Host {
  directory: string;
  client: { session: { get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string } }> } };
}

interface Part {
  id: string;
  sessionID: string;
  type: string;
  text?: string;
  synthetic?: boolean;
  time?: { end?: number };
  tool?: string;
  callID?: string;
  state?: { status: string; input?: object; error?: string };
}

type Message = { info: { id: string; sessionID: string; role: string }; parts: Part[] };
type Call = { tool: string; sessionID: string; callID: string; args?: object };
type Result = { output?: string; content?: object[]; metadata?: { exit?: number } };

interface BusEvent {
  type: string;
  properties: {
    sessionID?: string;
    part?: Part;
    status?: { type: string; message?: string };
    error?: { name: string; data?: { message?: string; statusCode?: number } };
  };
}

interface Session {
  /** The session that the user talks to. For a subagent's, that is another. */
  root: string;
  isBusy?: boolean;
  reply?: string;
  /** Why the last request failed, as long as none has succeeded since. */
  error?: string;
  isAborted?: boolean;
  /** The brief after a compaction, and the message that carries it. OpenCode stores neither. */
  brief?: { reply: Promise<Reply>; message?: string };
}

const callOf = ({ tool, callID }: Partial<Call>, args?: object) => ({
  tool_name: tool,
  tool_use_id: callID,
  tool_input: args,
});

/** A part that the model is sent and the user is not shown. Parts are ordered by their ids. */
function addHidden({ info, parts }: Message, text: string | undefined): void {
  const id = `${parts.at(-1)?.id ?? 'prt'}_leftoff`;
  const part = { id, sessionID: info.sessionID, messageID: info.id, type: 'text', text, synthetic: true };
  if (text) parts.push(part);
}

export async function Leftoff({ directory, client }: Host) {
  const send = sender('opencode');
  const created = new Set<string>();
  const sessions = new Map<string, Session>();

  function hook(event: string, id: string, fields = {}): Promise<Reply> {
    const root = sessions.get(id)?.root ?? id;
    return send(event, { cwd: directory, session_id: root, agent_id: root === id ? undefined : id, ...fields });
  }

  /** Returns what the session is told at its start, the first time that this process sees it. */
  async function meet(id: string): Promise<string | undefined> {
    if (sessions.has(id)) return undefined;
    const parent = (await client.session.get({ path: { id } }).catch(() => undefined))?.data?.parentID;
    sessions.set(id, { root: parent ? (sessions.get(parent)?.root ?? parent) : id });
    const source = created.has(id) ? 'startup' : 'resume';
    return (await hook(parent ? 'SubagentStart' : 'SessionStart', id, { source })).context;
  }

  function endTurn(id: string, session: Session): void {
    const { root, isBusy, reply, error, isAborted } = session;
    if (!isBusy) return;
    session.isBusy = false;
    // It retries after a usage limit until the user cancels.
    const event = root !== id ? 'SubagentStop' : error ? 'StopFailure' : isAborted ? 'Interrupt' : 'Stop';
    void hook(event, id, { error, last_assistant_message: reply });
  }

  function onPart(part: Part, session: Session): void {
    const { type, text, time, synthetic, state, sessionID } = part;
    if (type === 'step-start') session.error = undefined;
    if (type === 'text' && time?.end && !synthetic) session.reply = text;
    // A tool that fails has no `tool.execute.after`.
    if (type !== 'tool' || state?.status !== 'error') return;
    void hook('PostToolUse', sessionID, {
      ...callOf(part, state.input),
      tool_response: { output: state.error, is_error: true },
    });
  }

  function onEvent({
    type,
    properties: { part, status, error, sessionID: id = part?.sessionID ?? '' },
  }: BusEvent): void {
    if (type === 'session.created') created.add(id);
    const session = sessions.get(id);
    if (!session) return;
    if (part) onPart(part, session);
    if (status?.type === 'retry') session.error = status.message;
    if (error?.name === 'MessageAbortedError') session.isAborted = true;
    else if (type === 'session.error') session.error = `${error?.data?.statusCode} ${error?.data?.message}`;
    if (type === 'permission.asked') void hook('PermissionRequest', id);
    if (type === 'session.idle') endTurn(id, session);
    if (type !== 'session.compacted' || session.root !== id) return;
    session.reply = undefined;
    session.brief = { reply: hook('SessionStart', id, { source: 'compact' }) };
  }

  return {
    event: async ({ event }: { event: BusEvent }) => onEvent(event),

    async 'chat.message'(
      { sessionID: id }: { sessionID: string },
      { message, parts }: { message: Message['info']; parts: Part[] },
    ) {
      const atStart = await meet(id);
      Object.assign(sessions.get(id) ?? {}, { isBusy: true, reply: undefined, error: undefined, isAborted: false });
      const prompt = joined(...parts.map(({ type, text, synthetic }) => (type === 'text' && !synthetic ? text : '')));
      const { context } = await hook('UserPromptSubmit', id, { prompt });
      addHidden({ info: message, parts }, joined(atStart, context));
    },

    async 'tool.execute.before'(call: Call, { args }: { args: object }) {
      const { block } = await hook('PreToolUse', call.sessionID, callOf(call, args));
      if (block) throw new Error(block);
    },

    async 'tool.execute.after'(call: Call, result: Result | undefined) {
      const tool_response = { output: result?.output ?? result?.content, exit_code: result?.metadata?.exit };
      const { context: text } = await hook('PostToolUse', call.sessionID, {
        ...callOf(call, call.args),
        tool_response,
      });
      if (!text || !result) return;
      // An MCP tool's result comes as that server gave it.
      if (result.content) result.content.push({ type: 'text', text });
      else result.output = joined(result.output, text);
    },

    async 'shell.env'({ sessionID }: { sessionID?: string }, { env }: { env: Record<string, string> }) {
      const session = sessions.get(sessionID ?? '');
      if (session) env.OPENCODE_SESSION_ID = session.root;
    },

    async 'experimental.session.compacting'({ sessionID: id }: { sessionID: string }) {
      await meet(id);
      await hook('PreCompact', id);
    },

    async 'experimental.chat.messages.transform'(_input: object, { messages }: { messages: Message[] }) {
      const { brief } = sessions.get(messages[0]?.info.sessionID ?? '') ?? {};
      if (!brief) return;
      brief.message ??= messages.findLast(({ info }) => info.role === 'user')?.info.id;
      const carrier = messages.find(({ info }) => info.id === brief.message);
      if (carrier) addHidden(carrier, (await brief.reply).context);
    },

    async dispose() {
      for (const [id, session] of sessions) if (session.error) endTurn(id, session);
      const roots = [...sessions].filter(([id, { root }]) => root === id);
      await Promise.all(roots.map(([id]) => hook('SessionEnd', id, { reason: 'exit' })));
    },
  };
}
