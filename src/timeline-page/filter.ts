import type { EntryKind, TimelineEntry } from '../core/journal/timeline/model';
import type { Period } from './periods';

/** An empty value lets everything through. */
export interface Filter {
  /** Folded. An entry must hold them all. */
  words: string[];
  status: string;
  branch: string;
  agent: string;
  kinds: EntryKind[];
  period?: Period;
}

export function noFilter(): Filter {
  return { words: [], status: '', branch: '', agent: '', kinds: [] };
}

export function wordsOf(query: string): string[] {
  return query.toLowerCase().split(/\s+/).filter(Boolean);
}

const texts = new Map<TimelineEntry, string>();

function textOf(entry: TimelineEntry): string {
  const { title, tag, note, branch, agent, author, details = [] } = entry;
  const text =
    texts.get(entry) ??
    [title, tag, note, branch, agent, author, ...details.map(([, body]) => body)].join('\n').toLowerCase();
  texts.set(entry, text);
  return text;
}

/** Leaves the kinds and the period aside, as the controls for those show what each choice would give. */
export function matches(entry: TimelineEntry, { words, status, branch, agent }: Filter): boolean {
  return (
    (!status || entry.status === status) &&
    (!branch || entry.branch === branch) &&
    (!agent || entry.agent === agent) &&
    words.every((word) => textOf(entry).includes(word))
  );
}
