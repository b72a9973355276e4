import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { readHead } from '../base/git/status';
import { zonedTime } from '../base/time';
import { agentCommands } from '../journal/agent-commands';
import type { ListedSession } from '../journal/commands/list-sessions';
import type { Context, Outcome } from '../operation';
import { refreshRelated } from '../search/related/refresh';
import { placesOf, presentPoint } from '../task/leave-point';
import type { LeavePoint, Place } from '../task/records';
import { activeTask, readOpenTasks, type Task } from '../task/tasks';
import type { ListedPastSession } from '../transcripts/commands/list';
import { askGitEarly, draftBrief } from './brief';
import type { Work } from './conversation/conversation';
import { backgroundLine } from './sections/background';
import type { Brief, Section } from './sections/part';
import { briefText, sectionText } from './sections/text';

export interface Resumed extends Brief {
  /** The title and the sections as text. */
  brief: string;
  /** The files to reopen, the last used first. */
  places: Place[];
  /** With `list`, which leaves the brief empty. */
  sessions?: ListedSession[] | ListedPastSession[];
}

export async function resume(
  { peek, list }: { peek: boolean; list?: boolean },
  context: Context,
): Promise<Outcome<Resumed>> {
  const { project } = context;
  if (list) return listed(context);
  askGitEarly(project);
  const [tasks, head] = await Promise.all([
    readOpenTasks(project),
    readHead(project),
    peek || import('../task/change'),
    // The rest of the brief is worth reading without them.
    refreshRelated(context).catch(() => {}),
  ]);
  const task = activeTask(tasks);
  const places = placesOf(project, task, head);
  const { work, within } = await draftBrief(context, places);
  // An agent that reads the brief is where the work goes on already.
  const ending = [...(context.actor.session ? [] : await continuePart(context, work)), backgroundPart()];
  const { title, sections } = within(project.settings.briefBytes, Buffer.byteLength(ending.map(sectionText).join('')));
  sections.push(...ending);
  const brief = briefText({ title, sections });
  // A file that no command has changed yet stays as its owner wrote it.
  const notice =
    !peek && project.isTrusted && task?.record ? await markResumed(context, task, await presentPoint(context)) : '';
  return { data: { brief, title, sections, places }, text: brief + notice };
}

/** The session at hand goes on in its own agent, whether or not the hooks have heard of it. */
async function continuePart({ project }: Context, work: Work | undefined): Promise<Section[]> {
  const entries = (await agentCommands(project, work?.id && work.isResumable ? work : undefined)).map((text) => ({
    text,
  }));
  return entries.length > 0
    ? [{ id: 'continue', title: t`Continue in an agent`, priority: 'background', entries }]
    : [];
}

function backgroundPart(): Section {
  return { id: 'background', priority: 'always', entries: [{ text: backgroundLine() }] };
}

/** A task that cannot be written to is still worth reading, so a failure here is only reported. */
export async function markResumed(context: Context, { id }: Task, point: LeavePoint): Promise<string> {
  const [{ withTasks }, { moveLeavePoint }] = await Promise.all([
    import('../task/change'),
    import('../task/machine-fields'),
  ]);
  try {
    await withTasks(context, (store) => {
      const draft = store.draft(store.require(id));
      Object.assign(draft.record, { status: 'active', pauseReason: undefined, resumed: zonedTime(context.now) });
      moveLeavePoint(draft, point);
      store.save(draft);
    });
    return '';
  } catch (error) {
    if (!(error instanceof LeftoffError)) throw error;
    return t`\n\nThe task could not be marked as resumed. ${error.message}`;
  }
}

/** Someone who keeps no journal still has the agents' own transcripts. */
async function listed(context: Context): Promise<Outcome<Resumed>> {
  const recorded = await (await import('../journal/commands/list-sessions')).listSessions({ withInput: true }, context);
  const { data, text } =
    recorded.data.sessions.length > 0
      ? recorded
      : await (await import('../transcripts/commands/list')).listPastSessions({}, context);
  return { data: { brief: '', title: '', sections: [], places: [], sessions: data.sessions }, text };
}
