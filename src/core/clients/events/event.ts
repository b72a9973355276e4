/** What every client's payloads are read into, and what is said in return. */
import type { Payload } from './payload';

export type Outcome = 'succeeded' | 'failed' | 'unknown';

export interface ToolCall {
  id?: string;
  name: string;
  kind: 'shell' | 'edit' | 'question' | 'subagent' | 'other';
  command?: string;
  /** Where the command runs, if the call says so. */
  folder?: string;
  /** The files that an edit names, as it names them. */
  files: string[];
  /** What the agent asks the user. */
  question?: string;
}

export interface ToolResult {
  outcome: Outcome;
  /** A command's output, or the user's answer to a question. */
  output: string;
}

export type Happening =
  | { kind: 'start'; source: 'fresh' | 'resume' | 'compact' | 'clear' }
  /** `turn` is the client's id for the turn that the prompt belongs to. */
  | { kind: 'prompt'; text: string; turn?: string; messageCount?: number }
  | { kind: 'before-tool'; tool: ToolCall }
  | { kind: 'after-tool'; tool: ToolCall; result: ToolResult }
  /** The client asks the user for a permission. */
  | { kind: 'waiting' }
  /** The reply, from a client whose stop does not hold it. */
  | { kind: 'reply'; text: string }
  | { kind: 'stop'; text?: string; isRepeat: boolean; awaitsNotice?: boolean }
  | { kind: 'interrupt'; reason: string }
  /** With `isLast`, no event will tell that the compaction is over. */
  | { kind: 'before-compact'; isLast?: boolean }
  | { kind: 'subagent-start' }
  | { kind: 'subagent-stop'; files?: string[] }
  | { kind: 'end'; reason: string; failure?: string };

export type HookEvent<Kind = Happening['kind']> = Happening & {
  kind: Kind;
  session: string;
  transcript?: string;
  /** The subagent that it happened in. */
  subagent?: string;
};

export interface Reply {
  /** Text for the model. */
  context?: string;
  /** Why the tool may not run, or the turn may not end. */
  block?: string;
  /** The tool may run without the user's approval. */
  allow?: boolean;
}

/** What a client's hooks leave out, and the end of its transcript tells. */
interface TranscriptReader {
  outcomeOf?(tail: string, callId: string): Outcome;
  /** Why the last turn broke off, if it did. */
  interruption?(tail: string): string | undefined;
  lastReply?(tail: string): string | undefined;
  showsCompaction?(added: string): boolean;
  /** Matches the start of a transcript whose session a program began. */
  scripted?: RegExp;
}

export interface Dialect {
  /** Nothing for an event that means nothing to Leftoff. */
  read(name: string, payload: Payload): HookEvent | undefined;
  /** For a client that writes its transcript late: waits until that holds what this event needs from it. */
  catchUp?(event: HookEvent, payload: Payload): Promise<void>;
  write(name: string, reply: Reply): object;
  /** The events whose reply reaches the model. What there is to tell waits for one of these. */
  tellsAt: readonly Happening['kind'][];
  /** The reply before a tool reaches the model too. It carries only what is about that call. */
  warnsBeforeTool?: boolean;
  /** For a client whose settings cannot spare Leftoff's MCP tools an approval: whether this is one of them. */
  isOwnTool?(tool: ToolCall): boolean;
  /** It takes prompts while a turn runs, and tells of every turn that breaks off. */
  promptsMidTurn?: boolean;
  /** False where a stop cannot send the agent back. */
  canHoldStop: boolean;
  transcript?: TranscriptReader;
}

export const CANCELLED = 'user_interrupt';

export function failureReason(error = 'error'): string {
  return `StopFailure:${error}`;
}

/** Starts all that Leftoff says, so a prompt that a client makes of it is known as ours. */
export const SPEAKER = 'Leftoff: ';

/** For a client that passes on only the provider's words. */
export function failureFromMessage(message = ''): string {
  return failureReason(
    /\b429\b|rate.?limit|usage.?limit|quota|too many requests/i.test(message) ? 'rate_limit' : 'error',
  );
}
