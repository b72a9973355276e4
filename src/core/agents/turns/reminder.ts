import { readHead } from '../../base/git/status';
import type { Project } from '../../base/project/project';
import { mayWrite } from '../../clients/commands';
import type { Journal } from '../../journal/journal';
import type { OpenRound, Session } from '../../journal/live-sessions/session';
import { isQuietTick, isSegmentDue, readModes } from '../../journal/modes';
import { REMINDER, SEGMENT_DUE } from './messages';
import { type Hook, memoOf, roundMemoOf, tell } from './turn';

/**
 * The reminder rides on the result of a tool that changed something. Holding the stop instead would cost a model
 * call, and make the agent's reaction the last message, which is all that a headless run prints.
 */
export async function isReminderDue({ context, event, known }: Hook<'after-tool'>, edited: string[]): Promise<boolean> {
  const { project } = context;
  const { tool, subagent } = event;
  const { asked, isReminderOwed } = memoOf(known);
  if (!known?.round || subagent || asked || !(mayWrite(tool) || tool.kind === 'subagent')) return false;
  const modes = readModes(project);
  if (modes.strict || isQuietTick(known, modes)) return false;
  // Whether a command changed a file shows only at the stop, so its turn does not count yet.
  const changingTurns = known.counters.unrecordedTurns + (edited.length > 0 ? 1 : 0);
  const isOverdue = isReminderOwed || changingTurns >= modes.reminderTurns;
  const isDue =
    tool.kind === 'edit'
      ? isOverdue && edited.length > 0
      : isOverdue || (await hasCommitted(project, known, known.round));
  return isDue && !(await (await import('./recorded')).recordedInRound(context, known)).hasRecorded;
}

/** Git is asked, as a script or a subagent may commit, and so may a command that then fails. */
async function hasCommitted(project: Project, session: Session, round: OpenRound): Promise<boolean> {
  if ((await readHead(project)).commit === round.head.commit) return false;
  return (await (await import('./commits')).commitsInRound(project, session, round)).length > 0;
}

/** Asks for why and what next at most once a turn, and until then for a note once for each long silence. */
export function remind(session: Session, { modes, now }: Journal, isDue: boolean): void {
  const [memo, notes] = [memoOf(session), roundMemoOf(session)];
  if (memo.asked) return;
  if (isDue) {
    Object.assign(memo, { asked: 'reminded', isReminderOwed: undefined });
    tell(session, { text: REMINDER });
  } else if (isSegmentDue(session, modes, now) && notes.silentSince !== session.round?.notedAt) {
    notes.silentSince = session.round?.notedAt;
    tell(session, { text: SEGMENT_DUE });
  }
}
