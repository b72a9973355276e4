/** What the core hands to the timeline's page. All text in it is plain, and already in the reader's language. */
import type { RoundStatus } from '../format/round';

export type EntryKind = 'round' | 'checkpoint' | 'decision' | 'commit' | 'pause';

export interface TimelineEntry {
  kind: EntryKind;
  /** In milliseconds; 0 if it is not known. */
  time: number;
  title: string;
  /** Such as `Round 12`, or a commit's short id. */
  tag?: string;
  status?: RoundStatus;
  branch?: string;
  agent?: string;
  /** Of a commit. */
  author?: string;
  /** A line below the title, such as a decision's why. */
  note?: string;
  isSuperseded?: boolean;
  /** Shown when the entry is opened. */
  details?: [label: string, text: string][];
  path?: string;
  line?: number;
}

type Word =
  | 'timeline'
  | 'activity'
  | 'other'
  | 'chartHelp'
  | 'filters'
  | 'search'
  | 'status'
  | 'anyStatus'
  | 'branch'
  | 'anyBranch'
  | 'agent'
  | 'anyAgent'
  | 'kinds'
  | 'clear'
  | 'shown'
  | 'nothing'
  | 'more'
  | 'undated'
  | 'superseded'
  | 'open'
  | 'keys';

export interface Timeline {
  project: string;
  /** Newest first. */
  entries: TimelineEntry[];
  words: Record<Word, string>;
  /** The name of one, and of several. */
  kinds: Record<EntryKind, [string, string]>;
  statuses: Record<RoundStatus, string>;
}

/** What the page asks of the editor. */
export interface OpenRequest {
  path: string;
  line?: number;
}
