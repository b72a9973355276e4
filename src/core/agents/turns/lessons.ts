import type { Head } from '../../base/git/status';
import { journalFile, journalFolder } from '../../journal/folder';
import type { Journal } from '../../journal/journal';
import { areLessonsOn, readAdvisory, saveAdvisory } from '../../journal/lessons/state';
import type { Session } from '../../journal/live-sessions/session';
import { Log } from '../../journal/log/log';
import { logNameFor } from '../../journal/log/names';
import { BLOCKER_CLEARED, SETBACKS_REPEAT, SUBAGENT_FAILED } from './messages';
import { tell } from './turn';

interface Setbacks {
  /** At a prompt, so that the branch's last rounds are looked at. */
  head?: Head;
  hasDrifted?: boolean;
  hasSubagentFailed?: boolean;
}

export function remindOfLessons(
  session: Session,
  journal: Journal,
  { head, hasDrifted, hasSubagentFailed }: Setbacks,
): void {
  const { project } = journal;
  if (!areLessonsOn(project)) return;
  const advisory = readAdvisory(project);
  const folder = journalFolder(project);
  const name = head && logNameFor(project, folder, head);
  const [last, before] = name ? new Log(project, journalFile(project, folder, name)).rounds(2) : [];
  const seen = last && `${name} ${last.number}`;
  const status = seen === advisory.seen ? undefined : last?.status;
  const isBlocked = status === 'BLOCKED';
  const isCleared = before?.status === 'BLOCKED' && (status === 'DONE' || status === 'IN_PROGRESS');
  const added = [hasDrifted, hasSubagentFailed, isBlocked].filter(Boolean).length;
  if (added === 0 && !isCleared) return;
  const isDue = added > 0 && advisory.count + added >= advisory.threshold;
  saveAdvisory(journal, {
    ...advisory,
    count: isDue ? 0 : advisory.count + added,
    seen: isBlocked || isCleared ? seen : advisory.seen,
  });
  const text = isCleared ? BLOCKER_CLEARED : hasSubagentFailed ? SUBAGENT_FAILED : isDue && SETBACKS_REPEAT;
  if (text) tell(session, { text });
}
