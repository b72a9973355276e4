/** What a brief is made of. The text, `--json` and the editor's page each render these sections. */

import { clip } from '../../base/secrets/mask';
import type { Fix } from '../../checks/finding';
import { codeSpan } from '../../text/markdown/inline';

/** When a brief is too long, the last of these is cut first. */
export const PRIORITIES = ['always', 'rules', 'now', 'warnings', 'next', 'settled', 'background'] as const;
export type Priority = (typeof PRIORITIES)[number];

export interface BriefEntry {
  /** One line. */
  text: string;
  /** Who said it, or what kind of thing it is. */
  label?: string;
  /** The label is a warning. */
  isUrgent?: boolean;
  /** Such as a decision's why. */
  details?: { label: string; text: string }[];
  /** Such as "may no longer hold". */
  caveat?: string;
  /** Such as "5 minutes ago". */
  when?: string;
  /** The id of the task's item. */
  id?: string;
  /** The code of the finding that it tells of. */
  code?: string;
  action?: Action;
}

/** Something that the reader can do about an entry. Leftoff composes its command: a stored one is only ever text. */
export interface Action {
  command: string;
  title?: string;
  fix?: Omit<Fix, 'title'>;
}

export interface Section {
  /** The same in every language, such as `last-request` or `constraints`. */
  id: string;
  /** Without one, the entries are plain lines and no list. */
  title?: string;
  priority: Priority;
  entries: BriefEntry[];
}

export interface Brief {
  title: string;
  sections: Section[];
}

/** A section before the budget has cut it. */
export interface BriefPart extends Omit<Section, 'entries'> {
  /** How many entries have the part's priority. The others wait until every part has had its first ones. */
  essential: number;
  /** The most important first. They are functions, as a task may have thousands and few will fit. */
  entries: (() => BriefEntry)[];
}

/** Line ends separate commands, so they must not become spaces. */
export function commandSpan(command: string): string {
  return codeSpan(
    clip(
      command
        .trim()
        .replace(/\\\r?\n/g, ' ')
        .replace(/\s*\n/g, '; '),
      100,
    ),
  );
}

export function part<T>(
  head: Omit<BriefPart, 'entries' | 'essential'> & { essential?: number },
  things: readonly T[],
  write: (thing: T) => BriefEntry | string,
): BriefPart {
  const entryOf = (written: BriefEntry | string): BriefEntry =>
    typeof written === 'string' ? { text: written } : written;
  return { essential: Infinity, ...head, entries: things.map((thing) => () => entryOf(write(thing))) };
}
