/** What Leftoff asks of an agent. An agent takes these as orders, so they hold no stored text. */
import { HOW_TO_CLOSE } from '../../journal/closing-rules';

const HOW_TO_NOTE = '`leftoff log segment <what happened>`';

export const REMINDER =
  "Nothing is recorded about these changes. Before you answer, call Leftoff's record tool once, with a `note` of where things stand and any " +
  'decision or next step, or run `leftoff note <text>` and `leftoff decide <text> --why <reason>`. Then answer the user as you would have, without mentioning this.';

export const WORKSPACE_CHANGED =
  'The workspace has changed since your last turn. Read a file again before you rely on it.';

export const FRESH_SESSION =
  'This session has run for many turns. At a good stopping point, suggest a fresh one to the user: it starts with the brief.';

export const SEGMENT_DUE = `This turn has run long without a note. Leave one with ${HOW_TO_NOTE}, then go on.`;

export const SHARED_FILE =
  'Another agent is changing the same file. Read it again before you edit it, and keep their changes.';

export const PITFALLS = 'Work memory has pitfalls about a file that you are changing. Check your change against them.';

export const WORK_DESTROYED =
  'A tool call of yours destroyed uncommitted work that was not yours alone. Leftoff has a copy. Unless the user asked for this, restore it, and tell them.';

export const OWN_WORK_REVERTED =
  'A tool call of yours took back your own uncommitted work. Leftoff has a copy, should you need it.';

export const SUBAGENT_FILES = 'A subagent has stopped or failed, and left uncommitted files.';

const HOW_TO_LEARN =
  '`leftoff log lessons add --topic <name> --text "<what went wrong, what solved it, how to avoid it>"`';
const IF_LEARNT = `If that taught something that would save time again, record it with ${HOW_TO_LEARN}. Otherwise just go on.`;

export const BLOCKER_CLEARED = `The work was blocked, and no longer is. ${IF_LEARNT}`;

export const SETBACKS_REPEAT = `The work has been blocked, or the workspace has drifted, several times. ${IF_LEARNT}`;

export const SUBAGENT_FAILED = `A subagent or a background task has failed. ${IF_LEARNT}`;

export const SUBAGENT_LESSONS =
  `If you take a detour or a fix proves wrong, record the lesson with ${HOW_TO_LEARN}, and say so in your report. ` +
  'Run it in the folder named below, even if you work elsewhere.';

export function writesWait(cause: 'drift' | 'silence'): string {
  const why =
    cause === 'drift' ? 'the workspace changed since your last turn' : 'this turn has run long without a note';
  return `Writing tools wait, as ${why}. Note where things stand with ${HOW_TO_NOTE}, then try again.`;
}

export function cannotEnd(problems: string[]): string {
  return `${problems.join(' ')} Run \`${HOW_TO_CLOSE}\`. Then give the user your whole answer again, as only your last message may be shown.`;
}
