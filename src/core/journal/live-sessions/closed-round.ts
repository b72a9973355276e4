/** Turns an open round into what the log holds. The agent's own words come before the machine's. */
import { t } from '@vscode/l10n';
import { inEnglish } from '../../base/locale';
import type { Project } from '../../base/project/project';
import type { Language } from '../../base/project/settings';
import { oneLine, shorten } from '../../base/text';
import { firstTellingSentence } from '../../text/sentences';
import { isUsageLimit, type Round, type RoundStatus } from '../format/round';
import { type FileGroup, writeFiles, writeWorkspace } from '../format/workspace';
import { roundTime } from '../format/writer';
import { ignoredByJournal } from '../ignore';
import type { OpenRound, SessionKey } from './session';

/** How lines of `<state>` begin that the brief looks for. */
export const IN_FLIGHT = 'In flight: ';
export const WAITING = 'Waiting for the user: ';
/** A line of `<state>` with a test run's result and its command. */
export const TEST_RUN = /^Tests (passed|failed|ran, result unknown): (.+)$/;
/** Ends a field that is only a copy, and so says nothing once the task is finished or has forgotten it. */
export const FROM_TASK = ' (from the task)';

const MAX_SUMMARY = 500;

interface Ending {
  number: number;
  language: Language;
  /** Why it was interrupted, if it was. */
  reason?: string;
}

export function statusOf({ closing, facts, question }: OpenRound, reason?: string): RoundStatus {
  return reason ? 'INTERRUPTED' : (closing.status ?? facts.status ?? (question ? 'BLOCKED' : 'DONE'));
}

export function closedRound(
  project: Project,
  session: SessionKey,
  open: OpenRound,
  { number, language, reason }: Ending,
): Round & { status: RoundStatus } {
  const { closing, facts, question } = open;
  const isIgnored = ignoredByJournal(project);
  const changed: FileGroup[] = facts.files ?? [{ files: open.files.map((path) => ({ path, change: 'changed' })) }];
  const groups = changed.map(({ commit, files }) => ({ commit, files: files.filter(({ path }) => !isIgnored(path)) }));
  const workspace = facts.workspace && {
    ...facts.workspace,
    dirty: facts.workspace.dirty.filter((path) => !isIgnored(path)),
  };
  const stopped = reason && inEnglish(() => describeInterruption(reason));
  const state = [
    closing.state,
    ...(facts.state ?? []),
    stopped,
    ...(reason ? open.inFlight.map(({ description }) => IN_FLIGHT + description) : []),
    question && WAITING + oneLine(question),
  ];
  const {
    decisions = facts.decisions ?? [],
    openQuestions = facts.openQuestions ?? [],
    failedAttempts = facts.failedAttempts ?? [],
  } = closing;
  const handoff = {
    decisions: decisions.join('\n'),
    files: writeFiles(groups, language),
    workspace: workspace && writeWorkspace(workspace, language),
    state: state.filter(Boolean).join('\n'),
    doneWhen: closing.doneWhen ?? (facts.doneWhen && facts.doneWhen + FROM_TASK),
    next: closing.next ?? (facts.next && facts.next + FROM_TASK),
  };
  // devlog-tracker takes no empty handoff.
  if (!Object.values(handoff).some(Boolean)) handoff.state = 'No change was recorded.';
  const status = statusOf(open, reason);
  const carriesOn =
    status === 'IN_PROGRESS' || status === 'BLOCKED' || openQuestions.length + failedAttempts.length > 0;
  return {
    number,
    at: roundTime(new Date(open.at)),
    agent: session.agent,
    session: session.id,
    input: open.input,
    isInputCut: open.isInputCut,
    segments: open.segments,
    summary: closing.summary ?? (stopped || shorten(firstTellingSentence(facts.reply ?? '', open.input), MAX_SUMMARY)),
    reply: facts.reply ?? '',
    handoff,
    sessionHandoff: carriesOn ? { decisions, openQuestions, failedAttempts } : undefined,
    status,
    reason,
  };
}

export function describeInterruption(reason = ''): string {
  if (isUsageLimit(reason)) return t`Stopped by a usage limit.`;
  if (reason === 'user_interrupt') return t`Cancelled by the user.`;
  if (/^StopFailure:?(error|unknown)?$/.test(reason)) return t`Stopped by an error.`;
  if (reason.startsWith('StopFailure')) return t`Stopped by an error (${reason.replace(/^StopFailure:?/, '')}).`;
  if (reason.startsWith('SessionEnd')) return t`The session was closed before the turn ended.`;
  return t`The turn never ended: it was cancelled, or its client was killed.`;
}
