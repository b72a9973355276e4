import { resolve } from 'node:path';
import { attempt } from '../../base/attempt';
import { readHead } from '../../base/git/status';
import { isOwnFile } from '../../base/project/project';
import { pathWithin, realPath } from '../../base/store/containment';
import { filesWritten, isCommit, isLeftoffCall, isTestRun, mayWrite } from '../../clients/commands';
import type { ToolCall } from '../../clients/events/event';
import { addSegment, beginTool, endTool, noteChangedFile } from '../../journal/live-sessions/open-round';
import { isSaveDue, isSegmentDue } from '../../journal/modes';
import type { Context } from '../../operation';
import { render } from './fence';
import { remindOfLessons } from './lessons';
import { writesWait } from './messages';
import { isReminderDue, remind } from './reminder';
import { warnOfSharedFile } from './shared-files';
import { type Hook, memoOf, type Plan, roundMemoOf } from './turn';

const MAX_IDS = 200;
const MAX_COMMITS = 50;
const MAX_COMMANDS = 200;

/** Gemini CLI gives its calls no id. */
function idOf({ id, name }: ToolCall): string {
  return id ?? name;
}

/** The project's files among those that a tool names, from the root. */
export function projectFiles({ project, folder }: Context, named: readonly string[]): string[] {
  // A command may name what is no path, or one that this user may not look at.
  const paths = named.map((path) => attempt(() => pathWithin(project.root, realPath(resolve(folder, path)))));
  return paths.filter((path): path is string => Boolean(path && !isOwnFile(project, path)));
}

export function onWaiting(): Plan {
  return (session) => {
    if (session.state === 'running') session.state = 'waiting';
  };
}

export async function onBeforeTool(hook: Hook<'before-tool'>): Promise<Plan> {
  const { context, event } = hook;
  const { tool, subagent } = event;
  const written = projectFiles({ ...context, folder: resolve(context.folder, tool.folder ?? '') }, filesWritten(tool));
  const tellPitfalls = written[0] ? await (await import('./pitfalls')).watchPitfalls(hook, written) : undefined;
  const detail = tool.command ?? tool.question ?? projectFiles(context, tool.files).join(', ');
  return (session, { modes, now }) => {
    const { round } = session;
    tellPitfalls?.(session);
    if (!round || round.isHeld) return undefined;
    const cause = round.drift ? 'drift' : isSegmentDue(session, modes, now) && 'silence';
    if (modes.strict && cause && !subagent && mayWrite(tool)) return { block: render({ text: writesWait(cause) }) };
    const description = detail ? `${tool.name}: ${detail}` : tool.name;
    beginTool(session, { id: idOf(tool), at: now.toISOString(), description });
    session.state = tool.kind === 'question' ? 'waiting' : 'running';
  };
}

export async function onAfterTool(hook: Hook<'after-tool'>): Promise<Plan> {
  const { context, event } = hook;
  const { tool, result, subagent } = event;
  const edited = result.outcome === 'succeeded' && !hook.isInOwnTree ? projectFiles(context, tool.files) : [];
  const ids = isLeftoffCall(tool) ? (await import('./recorded')).itemIdsIn(context.project, result.output) : undefined;
  const [noteTestRun, noteFailure, reminds, head] = await Promise.all([
    isTestRun(tool) ? (await import('./test-runs')).watchTestRun(hook) : undefined,
    tool.kind === 'subagent' && result.outcome !== 'succeeded'
      ? (await import('./subagents')).leftovers(hook)
      : undefined,
    isReminderDue(hook, edited),
    isCommit(tool) && result.outcome !== 'failed' ? readHead(context.project) : undefined,
  ]);
  if (/ (pr|mr) create\b/.test(tool.command ?? '')) await (await import('./pull-request')).notePullRequest(hook);
  return (session, journal) => {
    const { modes, now, project } = journal;
    const { round, counters } = session;
    const notes = roundMemoOf(session);
    const memo = memoOf(session);
    const child = memo.subagents?.find(({ id }) => id === subagent);
    const began = round?.inFlight.find(({ id }) => id === idOf(tool))?.at ?? hook.known?.seenAt;
    endTool(session, idOf(tool));
    if (child) child.edited = [...new Set([...child.edited, ...edited])];
    for (const path of edited) {
      warnOfSharedFile(journal, session, path, subagent);
      noteChangedFile(project, session, path, now, subagent);
    }
    noteTestRun?.(session, journal);
    noteFailure?.(session, journal);
    if (noteFailure) remindOfLessons(session, journal, { hasSubagentFailed: true });
    if (tool.kind === 'shell' && mayWrite(tool)) {
      if (child) child.ranCommand = true;
      const times: [number, number] = [began ? Date.parse(began) : 0, now.getTime()];
      notes.commandTimes = [...(notes.commandTimes ?? []), times].slice(-MAX_COMMANDS);
    }
    if (head?.commit) memo.commits = [...(memo.commits ?? []), head.commit].slice(-MAX_COMMITS);
    if (ids) notes.ids = [...(notes.ids ?? []), ...ids].slice(-MAX_IDS);
    if (round && !round.isHeld) {
      session.state = 'running';
      if (tool.question && result.outcome === 'succeeded') {
        addSegment(round, { kind: 'asked', text: `${tool.question}\n→ ${result.output}` }, now);
      }
      if (!subagent) remind(session, journal, reminds);
    }
    const saves = isSaveDue(session, modes, now);
    if (saves) Object.assign(counters, { toolCalls: 0, savedAt: now.toISOString() });
    return {
      async afterwards() {
        if (saves) await (await import('./save')).saveWork(context, 'periodic');
      },
    };
  };
}
