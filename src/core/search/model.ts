/** What is searched. To add a place, write a `Finder` and list it in `sources/all.ts`. */
import type { Project } from '../base/project/project';
import type { Steering } from '../operation';
import type { Turn } from '../transcripts/model';

export const KINDS = ['task', 'handoff', 'retro', 'note', 'journal', 'memory', 'session', 'fact'] as const;
export type Kind = (typeof KINDS)[number];

/** Of a fact that is still in its task file: the line is looked up only for a hit. */
export const UNKNOWN_LINE = 0;

/** One thing that can be found. The index masks it. */
export interface SearchEntry {
  /** From the project's root, or absolute if it lies elsewhere. */
  path: string;
  /** On which `text` starts. */
  line: number;
  title: string;
  text: string;
  /** Words that say what it is about. They count more than those of the text. */
  heading?: string;
  /** Each line of `text` is a line of the file, so a hit can name the one that matched. */
  keepsLines?: boolean;
  /** An ISO time. */
  at?: string;
  agent?: string;
  branch?: string;
  session?: string;
  /** It is a turn of a conversation, and the entries before and after it are its neighbours. */
  role?: Turn['role'];
  /** The id of the task's item that it is, or is a copy of. */
  item?: string;
  isCopy?: boolean;
  /** The id of the task that it was written from. */
  task?: string;
  superseded?: boolean;
}

export interface Content {
  entries: SearchEntry[];
  /** Ids of items and tasks whose copies no longer count, wherever they are. */
  forgotten?: string[];
  superseded?: string[];
  /** Why something is missing, as sentences. */
  problems?: string[];
}

/** A piece of a source. It is read only if the index has no piece of that source with its stamp. */
export interface Part {
  stamp: string;
  read(): Content | Promise<Content>;
}

/** A file, a folder or a session. Listing one must be cheap, as every search does it. */
export interface Source {
  kind: Kind;
  /** Tells it from the others of its kind. */
  key: string;
  /** Changes whenever its content does. */
  version: string;
  /** `known` has the stamps that the index holds, in order. */
  split(known: readonly string[], steering: Steering): Part[] | Promise<Part[]>;
}

/** All the sources of a kind, which another process is still checking. */
export interface Pending {
  kind: Kind;
  sources: Promise<Source[]>;
}

export type Listed = Source | Pending;

export type Finder = (project: Project) => Listed[] | Promise<Listed[]>;

export interface Filters {
  kinds?: readonly Kind[];
  agent?: string;
  branch?: string;
  /** In milliseconds; `until` is the first moment that is left out. */
  since?: number;
  until?: number;
}

export interface Neighbour {
  role: Turn['role'];
  line: number;
  text: string;
}

export interface Hit
  extends Pick<SearchEntry, 'path' | 'line' | 'title' | 'at' | 'agent' | 'branch' | 'session' | 'role'> {
  kind: Kind;
  snippet: string;
  /** Where the words that matched start and end in `snippet`. */
  highlights: [from: number, to: number][];
  score: number;
  /** The id of a task's item. */
  id?: string;
  superseded?: boolean;
  before?: Neighbour;
  after?: Neighbour;
}
