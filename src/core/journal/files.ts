/** The files of a journal's folder that hold rounds or lessons, each with its kind. */

import { statSync } from 'node:fs';
import { unlessMissing, unlessUnreadable } from '../base/errors';
import type { Project } from '../base/project/project';
import { readBytes } from '../base/store/append';
import { listLocated } from '../base/store/locate';
import { usualName } from '../base/store/spelling';
import { findJournal, journalFile } from './folder';
import { decode } from './format/outline';
import { ARCHIVE, isKeptText, MAIN_LOG, namePart } from './log/names';

type Kind =
  | { kind: 'main' }
  | { kind: 'archive' }
  /** `branch` is the raw name. Where an older file does not say it, it is the file's part and `isGuessed`. */
  | { kind: 'branch'; branch: string; isGuessed?: boolean; isDetached?: boolean }
  | { kind: 'kept'; topic: string }
  | { kind: 'lessons'; topic: string };

export type JournalFile = Kind & {
  /** In the journal's folder, such as `devlog.md`. */
  name: string;
  /** Absolute. */
  path: string;
};

const OPENING_BYTES = 1024;
const ORIGIN = /^\s*<!--\s*devlog-origin:\s*(branch|detached)=(.*?) ?-->/;

/** Sorted by name; none without a journal. A link that came with a clone and leaves the project is left out. */
export function listJournalFiles(project: Project, folder = findJournal(project)): JournalFile[] {
  if (!folder) return [];
  return listLocated(project, folder).flatMap((name) => {
    if (!/^devlog(\..+)?\.md$/i.test(name)) return [];
    const file = unlessUnreadable(() => {
      const path = journalFile(project, folder, name);
      const opening = unlessMissing(() => (statSync(path).isFile() ? readBytes(path, 0, OPENING_BYTES) : undefined));
      return opening && { name, path, ...kindOf(usualName(name), decode(opening)) };
    });
    return file ?? [];
  });
}

function kindOf(name: string, opening: string): Kind {
  const part = namePart(name);
  // `devlog.restored-1.md`, made by `log restore`, is the same kind of file as `devlog.md`.
  const original = name.replace(/\.restored-\d+(?=\.md$)/, '');
  if (original === MAIN_LOG) return { kind: 'main' };
  if (original === ARCHIVE) return { kind: 'archive' };
  if (part.startsWith('lessons.')) return { kind: 'lessons', topic: part.slice('lessons.'.length) };
  if (isKeptText(opening)) return { kind: 'kept', topic: part };
  const [, origin, branch] = ORIGIN.exec(opening) ?? [];
  if (!branch) return { kind: 'branch', branch: part, isGuessed: true };
  return { kind: 'branch', branch, ...(origin === 'detached' && { isDetached: true }) };
}
