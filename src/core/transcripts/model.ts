/** A coding agent's past session, in one shape for every client. All text is masked. */
import type { AgentName } from '../clients/clients';

/** Where a session is stored. Finding these is cheap; reading one is not. */
export interface Transcript {
  agent: AgentName;
  id: string;
  /** Absolute. The client's file, or our kept copy once the client has deleted it. The sessions of a database share one. */
  path: string;
  /** Changes whenever the content does. */
  version: string;
  /** In milliseconds. */
  modifiedAt: number;
  /** Its subagents' transcripts, where they do not lie in a folder named after it. */
  children?: string[];
  /** `path` is our kept copy. */
  isKept?: boolean;
  /** It was named by its path, so it need not be this project's. */
  isOpened?: boolean;
  /** The folder that it ran in. */
  folder?: string;
}

export interface TranscriptPlace {
  /** In the transcript, from 1. */
  line: number;
  /** An ISO time, where the client records one. */
  at?: string;
}

export interface Turn extends TranscriptPlace {
  /**
   * `refusal` is what the user said on declining a tool call, `answer` a question of the agent's with the option that
   * they ticked, and `command` a slash or shell command that they typed.
   * `compaction` and `away` are the client's summaries.
   */
  role: 'prompt' | 'reply' | 'refusal' | 'answer' | 'command' | 'compaction' | 'away';
  text: string;
  /** A prompt that the client logged only after the reply to it. */
  isLate?: boolean;
  /** A short reply that followed the turn's own with no work between, as one to a background task's notice does. */
  isPostscript?: boolean;
}

export interface SessionCommit extends TranscriptPlace {
  hash?: string;
  /** Subject and body. */
  message: string;
}

interface SessionPush extends TranscriptPlace {
  command: string;
}

export interface TestRun extends TranscriptPlace {
  command: string;
  result: 'passed' | 'failed' | 'unknown';
}

export interface PullRequest extends TranscriptPlace {
  url: string;
  /** The branch that it was opened from. */
  branch?: string;
  base?: string;
  title?: string;
}

/** The agent's own to-do list or plan, as it last stood. */
export interface Todo extends TranscriptPlace {
  text: string;
  done: boolean;
}

export interface Edit extends TranscriptPlace {
  path: string;
}

/** A command that failed, as long as none has succeeded since. */
export interface Failure extends TranscriptPlace {
  command: string;
  error: string;
}

/** Where the last turn stands, if it has not ended with a reply. */
export interface Halt {
  /** As the journal names it, such as `user_interrupt`. A client that was killed, or is still at work, gives none. */
  reason?: string;
  /** The tool call that has no result, such as `Bash: npm test`. */
  tool?: string;
  /** What a tool is asking the user. */
  question?: string;
}

export interface PastSession extends Transcript {
  title?: string;
  /** The last one that it was on. */
  branch?: string;
  /** The one that the client last recorded, where the session's commands have moved on to `branch`. */
  recordedBranch?: string;
  /** A program started it, and no person. */
  isScripted?: boolean;
  halt?: Halt;
  failure?: Failure;
  /** The lines, from and before which the user took the turns back. */
  rewound?: [from: number, before: number][];
  startedAt?: string;
  endedAt?: string;
  resumeCommand?: string;
  /** In order. A transcript that grows only adds to the end, as long as `omittedTurns` stays the same. */
  turns: Turn[];
  /** How many early turns were left out of a session that is over the limit. */
  omittedTurns?: number;
  /** How many records were too large to read. */
  skippedRecords?: number;
  /** Changed by a tool call that succeeded; from the work tree's root where they lie in it. */
  files: string[];
  /** The last edit of each of the files that were edited last, in order. */
  edits: Edit[];
  commits: SessionCommit[];
  pushes: SessionPush[];
  testRuns: TestRun[];
  pullRequests: PullRequest[];
  /** The last one that a command opened without its link in the recorded output. */
  unlinkedPullRequest?: Omit<PullRequest, 'url'>;
  todos: Todo[];
}

/** What the brief remembers of the sessions. It quotes them, so it is erased with them. */
export const GIST_CACHE = 'reconstruction';

/** Without the turns that the user rewound, and what was edited, tested or planned in them. Commits outlast a rewind. */
export function withoutRewound(session: PastSession): PastSession {
  const { rewound = [], turns, edits, testRuns, todos, failure } = session;
  if (rewound.length === 0) return session;
  const stands = ({ line }: TranscriptPlace): boolean =>
    !rewound.some(([from, before]) => from <= line && line < before);
  return {
    ...session,
    turns: turns.filter(stands),
    edits: edits.filter(stands),
    testRuns: testRuns.filter(stands),
    todos: todos.filter(stands),
    failure: failure && stands(failure) ? failure : undefined,
  };
}
