/** Clients put much into the user's mouth. This finds what the user really typed. */
import { backgroundLine } from '../../brief/sections/background';
import { SPEAKER } from '../events/event';

/** Wrappers that a client adds before or after the user's words, or sends alone. */
const WRAPPERS = [
  'system[-_]reminder|system[-_]instructions?|system[-_]notification|ide_\\w+|[\\w-]+-hook|hook_(?:context|prompt)',
  'local-command-\\w+|bash-(?:stdout|stderr|exit-code)|(?:task|bash|agent|subagent)[-_]notification|teammate-message',
  'environment_context|session_context|user_instructions|turn_aborted|user_action|user_shell_command|skill|tick',
  'goal_context|codex_internal_context|recommended_plugins|in-app-browser-context|fork-boilerplate|leftoff-data',
  'cross-session-message|agent-message|available-deferred-tools|memory-context|scheduled-task|app-context|heartbeat',
  'external_codex_\\w+|codex_delegation|agent_message_board_notification|skill-context|system-note|non-user-message',
].join('|');
const OPENING = new RegExp(`^<(${WRAPPERS})(?:\\s[^<>]{0,1000})?>`);
const CLOSING = new RegExp(`</(${WRAPPERS})>$`);

export function withoutWrappers(text: string): string {
  let rest = text.trim();
  for (let tag = OPENING.exec(rest)?.[1]; tag; tag = OPENING.exec(rest)?.[1]) {
    const end = rest.indexOf(`</${tag}>`);
    // What follows a notice is the client's advice on it.
    if (tag.endsWith('notification') || tag.endsWith('message')) return '';
    if (end < 0) return /^<[^>]*>\n/.test(rest) ? '' : rest;
    rest = rest.slice(end + tag.length + 3).trimStart();
  }
  for (let tag = CLOSING.exec(rest.slice(-50))?.[1]; tag; tag = CLOSING.exec(rest.slice(-50))?.[1]) {
    // One in the middle of a line is something that the user writes about.
    const start = rest.lastIndexOf(`\n<${tag}>`);
    if (start < 0) break;
    rest = rest.slice(0, start).trimEnd();
  }
  return rest;
}

/** Of a brief that the user pasted, only their own words round it stay. */
function withoutBrief(text: string): string {
  const last = backgroundLine();
  const end = text.indexOf(last);
  const start = end < 0 ? -1 : `\n${text}`.lastIndexOf('\n# ', end);
  return start < 0 ? text : (text.slice(0, start) + text.slice(end + last.length).trimStart()).trim();
}

/** Empty for a message of Leftoff's, which some clients hand back as a prompt. */
export function typedText(text: string): string {
  const typed = withoutWrappers(text);
  return typed.startsWith(SPEAKER) ? '' : withoutBrief(typed);
}

export function inTag(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = text.lastIndexOf(`</${tag}>`);
  return start < 0 || end < start ? undefined : text.slice(start + tag.length + 2, end).trim();
}
