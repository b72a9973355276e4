import { listSome } from '../../base/text';
import type { ClientName } from '../../clients/clients';
import type { Journal } from '../../journal/journal';
import { areLessonsOn } from '../../journal/lessons/state';
import { storable } from '../../journal/live-sessions/open-round';
import type { Session } from '../../journal/live-sessions/session';
import { readWorkspaceState } from '../../task/leave-point';
import { whereIsLeftoff } from '../install/instructions';
import { SUBAGENT_FILES, SUBAGENT_LESSONS } from './messages';
import { projectFiles } from './tool';
import { type Hook, memoOf, type Plan, tell } from './turn';
import { changedSince, isClaimedBy } from './uncommitted';

const MAX_SUBAGENTS = 20;

export async function onSubagentStart({ context, event }: Hook<'subagent-start'>): Promise<Plan> {
  const { files: found = [] } = await readWorkspaceState(context.project);
  return (session) => {
    const memo = memoOf(session);
    const others = memo.subagents?.filter(({ id }) => id !== event.subagent) ?? [];
    if (event.subagent) memo.subagents = [...others, { id: event.subagent, found, edited: [] }].slice(-MAX_SUBAGENTS);
    if (event.subagent && areLessonsOn(context.project)) {
      const text = `${SUBAGENT_LESSONS} ${whereIsLeftoff(session.agent as ClientName)}`;
      tell(session, { text, data: context.project.root, subagent: event.subagent });
    }
  };
}

export async function onSubagentStop(hook: Hook<'subagent-stop'>): Promise<Plan> {
  const { subagent, files } = hook.event;
  const tellParent = await leftovers(hook, subagent, projectFiles(hook.context, files ?? []));
  return (session, journal) => {
    const memo = memoOf(session);
    tellParent(session, journal);
    memo.subagents = memo.subagents?.filter(({ id }) => id !== subagent);
    memo.notices = memo.notices?.filter((notice) => !subagent || notice.subagent !== subagent);
  };
}

/** Tells the parent of a subagent's uncommitted files. A call that failed does not name its subagent, so all count. */
export async function leftovers(
  { context }: Hook,
  subagent?: string,
  named: string[] = [],
): Promise<(session: Session, journal: Journal) => void> {
  const { files: dirty } = await readWorkspaceState(context.project);
  return (session, journal) => {
    const meant = memoOf(session).subagents?.filter(({ id }) => !subagent || id === subagent) ?? [];
    const edited = meant.flatMap((each) => each.edited);
    const byCommand = meant
      .flatMap(({ found, ranCommand }) => (ranCommand ? changedSince(found, dirty) : []))
      .filter((file) => !isClaimedBy([session, ...journal.liveOthers(session)], file))
      .map(([path]) => path);
    const paths = [...new Set([...named, ...edited, ...byCommand])].filter(
      (path) => dirty?.some(([each]) => each === path) ?? true,
    );
    if (paths.length > 0) tell(session, { text: SUBAGENT_FILES, data: storable(listSome(paths, 20), 1200) });
  };
}
