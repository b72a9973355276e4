import type { Project } from '../../base/project/project';
import { isClientName } from '../../clients/clients';
import { readSessions } from '../../journal/live-sessions/read';
import { isSameSession, type Session } from '../../journal/live-sessions/session';
import type { Context } from '../../operation';
import type { Item } from '../../task/item';
import { readStamp } from '../../task/records';
import { findTasks, readOpenTasks } from '../../task/tasks';
import { roundMemoOf } from './turn';

/** The other sessions that were at work during the open round. */
export function companyOf(project: Project, session: Session): Session[] {
  const since = session.round?.at ?? '';
  return readSessions(project).filter(
    (other) => !isSameSession(other, session) && (other.seenAt >= since || other.state === 'running'),
  );
}

export function itemIdsIn(project: Project, output: string): string[] {
  const words = new Set(output.match(/\w+/g));
  return findTasks(project, {}).all.flatMap(({ items }) => items.map(({ id }) => id).filter((id) => words.has(id)));
}

/** What the session has put into a task during its open round, whichever way it did. */
export async function recordedInRound(
  { project }: Context,
  session: Session,
): Promise<{ items: Item[]; hasRecorded: boolean }> {
  const since = Date.parse(session.round?.at ?? '');
  const company = companyOf(project, session);
  const { ids = [] } = roundMemoOf(session);
  // A stamp names an agent at best. Where that could be another session, Leftoff's own reply tells.
  const isOwn = (id: string, by: string | undefined): boolean =>
    ids.includes(id) || !company.some(({ agent }) => agent === by || !isClientName(by));
  const items = (await readOpenTasks(project)).all.flatMap(({ items: all, document }) =>
    all.filter(({ id }) => {
      const stamp = readStamp(document.meta, id);
      return stamp && Date.parse(stamp.changed ?? stamp.at) >= since && isOwn(id, stamp.by);
    }),
  );
  return { items, hasRecorded: items.length > 0 || Object.keys(session.round?.closing ?? {}).length > 0 };
}
