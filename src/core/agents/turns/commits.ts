/** Which commits a round has made. */
import { commitsSince } from '../../base/git/changes';
import type { Commit } from '../../base/git/history';
import type { Project } from '../../base/project/project';
import type { OpenRound, Session } from '../../journal/live-sessions/session';
import { companyOf } from './recorded';
import { memoOf } from './turn';

/** Newest first. Those that a pull or a switch brought along were made before the round. */
export async function commitsInRound(project: Project, session: Session, { at, head }: OpenRound): Promise<Commit[]> {
  const began = Math.floor(Date.parse(at) / 1000) * 1000;
  const theirs = companyOf(project, session).flatMap((other) => memoOf(other).commits ?? []);
  const mayBeOwn = (id: string): boolean => memoOf(session).commits?.includes(id) || !theirs.includes(id);
  const commits = (await commitsSince(project, head.commit ?? '')) ?? [];
  return commits.filter((commit) => Date.parse(commit.at) >= began && mayBeOwn(commit.id));
}
