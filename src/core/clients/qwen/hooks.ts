/** Qwen Code has Claude Code's hooks, and its own way to report a command. */
import { eventOf, readCommon, writeCommon } from '../events/common';
import type { Dialect, Happening, ToolCall, ToolResult } from '../events/event';
import { fieldsOf, type Payload, textOf } from '../events/payload';
import { outcomeOfExit, textIn } from '../events/tools';

/** A command's report is a list of labelled fields. One that was cancelled or sent to the background has no exit code. */
export function resultIn({ kind }: ToolCall, report: string, hasFailed: boolean): ToolResult {
  if (kind !== 'shell') return { outcome: hasFailed ? 'failed' : 'succeeded', output: report };
  const end = [...report.matchAll(/\n(?:Execution )?Error: .*\nExit Code: (\d+)?/g)].at(-1);
  const start = /^Output(?: \(.*?\))?: /m.exec(report);
  const output = report.slice(start ? start.index + start[0].length : 0, end?.index);
  return { outcome: outcomeOfExit(end?.[1] && Number(end[1])), output };
}

function read(name: string, payload: Payload): Happening | undefined {
  const resultOf = (tool: ToolCall): ToolResult =>
    resultIn(tool, textIn(payload.error ?? fieldsOf(payload.tool_response).llmContent), name !== 'PostToolUse');
  const happening = readCommon(name, payload, resultOf);
  if (happening?.kind === 'after-tool') return { ...happening, result: resultOf(happening.tool) };
  // The other field has the files that the user mentioned pasted in.
  return happening?.kind === 'prompt'
    ? { ...happening, text: textOf(payload.submitted_prompt) ?? happening.text }
    : happening;
}

export const dialect: Dialect = {
  read: (name, payload) => eventOf(payload, read(name, payload)),
  write: writeCommon,
  tellsAt: ['start', 'prompt', 'after-tool', 'subagent-start'],
  warnsBeforeTool: true,
  canHoldStop: true,
};
