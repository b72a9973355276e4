/** Cline's older extension stores the rows of its panel. A tool's result is in the next request to the model. */
import type { Recorder } from '../../transcripts/recorder';
import { failureFromMessage } from '../events/event';
import { fieldsOf, type Payload, textOf, textsOf } from '../events/payload';
import { outcomeOfExit } from '../events/tools';
import { typedText } from '../records/typed-text';

const EDITS = ['editedExistingFile', 'newFileCreated', 'fileDeleted'];
/** It runs one tool at a time, and gives it no id. */
const CALL = undefined;

export function isPanelRow({ ts, type }: Payload): boolean {
  return typeof ts === 'number' && (type === 'say' || type === 'ask');
}

function requestIn({ say, text }: Payload): string {
  return (say === 'api_req_started' && textOf(fieldsOf(text).request)) || '';
}

export function folderIn(row: Payload): string | undefined {
  return /^# Current Working Directory \((.+)\) Files/m.exec(requestIn(row))?.[1];
}

function readResult(request: string, recorder: Recorder): void {
  const [output = ''] = request.split(/^(?:<environment_details>|# task_progress|# TODO LIST)/m, 1);
  const code = /^Command .*?exit code (\d+)/m.exec(output)?.[1];
  const isSaved = /successfully (saved|applied)|The user made the following updates/i.test(output.slice(0, 1000));
  const isEdit = recorder.openCall(CALL)?.kind === 'edit';
  recorder.result(CALL, { outcome: isEdit && isSaved ? 'succeeded' : outcomeOfExit(code && Number(code)), output });
}

export function readPanelRow(row: Payload, recorder: Recorder): void {
  const kind = row.say ?? row.ask;
  const text = textOf(row.text) ?? '';
  const fields = fieldsOf(text);
  const isFirst = recorder.facts.turns.length === 0;
  if (kind === 'task' || kind === 'user_feedback' || (kind === 'text' && isFirst))
    recorder.say('prompt', typedText(text));
  else if (kind === 'text' || kind === 'completion_result') recorder.say('reply', text);
  else if (kind === 'plan_mode_respond' || kind === 'followup')
    recorder.say('reply', textOf(fields.response ?? fields.question));
  else if (kind === 'api_req_failed') recorder.facts.halt = { reason: failureFromMessage(text) };
  else if (kind === 'command') {
    recorder.call({ name: 'execute_command', kind: 'shell', command: text.replace(/REQ_APP$/, ''), files: [] });
  } else if (kind === 'tool' && EDITS.includes(String(fields.tool))) {
    recorder.call({ name: String(fields.tool), kind: 'edit', files: textsOf([fields.path]) });
  } else if (kind === 'task_progress') {
    recorder.plan(
      [...text.matchAll(/^- \[([ xX])\] (.+)/gm)].map(([, mark, text = '']) => ({ text, done: mark !== ' ' })),
    );
  } else if (kind === 'api_req_started') {
    recorder.place(folderIn(row));
    readResult(requestIn(row), recorder);
  }
}
