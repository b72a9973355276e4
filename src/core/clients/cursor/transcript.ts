/** Cursor records its tool calls but not their results, so an edit is taken to have worked, and a command is not. */
import { basename } from 'node:path';
import type { Recorder } from '../../transcripts/recorder';
import { fieldsOf, listOf, type Payload, textOf } from '../events/payload';
import { readTool } from '../events/tools';
import { slugOf } from '../records/aliases';
import { blockTexts, type Format, notePlan, pathsIn } from '../records/format';
import { holderOf, noteIn } from '../records/surroundings';
import { inTag, typedText } from '../records/typed-text';

const CLIENTS_OWN =
  /^(Briefly inform the user about the task result|Perform any necessary follow-up actions|You are the forked subagent|Your previous response was interrupted\.|Execute the selected diff-tab)/;
/** The Build button sends the plan's title, and then the same instructions every time. */
const BUILD_ADVICE = /(?<=^Implement the plan as specified), it is attached for your reference.*/ms;
const SUMMARY = /^(\[Previous conversation summary\]:?|Your conversation was summarized.*)/;

function readUser(text: string, recorder: Recorder): void {
  const stamp = /^<timestamp>\w+, ([^<(]{1,40})\(UTC([^)]{0,9})\)/m.exec(text);
  if (stamp) recorder.time(`${stamp[1]} GMT${stamp[2]}`);
  const query = inTag(text, 'user_query');
  const typed = typedText(query ?? text.replace(/^<timestamp>.*<\/timestamp>/, '')).replace(BUILD_ADVICE, '');
  if (SUMMARY.test(typed)) recorder.say('compaction', typed.replace(SUMMARY, ''));
  else if (!CLIENTS_OWN.test(typed) && (query !== undefined || !typed.startsWith('<'))) recorder.say('prompt', typed);
}

function callsIn({ message }: Payload): Payload[] {
  return listOf(fieldsOf(message).content)
    .map(fieldsOf)
    .filter(({ type }) => type === 'tool_use');
}

export const format: Format = {
  surroundings(path) {
    const holder = holderOf(path, 'agent-transcripts');
    if (!holder) return {};
    return {
      folder: textOf(fieldsOf(noteIn(holder, '.workspace-trusted')).workspacePath),
      alias: slugOf(basename(holder)),
    };
  },
  identify(record) {
    const isMessage = !record.type && record.role !== undefined && fieldsOf(record.message).content !== undefined;
    return isMessage ? { clues: callsIn(record).flatMap(({ input }) => pathsIn(input)) } : undefined;
  },
  read(record, recorder) {
    const text = blockTexts(fieldsOf(record.message).content).join('\n');
    if (record.role === 'user') readUser(text, recorder);
    if (record.role !== 'assistant') return;
    recorder.say('reply', text.replace(/^\[REDACTED\]$/gm, ''));
    for (const { name, input } of callsIn(record)) {
      const tool = readTool({ tool_name: name, tool_input: input });
      recorder.ran(tool, { outcome: tool.kind === 'edit' ? 'succeeded' : 'unknown', output: '' });
      notePlan(recorder, name, fieldsOf(input));
      if (name === 'CreatePlan') recorder.say('reply', textOf(fieldsOf(input).plan));
    }
  },
};
