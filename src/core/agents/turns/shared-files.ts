import { HOUR } from '../../base/time';
import type { Journal } from '../../journal/journal';
import type { Session, SessionFile } from '../../journal/live-sessions/session';
import { SHARED_FILE } from './messages';
import { memoOf, tell } from './turn';

const MAX_REMEMBERED = 100;

/** Tells both sides, once for each file. Call it before the change is noted. */
export function warnOfSharedFile(journal: Journal, session: Session, path: string, subagent: string | undefined): void {
  const changeBy = ({ files }: Session): SessionFile | undefined =>
    files.find((file) => file.path === path && journal.now.getTime() - Date.parse(file.at) < HOUR);
  const isRunning = (owner: Session, id: string | undefined): boolean =>
    Boolean(memoOf(owner).subagents?.some((each) => each.id === id));
  // A subagent that takes over a file from its parent, or hands one back, is no clash.
  const sibling = changeBy(session)?.subagent;
  if (sibling !== subagent && isRunning(session, sibling)) {
    warn(session, subagent, path, 'a subagent');
    warn(session, sibling, path, subagent ? 'another subagent' : 'your parent');
  }
  for (const other of journal.liveOthers(session)) {
    const change = changeBy(other);
    // A session at its usage limit changes nothing more, and another agent is meant to take over its files.
    if (!change || other.state === 'limited') continue;
    warn(session, subagent, path, `a ${other.agent} session`);
    const theirs = isRunning(other, change.subagent) ? change.subagent : undefined;
    warn(journal.load(other), theirs, path, `a ${session.agent} session`);
  }
}

function warn(session: Session, subagent: string | undefined, path: string, who: string): void {
  const memo = memoOf(session);
  const key = `${subagent ?? ''} ${path}`;
  if (memo.shared?.includes(key)) return;
  memo.shared = [...(memo.shared ?? []), key].slice(-MAX_REMEMBERED);
  tell(session, { text: SHARED_FILE, data: `${path} was also changed by ${who}.`, subagent });
}
