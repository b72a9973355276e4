/** A coding agent's past session, in one shape for every client. All text is masked. */
import type { ClientName } from '../clients/clients';

/** Where a session is stored. Finding these is cheap; reading one is not. */
export interface Transcript {
  agent: ClientName;
  id: string;
  /** Absolute. The client's file, or our kept copy once the client has deleted it. Hermes' sessions share one. */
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

export interface Entry {
  /** In the transcript, from 1. */
  line: number;
  /** An ISO time, where the client records one. */
  at?: string;
}

export interface Turn extends Entry {
  /**
   * `refusal` is what the user said on declining a tool call, `answer` a question of the agent's with the option that
   * they ticked, and `command` a slash or shell command that they typed.
   * `compaction` and `away` are the client's summaries.
   */
  role: 'prompt' | 'reply' | 'refusal' | 'answer' | 'command' | 'compaction' | 'away';
  text: string;
}

export interface SessionCommit extends Entry {
  hash?: string;
  /** Subject and body. */
  message: string;
}

interface SessionPush extends Entry {
  command: string;
}

export interface TestRun extends Entry {
  command: string;
  result: 'passed' | 'failed' | 'unknown';
}

export interface PullRequest extends Entry {
  url: string;
  /** The branch that it was opened from. */
  branch?: string;
  base?: string;
  title?: string;
}

/** The agent's own to-do list or plan, as it last stood. */
export interface Todo extends Entry {
  text: string;
  done: boolean;
}

export interface PastSession extends Transcript {
  title?: string;
  /** The last one that it was on. */
  branch?: string;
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
  commits: SessionCommit[];
  pushes: SessionPush[];
  testRuns: TestRun[];
  pullRequests: PullRequest[];
  /** The last one that a command opened without its link in the recorded output. */
  unlinkedPullRequest?: Omit<PullRequest, 'url'>;
  todos: Todo[];
}

/** The proposal that the brief remembers. It quotes sessions, so it is erased with them. */
export const GIST_CACHE = 'reconstruction';
