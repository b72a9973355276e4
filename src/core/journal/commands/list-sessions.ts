import { t } from '@vscode/l10n';
import { readOtherWorktrees } from '../../base/git/worktrees';
import { inWorktree, type Project } from '../../base/project/project';
import { term } from '../../base/terms';
import { compareText, oneLine, shorten } from '../../base/text';
import { ago } from '../../base/time';
import { agentLabel, isClientName, resumeCommand } from '../../clients/clients';
import type { Context, Outcome } from '../../operation';
import { type Continuation, continuations } from '../live-sessions/continuations';
import { isAlive, presentState, readSessions } from '../live-sessions/read';
import type { Session, SessionKey, SessionState } from '../live-sessions/session';

export interface ListedSession
  extends SessionKey,
    Pick<Session, 'startedAt' | 'seenAt' | 'reason' | 'branch' | 'injected'> {
  label: string;
  /** The root of its work tree. */
  worktree: string;
  state: SessionState;
  isAlive: boolean;
  /** The start of its last prompt. */
  request?: string;
  /** What it has asked the user, while that is unanswered. */
  question?: string;
  inFlight: string[];
  files: string[];
  turns: number;
  hasSpan: boolean;
  /** To be run in its work tree. */
  resumeCommand?: string;
}

export function listedSessions(project: Project, now: Date): ListedSession[] {
  return readSessions(project).map((session) => {
    const { agent, id, startedAt, seenAt, reason, branch, injected, round, last } = session;
    return {
      ...{ agent, id, startedAt, seenAt, reason, branch, injected },
      label: agentLabel(agent),
      worktree: project.root,
      state: presentState(session, now),
      isAlive: isAlive(session, now),
      request: round?.input ? shorten(round.input, 400) : last?.request,
      question: (round ?? last)?.question,
      inFlight: round?.inFlight.map(({ description }) => description) ?? last?.inFlight ?? [],
      files: session.files.map(({ path }) => path),
      turns: session.counters.turns,
      hasSpan: Boolean(session.span),
      resumeCommand: isClientName(agent) ? resumeCommand(agent, id) : undefined,
    };
  });
}

export const STATE_WORDS: Partial<Record<SessionState, string>> = {
  waiting: 'waiting on you',
  limited: 'stopped by a usage limit',
};

export function sessionLine({ label, state, seenAt, branch, request }: ListedSession, now: Date): string {
  const about = `${label}${branch ? t` on ${branch}` : ''}, ${term(STATE_WORDS[state] ?? state)}, ${ago(seenAt, now)}`;
  return request ? `${about}: ${shorten(oneLine(request), 80)}` : about;
}

/** Of every work tree, the last heard from first. */
export async function listSessions(
  { withInput }: { withInput: boolean },
  { project, now, surface }: Context,
): Promise<Outcome<{ sessions: ListedSession[]; continuations: Continuation[] }>> {
  const others = (await readOtherWorktrees(project)).map((root) => inWorktree(project, root));
  const sessions = [project, ...others]
    .flatMap((each) => listedSessions(each, now))
    // The brief that a session was given quotes requests too. The editor shows both only to their author.
    .map((session) =>
      withInput || surface === 'editor' ? session : { ...session, request: undefined, injected: undefined },
    )
    .sort((a, b) => compareText(b.seenAt, a.seenAt));
  const lines = sessions.flatMap((session) => {
    const place = session.worktree === project.root ? '' : t` (in ${session.worktree})`;
    return [sessionLine(session, now) + place, ...(session.resumeCommand ? [`  ${session.resumeCommand}`] : [])];
  });
  return {
    data: { sessions, continuations: continuations(project) },
    text: lines.join('\n') || t`No agent session is recorded.`,
  };
}
