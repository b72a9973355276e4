/** The lessons' switch and counter, in the files that devlog-tracker has them in. */
import { existsSync } from 'node:fs';
import type { Project } from '../../base/project/project';
import { findJournal, journalFile, journalPath, readJournalJson } from '../folder';
import type { Journal } from '../journal';

export const LESSONS_SWITCH = '.lessons-enabled';
export const ADVISORY_FILE = '.lessons-advisory-state';
export const DEFAULT_THRESHOLD = 3;

export interface Advisory {
  /** Drift, blocked rounds and failed subagents since the last reminder. */
  count: number;
  threshold: number;
  /** The last round that was looked at, so that none counts twice. */
  seen?: string;
}

export function areLessonsOn(project: Project): boolean {
  const folder = findJournal(project);
  return Boolean(folder && existsSync(journalFile(project, folder, LESSONS_SWITCH)));
}

export function readAdvisory(project: Project): Advisory {
  const folder = findJournal(project);
  const { count, threshold, seen } = Object(folder && readJournalJson(project, folder, ADVISORY_FILE));
  return {
    count: count > 0 ? Number(count) : 0,
    threshold: threshold >= 1 ? Number(threshold) : DEFAULT_THRESHOLD,
    seen,
  };
}

export function saveAdvisory({ project, transaction }: Journal, advisory: Advisory): void {
  transaction.copy(journalPath(project, ADVISORY_FILE), `${JSON.stringify(advisory)}\n`, { isBackup: true });
}
