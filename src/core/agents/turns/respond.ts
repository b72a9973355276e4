/** One event of one session: what it changes in the journal, and what the agent is told. */
import type { Project } from '../../base/project/project';
import { type ClientName, resumeCommand } from '../../clients/clients';
import type { Dialect, HookEvent, Reply } from '../../clients/events/event';
import { mayChangeFiles } from '../../clients/events/tools';
import { withJournal } from '../../journal/journal';
import { readSession } from '../../journal/live-sessions/read';
import { readModes } from '../../journal/modes';
import type { Context } from '../../operation';
import { deliver, prepareInjection } from './injection';
import { type Hook, type Notice, type Plan, tell } from './turn';

interface Call {
  client: ClientName;
  dialect: Dialect;
  event: HookEvent;
  project: Project;
  folder: string;
  /** Takes an error that the hook goes on after. */
  report(error: unknown): void;
}

export async function respond({ client, dialect, event, project, folder, report }: Call): Promise<Reply> {
  const key = { agent: client, id: event.session };
  const actor = { name: client, session: key.id, resumeCommand: resumeCommand(client, key.id) };
  const context = { project, folder, now: new Date(), actor };
  const keeping = 'tool' in event && mayChangeFiles(event.tool) ? keepWork(context, event).catch(report) : undefined;
  // A paused journal records nothing, but work is still kept.
  if (readModes(project).paused) {
    await keeping;
    return {};
  }
  const hook: Hook = { context, dialect, event, known: readSession(project, key) };
  const [injection, plan, loss] = await Promise.all([prepareInjection(hook, report), planFor(hook), keeping]);
  const outcome = await withJournal(context, (journal) => {
    const session = journal.session(key);
    if (!event.subagent) session.transcript = event.transcript ?? session.transcript;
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
