/** Hermes adds its notes to messages in square brackets, and folds its summaries into them. */
import { typedText } from '../records/typed-text';

const SUMMARY = /^\[CONTEXT (?:COMPACTION|SUMMARY)[^\]]*\]:?(?:[^\n]*\n)?/m;
const SUMMARY_END = /^--- END OF CONTEXT SUMMARY.*$/m;
const PRIOR_MARKS = /^\[(?:END OF )?PRIOR CONTEXT.*$/gm;
const STEERING = /(?:^|\n)\[OUT-OF-BAND USER MESSAGE[^\]\n]*\]\n/;
const SKILL = /^\[(?:IMPORTANT|SYSTEM): The user has invoked the "([^"\n]+)"/;
const SKILL_WORDS = /\n(?:The user has provided the following instruction[^:\n]*|User instruction): /;
/** What follows these is Hermes' too. */
const NOTICE =
  /^(?:\[(?:SYSTEM:|IMPORTANT:|ASYNC DELEGATION|Your active task list|STILL IN PROGRESS|Continuing toward your)|You've reached the maximum number of tool-calling|Continue from the compressed conversation|You just executed tool calls but|Your previous turn indicated a tool call)/;
const LEADING_NOTE = /^\[(?:System(?: note)?:|Note:|Runtime note:|Replying to:|The user sent |Workspace::)/;
const APPENDED =
  /\n\n(?:\[(?:System|Runtime note|Loaded as part|Your active task list)\b|--- (?:Attached Context|Context Warnings) ---)/;

/** The message that a summary was folded into stands before or after it. */
export function splitSummary(text: string): { summary?: string; message: string } {
  const lead = /^\[(?:CONTEXT|PRIOR CONTEXT)/.test(text) && SUMMARY.exec(text);
  if (!lead) return { message: text };
  const [summary, after = ''] = text.slice(lead.index + lead[0].length).split(SUMMARY_END);
  return { summary, message: (text.slice(0, lead.index).replace(PRIOR_MARKS, '') + after).trim() };
}

/** What the user typed while a tool ran. It comes as a message of its own, or after the tool's result. */
export function splitSteering(text: string): { before: string; steering?: string } {
  const [before = '', steering] = text.split(STEERING);
  return { before, steering: steering?.split('[/OUT-OF-BAND USER MESSAGE]', 1)[0] };
}

export function typedIn(message: string): { role: 'prompt' | 'command'; text: string } {
  const skill = SKILL.exec(message)?.[1];
  const own = (text = ''): string => typedText(text.split(APPENDED, 1)[0] ?? '');
  if (skill) {
    const words = own(message.split(SKILL_WORDS)[1]);
    return NOTICE.test(words) || !words
      ? { role: 'command', text: `/${skill}` }
      : { role: 'prompt', text: `/${skill} ${words}` };
  }
  let rest = message.trim();
  while (LEADING_NOTE.test(rest)) {
    const end = rest.indexOf(']\n');
    rest = end < 0 ? '' : rest.slice(end + 1).trimStart();
  }
  return { role: 'prompt', text: NOTICE.test(rest) || rest.includes('\n[INTERNAL NOTIFICATION') ? '' : own(rest) };
}
