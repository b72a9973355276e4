/** Decides when a session gets the brief, and hands over what waits to be told. */

import { type Project, SESSION_CONTEXT_FILE } from '../../base/project/project';
import { readSourceText } from '../../base/store/source';
import { readTail, transcriptSize } from '../../clients/events/transcript';
import type { Session } from '../../journal/live-sessions/session';
import { render } from './fence';
import { type Hook, type Memo, memoOf } from './turn';

/** Clients cut a hook's text at 10,000 bytes. */
const MAX_BYTES = 9900;

interface Injection {
  isOn: boolean;
  /** What the session is owed and cannot get with this event. */
  owed?: Memo['owed'];
  text?: string;
  /** The id of the task that the text briefs on. */
  task?: string;
  /** The client has compacted without a hook to say so. */
  foundCompaction?: boolean;
}

function isSwitchedOff({ root, settings }: Project): boolean {
  return settings.inject === false || readSourceText(root, SESSION_CONTEXT_FILE, 1024)?.trim() === 'off';
}

function hasCompacted({ dialect, event, known }: Hook): boolean {
  const { searched, messageCount = 0 } = memoOf(known);
  if (event.kind === 'prompt' && event.messageCount !== undefined) return event.messageCount < messageCount;
  const { showsCompaction } = dialect.transcript ?? {};
  if (!showsCompaction || !searched || searched.path !== event.transcript) return false;
  return showsCompaction(readTail(event.transcript, searched.size));
}

function owedAt({ event, known }: Hook): Memo['owed'] {
  if (event.kind === 'start') {
    if (event.source === 'clear') return 'line';
    // Cursor does not wait for this event, so its first prompt may have had the brief.
    return event.source === 'fresh' && known?.injected && !known.hasLeft ? undefined : 'brief';
  }
  if (event.kind === 'before-compact' && event.isLast) return 'brief';
  // Its start was not heard of.
  return !known || (known.hasLeft && event.kind === 'prompt') ? 'brief' : memoOf(known).owed;
}

export async function prepareInjection(hook: Hook, report: (error: unknown) => void): Promise<Injection> {
  const { context, dialect, event } = hook;
  const canTell = dialect.tellsAt.includes(event.kind);
  const foundCompaction = canTell && hasCompacted(hook);
  const owed = foundCompaction ? 'brief' : owedAt(hook);
  const isOn = !isSwitchedOff(context.project);
  const failed = (error: unknown): undefined => void report(error);
  if (event.kind === 'subagent-start' && isOn) {
    return { isOn, owed, text: await (await import('./briefs')).subagentBrief(context).catch(failed) };
  }
  if (!owed || event.subagent || !(canTell || event.kind === 'start')) return { isOn, owed };
  // The brief tells what became of earlier turns, so those are settled first, and before a start sweeps them up.
  await (await import('./session')).settleBrokenTurns(hook).catch(failed);
  if (!canTell) return { isOn, owed };
  if (!isOn) return { isOn, foundCompaction };
  const { sessionBrief, openTaskLine, briefedTask } = await import('./briefs');
  const text = await (owed === 'brief' ? sessionBrief : openTaskLine)(context).catch(failed);
  return { isOn, text, task: text && owed === 'brief' ? await briefedTask(context) : undefined, foundCompaction };
}

/** Call under the lock, after the event's own changes. Returns the text for the model. */
export function deliver(hook: Hook, session: Session, injection: Injection): string | undefined {
  const { context, dialect, event, known } = hook;
  const memo = memoOf(session);
  memo.owed = injection.owed;
  if (!injection.isOn) memo.notices = undefined;
  if (event.kind === 'before-tool' && dialect.warnsBeforeTool) return withNotices([], memo, event);
  if (!dialect.tellsAt.includes(event.kind)) return undefined;
  if (dialect.transcript?.showsCompaction) {
    memo.searched = { path: event.transcript, size: transcriptSize(event.transcript) };
  }
  if (event.kind === 'prompt') memo.messageCount = event.messageCount;
  // A hook that ran beside this one has just given it.
  const isGiven = !event.subagent && session.injected?.at !== known?.injected?.at;
  const parts = injection.text && !isGiven ? [injection.text] : [];
  if (parts[0] && !event.subagent) {
    const cause = event.kind === 'start' ? event.source : event.kind;
    session.injected = { at: context.now.toISOString(), event: cause, text: parts[0] };
  }
  return withNotices(parts, memo, event);
}

/** Takes the notices that fit out of the memo. Before a tool, only those that are about it. */
function withNotices(parts: string[], memo: Memo, event: Hook['event']): string | undefined {
  memo.notices = memo.notices?.filter((notice) => {
    if (event.kind === 'before-tool' && !notice.isAboutTool) return true;
    const text = render(notice);
    const waits = notice.subagent !== event.subagent || Buffer.byteLength([...parts, text].join('\n\n')) > MAX_BYTES;
    if (!waits) parts.push(text);
    return waits;
  });
  return parts.join('\n\n') || undefined;
}
