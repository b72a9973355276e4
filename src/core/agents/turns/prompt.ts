import { commitsSince } from '../../base/git/changes';
import { describeCommit, shortId } from '../../base/git/history';
import { readStatus } from '../../base/git/status';
import { contentHash } from '../../base/hash';
import type { Project } from '../../base/project/project';
import { maskSecrets } from '../../base/secrets/mask';
import { listSome } from '../../base/text';
import { MINUTE } from '../../base/time';
import { fileDrift } from '../../checks/rules/file-drift';
import type { Dialect } from '../../clients/events/event';
import { SPEAKER } from '../../clients/events/event';
import { transcriptSize } from '../../clients/events/transcript';
import { ignoredByJournal } from '../../journal/ignore';
import { addFacts, extendRequest, storable } from '../../journal/live-sessions/open-round';
import type { Session } from '../../journal/live-sessions/session';
import { isFreshSessionDue } from '../../journal/modes';
import { presentPoint } from '../../task/leave-point';
import type { LeavePoint } from '../../task/records';
import { findClientProcess } from './client-process';
import { remindOfLessons } from './lessons';
import { FRESH_SESSION, WORKSPACE_CHANGED } from './messages';
import { breakInTranscript } from './session';
import { type Hook, memoOf, type Plan, tell } from './turn';

export async function onPrompt(hook: Hook<'prompt'>): Promise<Plan> {
  const { context, event, known } = hook;
  const { left, asked } = memoOf(known);
  // Gemini CLI and Cursor hand a held stop's message back as a prompt.
  const isEcho = asked === 'held' && known?.round && event.text.includes(SPEAKER);
  if (isEcho || event.subagent) return () => undefined;
  const notice = noticeIn(event.text);
  // Git's status has been started, and these two take their time while it runs.
  const prompt = maskSecrets(notice ?? event.text);
  const client = findClientProcess();
  const point = await presentPoint(context);
  const drift = left && !notice ? await describeDrift(context.project, left, point) : undefined;
  const isBroken = known?.round && !known.round.isHeld && !notice && !isMidTurn(hook, known);
  const salvaged = isBroken ? await (await import('./salvage')).salvageFacts(context, known) : {};
  return (session, journal) => {
    const memo = memoOf(session);
    const hash = contentHash(prompt);
    if (!notice && isRepeat(hook, session, hash)) return;
    const joinsTurn = !notice && isMidTurn(hook, session);
    if (!notice) memo.prompt = { hash, at: context.now.getTime(), turn: event.turn };
    if (session.round && joinsTurn) return void extendRequest(session.round, prompt);
    if (session.round) addFacts(session.round, salvaged);
    const reason = breakInTranscript(session, hook.dialect);
    if (reason) journal.interrupt(session, reason);
    const earlier = session.round;
    const round = journal.beginTurn(session, { prompt, head: point, isNotice: Boolean(notice) });
    if (round !== earlier) memo.round = { began: point, root: context.project.root };
    Object.assign(memo, { left: undefined, asked: undefined, turnOffset: transcriptSize(event.transcript) });
    session.process = client;
    const hasDrifted = Boolean(drift) && !session.span;
    if (hasDrifted) {
      round.drift = drift;
      tell(session, { text: WORKSPACE_CHANGED, data: drift });
    }
    const hasSubagentFailed = /^(failed|killed)\b/.test(notice ?? '');
    remindOfLessons(session, journal, { head: point, hasDrifted, hasSubagentFailed });
    if (!notice && isFreshSessionDue(session, journal.modes)) tell(session, { text: FRESH_SESSION });
  };
}

function isRunning(session: Session, dialect: Dialect): boolean {
  return Boolean(session.round && !session.round.isHeld && !breakInTranscript(session, dialect));
}

function isMidTurn({ dialect, event }: Hook<'prompt'>, session: Session): boolean {
  const isSameTurn = event.turn ? event.turn === memoOf(session).prompt?.turn : dialect.promptsMidTurn;
  return Boolean(isSameTurn) && isRunning(session, dialect);
}

/** A hook that is registered twice gets each prompt twice. */
function isRepeat({ context, dialect, event }: Hook<'prompt'>, session: Session, hash: string): boolean {
  const { prompt: last, round: notes } = memoOf(session);
  if (last?.hash !== hash) return false;
  if (event.turn && event.turn === last.turn) return true;
  const hasWorked = session.round?.inFlight[0] ?? session.round?.files[0] ?? notes?.commandTimes;
  return !hasWorked && context.now.getTime() - last.at < MINUTE && isRunning(session, dialect);
}

/** The gist of a background task's report, which a client submits as if it were a prompt. */
function noticeIn(prompt: string): string | undefined {
  if (!/^\s*((<system-reminder>|\[SYSTEM NOTIFICATION).{0,2000}?)?<task-notification>/s.test(prompt)) return undefined;
  const fields = ['status', 'summary'].map((tag) => new RegExp(`<${tag}>(.*?)</${tag}>`, 's').exec(prompt)?.[1]);
  return fields.filter(Boolean).join(': ') || 'A background task reported.';
}

async function describeDrift(project: Project, left: LeavePoint, now: LeavePoint): Promise<string | undefined> {
  if (!left.files || !now.files) return undefined;
  const isIgnored = ignoredByJournal(project);
  const status = await readStatus(project);
  const commits = (await commitsSince(project, left.commit ?? '')) ?? [];
  const files = await fileDrift(project, { ...left, files: left.files.filter(([path]) => !isIgnored(path)) }, commits, {
    ...status,
    files: status.files.filter(({ path }) => !isIgnored(path)),
  });
  const added = commits.length > 0 ? ` New commits: ${listSome(commits.map(describeCommit), 4)}.` : '';
  const lines = [
    left.branch !== now.branch && `The branch was ${left.branch ?? 'detached'}, and is ${now.branch ?? 'detached'}.`,
    left.commit !== now.commit && `HEAD has moved to ${shortId(now.commit ?? '')}.${added}`,
    ...files.map(({ message }) => message),
  ];
  return storable(lines.filter(Boolean).join('\n'), 1200) || undefined;
}
