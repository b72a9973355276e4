/** Cline keeps a session's messages in one document, and its folder in another beside it. */
import { basename, dirname } from 'node:path';
import type { Recorder } from '../../transcripts/recorder';
import { failureFromMessage, type ToolCall } from '../events/event';
import { fieldsOf, listOf, type Payload, textOf, textsOf } from '../events/payload';
import { readTool, textIn } from '../events/tools';
import { blockTexts, type Format, listIn } from '../records/format';
import { noteIn } from '../records/surroundings';
import { typedText } from '../records/typed-text';
import { folderIn, isPanelRow, type PanelMemo, readPanelRow } from './panel';

const WRAPPING = /<\/?user_(?:input|command)\b[^>]*>|<mode_notice>[^<]*<\/mode_notice>/g;
const CLIENTS_OWN = /^(\[TASK RESUMPTION\]|\[SYSTEM\]|The user approved switching to act mode\.)/;
const SUMMARY = /^Context summary:\n/;

/** One call can run several commands, and each has its own result. */
function callsIn({ id, name, input }: Payload): ToolCall[] {
  if (name !== 'run_commands') {
    return [
      {
        ...readTool({ tool_name: name === 'editor' ? 'edit' : name, tool_input: input }, `${id} 0`),
        name: String(name),
      },
    ];
  }
  const { commands = input } = fieldsOf(input);
  return [commands].flat().map((each, index) => {
    const { command = each, args } = fieldsOf(each);
    return {
      id: `${id} ${index}`,
      name,
      kind: 'shell',
      command: textsOf([command, ...listOf(args)]).join(' '),
      files: [],
    };
  });
}

function readResults({ tool_use_id, name, content, is_error }: Payload, recorder: Recorder): void {
  const question = name === 'ask_question' && !is_error && recorder.facts.halt?.question;
  if (question && textOf(content)) recorder.answer(question, content);
  const results = listIn(content);
  for (const [index, each] of (results.length > 0 ? results : [content]).entries()) {
    const { success, result, error } = fieldsOf(each);
    const failure = /^Command exited with code/.test(textOf(error) ?? '') ? 'failed' : 'unknown';
    const outcome = success === true && !is_error ? 'succeeded' : failure;
    recorder.result(`${tool_use_id} ${index}`, { outcome, output: textIn(result) });
  }
}

function readUser({ content, metadata }: Payload, recorder: Recorder): void {
  const text = typedText(blockTexts(content).join('\n').replace(WRAPPING, ''));
  if (SUMMARY.test(text)) recorder.say('compaction', text.replace(SUMMARY, ''));
  else if (!fieldsOf(metadata).displayRole && !CLIENTS_OWN.test(text)) recorder.say('prompt', text);
}

function read(record: Payload, recorder: Recorder<PanelMemo>): void {
  const { role, content, metadata } = record;
  recorder.time(record.ts);
  if (isPanelRow(record)) readPanelRow(record, recorder);
  if (role === 'user') readUser(record, recorder);
  if (fieldsOf(metadata).displayRole === 'error') recorder.facts.halt = { reason: failureFromMessage(textIn(content)) };
  else if (role === 'assistant') recorder.say('reply', blockTexts(content).join('\n\n'));
  for (const block of listOf(content).map(fieldsOf)) {
    if (block.type === 'tool_result') readResults(block, recorder);
    if (block.type !== 'tool_use') continue;
    if (block.name === 'submit_and_exit') recorder.say('reply', textOf(fieldsOf(block.input).summary));
    else for (const call of callsIn(block)) recorder.call(call);
  }
}

export const format: Format<PanelMemo> = {
  surroundings(path) {
    const id = basename(dirname(path));
    if (basename(path) === 'ui_messages.json') return { id };
    const name = basename(path, '.messages.json');
    const folder = textOf(fieldsOf(noteIn(dirname(path), `${id}.json`)).cwd);
    // Its subagents' messages lie in its folder too.
    return { id: name, folder, parent: folder && name !== id ? id : undefined };
  },
  identify(record) {
    if (isPanelRow(record)) return { folder: folderIn(record) };
    return typeof record.id === 'string' && !record.type && record.role && Array.isArray(record.content)
      ? {}
      : undefined;
  },
  read,
};
