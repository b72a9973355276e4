/** The thresholds and switches in force, and the rules that follow from them. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MAIN_WORKTREE } from '../base/project/folders';
import type { Project } from '../base/project/project';
import type { Language } from '../base/project/settings';
import { readDisposableJson } from '../base/store/user-file';
import { MINUTE } from '../base/time';
import { findJournal, OPEN_FOLDER, readJournalJson, stateFolder, worktreeInJournal } from './folder';
import { languageOf } from './format/labels';
import type { Session } from './live-sessions/session';

const DEFAULT_MODES = {
  /** `log pause` was run here: nothing is recorded. */
  paused: false,
  strict: false,
  checkpointRounds: 20,
  segmentMinutes: 10,
  spanTicks: 5,
  reminderTurns: 5,
  saveToolCalls: 10,
  saveMinutes: 30,
  freshSessionTurns: 50,
};

export type Modes = typeof DEFAULT_MODES;

/** A conversation of nothing but questions still has to reach the log some time. */
const MAX_FOLDS = 10;

/** The `log` commands overrule the settings, and those overrule what devlog-tracker left. */
export function readModes(project: Project): Modes {
  const folder = findJournal(project);
  const sources = [folder && inheritedModes(folder), project.settings, readOwnModes(project)];
  const entries = Object.entries(DEFAULT_MODES).map(([name, fallback]) => {
    const given = sources.map((source) => (source as Record<string, unknown> | undefined)?.[name]);
    return [
      name,
      given.findLast((value) => typeof value === typeof fallback && (value === false || Number(value) > 0)) ?? fallback,
    ];
  });
  return Object.fromEntries(entries);
}

/** Holds what the `log` commands have set for this work tree. */
export function modesFile(worktree: string): string {
  return `${OPEN_FOLDER}/modes${worktree === MAIN_WORKTREE ? '' : `.${worktree}`}`;
}

export function readOwnModes(project: Project): Partial<Modes> {
  return readJournalJson(project, stateFolder(project), modesFile(worktreeInJournal(project))) ?? {};
}

/** True for a folder that devlog-tracker has recorded in. Leftoff writes neither file. */
export function isInherited(folder: string): boolean {
  return ['.enabled', '.checkpoint-state'].some((name) => existsSync(join(folder, name)));
}

/** The labels to write in a log, of which `sample` is the end. */
export function languageFor(project: Project, folder: string, sample: string): Language {
  return isInherited(folder) ? 'zh-TW' : (languageOf(sample) ?? project.settings.language);
}

function inheritedModes(folder: string): Partial<Modes> {
  if (!isInherited(folder)) return {};
  const stored = (file: string, key: string): number =>
    Number((readDisposableJson(join(folder, file)) as Record<string, unknown> | undefined)?.[key]);
  return {
    strict: true,
    checkpointRounds: stored('.checkpoint-state', 'max_silent_rounds'),
    segmentMinutes: stored('.segment-state', 'max_silent_seconds') / 60,
    spanTicks: stored('.span-open', 'max_silent_ticks'),
  };
}

/** The open round has gone too long without a note. A span is silent on purpose. */
export function isSegmentDue({ round, span }: Session, modes: Modes, now: Date): boolean {
  return Boolean(round && !span && now.getTime() - Date.parse(round.notedAt) >= modes.segmentMinutes * MINUTE);
}

export function isSaveDue({ counters }: Session, modes: Modes, now: Date): boolean {
  const isLate = now.getTime() - Date.parse(counters.savedAt) >= modes.saveMinutes * MINUTE;
  return counters.toolCalls >= modes.saveToolCalls || (counters.toolCalls > 0 && isLate);
}

/** True on the turn that reaches the threshold, and on each multiple of it. */
export function isFreshSessionDue({ counters }: Session, modes: Modes): boolean {
  return counters.turns > 0 && counters.turns % modes.freshSessionTurns === 0;
}

/** In a span, a turn's end asks for nothing and leaves the round open, until the span's ticks are used up. */
export function isQuietTick({ round, span }: Session, modes: Modes): boolean {
  return Boolean(span && round && round.folds + 1 < modes.spanTicks);
}

/** Whether the round should stay open at a turn's end, so that what comes next is folded into it. */
export function staysOpen(session: Session, modes: Modes): boolean {
  const { round } = session;
  return (
    isQuietTick(session, modes) || Boolean(round && (round.question || round.awaitsNotice) && round.folds < MAX_FOLDS)
  );
}
