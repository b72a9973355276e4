/** Antigravity numbers its steps. A reply's tool calls have their results in the steps after it, in their order. */
import { basename, dirname, join } from 'node:path';
import type { Recorder } from '../../transcripts/recorder';
import { failureFromMessage, type Outcome, type ToolCall } from '../events/event';
import { fieldsOf, listOf, type Payload, textOf, textsOf } from '../events/payload';
import { outcomeOfExit, readTool } from '../events/tools';
import { type Format, listIn } from '../records/format';
import { noteIn } from '../records/surroundings';
import { inTag, typedText } from '../records/typed-text';

const EDITS = /^(write_to_file|(multi_)?replace_file_content)$/;
/** It writes its plans and reports with the same tools, into the conversation's own folder. */
const OWN_FILE = /[\\/]antigravity[\w-]*[\\/]brain[\\/][^\\/]+[\\/]([^\\/]+\.md$|scratch[\\/])/;
const EXIT = /The command (?:completed successfully|(?:failed with exit code:|exited with code) (-?\d+))/;
/** A command that went to the background ends in a message, which names its step. */
const FINISHED_TASK = /Task id "[^"]*task-(\d+)" finished with result/;
const SUMMARY = /\n# Previous Session Summary:(.*?)(?:\n# Conversation Logs|$)/s;
const MAX_PROMPTS = 600;

interface Memo {
  /** The prompts that stand. */
  prompts?: { step: number; line: number }[];
}

/** The shorter transcript holds each argument as JSON text. */
function argumentOf(args: unknown, name: string): unknown {
  const value = fieldsOf(args)[name];
  return typeof value === 'string' && /^["[]/.test(value) ? (listIn(`[${value}]`)[0] ?? value) : value;
}

/** After an undo, the same numbers stand for other steps. */
function idOf(step: unknown, recorder?: Recorder): string {
  return `${recorder?.facts.rewound?.length ?? 0} ${step}`;
}

function callsIn({ tool_calls, step_index }: Payload, recorder?: Recorder): ToolCall[] {
  return listOf(tool_calls)
    .map(fieldsOf)
    .map(({ name, args }, index) => {
      const text = (key: string): string | undefined => textOf(argumentOf(args, key));
      const tool_input = { questions: argumentOf(args, 'questions') };
      const call = readTool({ tool_name: name, tool_input }, idOf(Number(step_index) + 1 + index, recorder));
      if (name === 'run_command') return { ...call, kind: 'shell', command: text('CommandLine'), folder: text('Cwd') };
      if (!EDITS.test(call.name)) return call;
      return { ...call, kind: 'edit', files: textsOf([text('TargetFile')]).filter((path) => !OWN_FILE.test(path)) };
    });
}

function outcomeOf(call: ToolCall | undefined, { source, status, exit_code }: Payload, output: string): Outcome {
  if (call?.kind !== 'shell') return source === 'MODEL' && status === 'DONE' ? 'succeeded' : 'failed';
  const exit = EXIT.exec(output);
  return outcomeOfExit(exit_code ?? (exit && Number(exit[1] ?? 0)));
}

/** An undo deletes nothing: the next prompt takes the number of the one that was undone. */
function readUser(text: string, step: number, recorder: Recorder<Memo>): void {
  const { memo, entry } = recorder;
  const { prompts = [] } = memo;
  const undone = prompts.find((each) => each.step >= step);
  if (undone) recorder.rewind(undone.line, entry.line);
  memo.prompts = [...prompts.filter((each) => each.step < step).slice(-MAX_PROMPTS), { step, line: entry.line }];
  recorder.say('prompt', typedText(inTag(text, 'USER_REQUEST') ?? text));
  const approved = /^Comments on artifact URI: \S*\/(\S+)\s+The user has approved/.exec(text)?.[1];
  if (approved) recorder.answer(approved, 'Approved');
}

function read(record: Payload, recorder: Recorder<Memo>): void {
  const { type, status, step_index, error } = record;
  const text = textOf(record.content) ?? '';
  recorder.time(record.created_at);
  if (type === 'USER_INPUT') readUser(text, Number(step_index), recorder);
  else if (type === 'PLANNER_RESPONSE') {
    recorder.say('reply', text);
    for (const call of callsIn(record, recorder)) {
      if (!recorder.facts.folder) recorder.place(call.folder);
      recorder.call(call);
    }
  } else if (type === 'CHECKPOINT') {
    recorder.facts.title ??= /^# USER Objective:\s+(.+)/m.exec(text)?.[1];
    recorder.say('compaction', SUMMARY.exec(text)?.[1]);
  } else if (type === 'ASK_QUESTION' && status === 'DONE') {
    const question = recorder.facts.halt?.question;
    const answers = [...text.matchAll(/^A\d+: (.+)/gm)].map(([, answer]) => answer).join('; ');
    if (question && answers) recorder.answer(question, answers);
    recorder.facts.halt = {};
  } else if (type === 'ERROR_MESSAGE' && !text) {
    // An error with a text goes back to the model, as its call's result.
    recorder.facts.halt = { reason: failureFromMessage(textOf(error)) };
  } else if (status !== 'RUNNING') {
    const id = idOf((type === 'SYSTEM_MESSAGE' && FINISHED_TASK.exec(text)?.[1]) || step_index, recorder);
    const output = text.replace(/^.{0,1000}?\s(Output|Stdout):\s*/s, '');
    recorder.result(id, { outcome: outcomeOf(recorder.openCall(id), record, text), output });
  }
}

/** Only the CLI notes where a conversation ran: with each prompt after the first, and as a folder's latest. */
function workspaceOf(program: string, id: string): string | undefined {
  const prompt = noteIn(program, 'history.jsonl')
    ?.split('\n')
    .find((line) => line.includes(`"conversationId":"${id}"`));
  const latest = Object.entries(fieldsOf(noteIn(program, 'cache', 'last_conversations.json')));
  return textOf(fieldsOf(prompt).workspace) ?? latest.find(([, each]) => each === id)?.[0];
}

export const format: Format<Memo> = {
  surroundings(path) {
    const conversation = join(path, '..', '..', '..');
    if (basename(dirname(conversation)) !== 'brain') return {};
    const id = basename(conversation);
    return { id, folder: workspaceOf(join(conversation, '..', '..'), id) };
  },
  foldersOf: ({ folder, clues = [] }) => (folder ? [folder] : clues),
  identify(record) {
    if (typeof record.step_index !== 'number' || !record.source) return undefined;
    return { clues: callsIn(record).flatMap(({ folder, files }) => textsOf([folder, ...files.map(dirname)])) };
  },
  read,
};
