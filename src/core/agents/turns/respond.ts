/** One event of one session: what it changes in the journal, and what the agent is told. */
import { MAIN_WORKTREE } from '../../base/project/folders';
import { findRoot, openProject, type Project } from '../../base/project/project';
import { type ClientName, resumeCommand } from '../../clients/clients';
import { isConnected } from '../../clients/connection';
import type { Dialect, HookEvent, Reply } from '../../clients/events/event';
import { mayChangeFiles } from '../../clients/events/tools';
import { noteSessionRoot, sessionRoot } from '../../clients/session-root';
import { worktreeInJournal } from '../../journal/folder';
import { withJournal } from '../../journal/journal';
import { readSession } from '../../journal/live-sessions/read';
import type { Session, SessionKey } from '../../journal/live-sessions/session';
import { readModes } from '../../journal/modes';
import type { Context } from '../../operation';
import { hold, sessionHolder } from '../../task/holds';
import { deliver, prepareInjection } from './injection';
import { type Hook, memoOf, type Notice, type Plan, tell } from './turn';

interface Call {
  client: ClientName;
  dialect: Dialect;
  event: HookEvent;
  project: Project;
  folder: string;
  /** Where the agent is, which may be a repository that has not opted in. */
  cwd: string;
  /** Takes an error that the hook goes on after. */
  report(error: unknown): void;
}

export async function respond(call: Call): Promise<Reply> {
  const { client, dialect, event, folder, cwd, report } = call;
  const key = { agent: client, id: event.session };
  const actor = { name: client, session: key.id, resumeCommand: resumeCommand(client, key.id) };
  const { project, known } = await findSession(call, key);
  const context = { project, folder, now: new Date(), actor };
  const keeping =
    'tool' in event && mayChangeFiles(event.tool)
      ? keepWork({ ...context, project: call.project }, event).catch(report)
      : undefined;
  // A paused journal records nothing, but work is still kept.
  if (readModes(project).paused) {
    await keeping;
    return {};
  }
  const hasMoved = known && (known.worktree ?? MAIN_WORKTREE) !== worktreeInJournal(project);
  // What it left in one work tree is no measure of another.
  if (hasMoved) memoOf(known).left = undefined;
  const hook: Hook = { context, dialect, event, known, isInOwnTree: hasMoved && Boolean(event.subagent) };
  if (event.kind === 'prompt' || event.kind === 'end')
    noteSessionRoot(key.id, event.kind === 'end' ? undefined : project.root);
  const [injection, plan, loss, visits] = await Promise.all([
    prepareInjection(hook, report),
    planFor(hook),
    keeping,
    keeping && import('./visits'),
  ]);
  const outcome = await withJournal(context, (journal) => {
    const session = journal.session(key);
    if (!event.subagent) session.transcript = event.transcript ?? session.transcript;
    if (hook.isInOwnTree) session.worktree = known?.worktree;
    else if (hasMoved) memoOf(session).left = undefined;
    if (injection.task) hold(journal.transaction, sessionHolder(project), injection.task, context.now);
    visits?.noteVisits(project, session, event, cwd);
    if (loss) tell(session, loss);
    const effects = plan(session, journal);
    return {
      ...effects,
      context: effects?.block && event.kind === 'before-tool' ? undefined : deliver(hook, session, injection),
    };
  }).catch(report);
  // A journal that cannot be written to keeps nobody from the brief. Only a start is sure not to repeat it.
  if (!outcome) return { context: event.kind === 'start' ? injection.text : undefined };
  await outcome.afterwards?.().catch(report);
  if (injection.foundCompaction) await (await import('./save')).saveWork(context, 'compaction').catch(report);
  return outcome;
}

/** A session stays with the project that it was started in, and a round with the journal that it was opened in. */
async function findSession(
  { client, event, project }: Call,
  key: SessionKey,
): Promise<{ project: Project; known?: Session }> {
  const here = { project, known: readSession(project, key) };
  if (here.known?.round) return here;
  const startedIn = process.env[`${client.toUpperCase()}_PROJECT_DIR`];
  const isMidTurn = event.kind !== 'prompt' && (event.kind !== 'start' || event.source === 'compact');
  const folder = (isMidTurn && sessionRoot(key.id)) || startedIn;
  const root = folder && folder !== project.root ? findRoot(folder) : project.root;
  if (root === project.root || !isConnected(root, client)) return here;
  const home = await openProject(root, project);
  const known = readSession(home, key);
  const isAtHome = known?.round || (known && startedIn && home.store !== project.store);
  return isAtHome ? { project: home, known } : here;
}

async function keepWork(context: Context, event: HookEvent<'before-tool' | 'after-tool'>): Promise<Notice | undefined> {
  return (await import('./safety-net')).keepWork(context, event);
}

async function planFor({ event, ...hook }: Hook): Promise<Plan> {
  switch (event.kind) {
    case 'start':
      return (await import('./session')).onStart({ ...hook, event });
    case 'before-compact':
      return (await import('./session')).onBeforeCompact({ ...hook, event });
    case 'prompt':
      return (await import('./prompt')).onPrompt({ ...hook, event });
    case 'before-tool':
      return (await import('./tool')).onBeforeTool({ ...hook, event });
    case 'after-tool':
      return (await import('./tool')).onAfterTool({ ...hook, event });
    case 'waiting':
      return (await import('./tool')).onWaiting();
    case 'reply':
      return (await import('./stop')).onReply({ ...hook, event });
    case 'stop':
      return (await import('./stop')).onStop({ ...hook, event });
    case 'interrupt':
    case 'end':
      return (await import('./stop')).onBreak({ ...hook, event });
    case 'subagent-start':
      return (await import('./subagents')).onSubagentStart({ ...hook, event });
    case 'subagent-stop':
      return (await import('./subagents')).onSubagentStop({ ...hook, event });
  }
}
