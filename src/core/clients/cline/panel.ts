/** Cline's older extension stores the rows of its panel. A tool's result is in the next request to the model. */
import type { Recorder } from '../../transcripts/recorder';
import { failureFromMessage, type ToolCall } from '../events/event';
import { fieldsOf, type Payload, textOf, textsOf } from '../events/payload';
import { outcomeOfExit } from '../events/tools';
import { typedText } from '../records/typed-text';

const EDITS = ['editedExistingFile', 'newFileCreated', 'fileDeleted'];
const SAVED = /successfully (saved|applied)|The user made the following updates/i;

export interface PanelMemo {
  /** The calls since the last request. */
  waiting?: string[];
  isComplete?: boolean;
}

export function isPanelRow({ ts, type }: Payload): boolean {
  return typeof ts === 'number' && (type === 'say' || type === 'ask');
}

function requestIn({ say, text }: Payload): string {
  return (say === 'api_req_started' && textOf(fieldsOf(text).request)) || '';
}

export function folderIn(row: Payload): string | undefined {
  return /^# Current Working Directory \((.+)\) Files/m.exec(requestIn(row))?.[1];
}

function noteCall(call: ToolCall, { ts }: Payload, recorder: Recorder<PanelMemo>): void {
  const { waiting = [] } = recorder.memo;
  const id = `${ts} ${waiting.length}`;
  recorder.memo.waiting = [...waiting, id];
  recorder.call({ ...call, id });
}

/** Calls have no ids, so an edit finds its result by the file's name, and a command by its turn. */
function readResults(request: string, recorder: Recorder<PanelMemo>): void {
  const results = request
    .split(/^(?=\[\w+ for )/m)
    .flatMap((each) => each.split(/^(?:<environment_details>|# task_progress|# TODO LIST)/m, 1));
  const saved = results.filter((each) => SAVED.test(each.slice(0, 1000))).join();
  const outputs = results.filter((each) => !/^\[(?!execute_command)/.test(each));
  for (const id of recorder.memo.waiting?.splice(0) ?? []) {
    const [file] = recorder.openCall(id)?.files ?? [];
    const output = (!file && outputs.shift()) || '';
    const code = /^Command .*?exit code (\d+)/m.exec(output)?.[1];
    const isSaved = file && saved.includes(file.replace(/.*[\\/]/, ''));
    recorder.result(id, { outcome: isSaved ? 'succeeded' : outcomeOfExit(code && Number(code)), output });
  }
}

export function readPanelRow(row: Payload, recorder: Recorder<PanelMemo>): void {
  const kind = row.say ?? row.ask;
  const text = textOf(row.text) ?? '';
  const fields = fieldsOf(text);
  const isFirst = recorder.facts.turns.length === 0;
  if (kind === 'task' || kind === 'user_feedback' || (kind === 'text' && isFirst))
    recorder.say('prompt', typedText(text));
  else if (kind === 'text') {
    recorder.say('reply', text);
    // Only a result, a plan or a question ends a turn.
    recorder.facts.halt ??= {};
  } else if (kind === 'completion_result') {
    recorder.say('reply', text.replace(/HAS_CHANGES$/, ''));
    recorder.memo.isComplete = true;
  } else if (kind === 'plan_mode_respond' || kind === 'followup')
    recorder.say('reply', textOf(fields.response ?? fields.question));
  else if (kind === 'api_req_failed') recorder.facts.halt = { reason: failureFromMessage(text) };
  else if (kind === 'command') {
    const command = text.replace(/REQ_APP$/, '');
    noteCall({ name: 'execute_command', kind: 'shell', command, files: [] }, row, recorder);
    // A result may offer a command that shows the work.
    if (recorder.memo.isComplete) recorder.facts.halt = undefined;
  } else if (kind === 'tool' && EDITS.includes(String(fields.tool))) {
    noteCall({ name: String(fields.tool), kind: 'edit', files: textsOf([fields.path]) }, row, recorder);
  } else if (kind === 'task_progress') {
    recorder.plan(
      [...text.matchAll(/^- \[([ xX])\] (.+)/gm)].map(([, mark, text = '']) => ({ text, done: mark !== ' ' })),
    );
  } else if (kind === 'api_req_started') {
    recorder.memo.isComplete = false;
    recorder.place(folderIn(row));
    readResults(requestIn(row), recorder);
  }
}
