/** OpenCode keeps all sessions in one SQLite database, as messages and their parts. */
import type { Transcript } from '../../transcripts/model';
import type { Recorder } from '../../transcripts/recorder';
import type { Row } from '../../transcripts/stream/rows';
import { CANCELLED, failureFromMessage } from '../events/event';
import { fieldsOf, listOf, type Payload, textOf } from '../events/payload';
import { readTool, textIn } from '../events/tools';
import { resultOf } from '../modules/dialect';
import { type Format, notePlan, type PlanMemo, type StoredSession } from '../records/format';
import type { Connection } from '../records/sqlite/engine';
import { typedText } from '../records/typed-text';

interface Memo extends PlanMemo {
  /** The first message that the user has undone. It and the later ones stay until the next prompt. */
  undoneFrom?: string;
}

/** Both subqueries are answered from an index. */
const SESSIONS = `SELECT id, directory, time_updated AS updated,
  (SELECT count(*) FROM part WHERE session_id = session.id) AS parts,
  (SELECT max(time_created) FROM message WHERE session_id = session.id) AS latest
  FROM session WHERE parent_id IS NULL`;

/** A subagent has a session of its own. Only ids are sorted, as sorting takes memory. */
const MESSAGES = `SELECT id FROM message WHERE session_id IN (SELECT id FROM session WHERE id = ?1 OR parent_id = ?1)
  ORDER BY time_created, id`;

/** A prompt's message holds the diffs of its whole turn. */
const PARTS = `SELECT message.id, message.session_id != ? AS isSubagent, json_remove(message.data, '$.summary.diffs') AS message,
  part.data AS part, coalesce(part.time_created, message.time_created) AS at
  FROM message LEFT JOIN part ON part.message_id = message.id WHERE message.id = ? ORDER BY part.id`;

const SKILL_FOLDER = /\nBase directory for this skill: .*[\\/](.+)\nRelative paths in this skill .*/;

async function sessions(connection: Connection): Promise<StoredSession[]> {
  return (await connection.all(SESSIONS))
    .filter(({ parts }) => parts)
    .map(({ id, directory, updated, parts, latest }) => ({
      id: String(id),
      folder: textOf(directory),
      version: `${updated}-${parts}-${latest}`,
      modifiedAt: Math.max(Number(updated), Number(latest)),
    }));
}

/** A part's number stands in for its line. */
async function* rows(connection: Connection, { id }: Transcript): AsyncGenerator<Row> {
  let line = 0;
  const [session] = await connection.all('SELECT * FROM session WHERE id = ?', id);
  yield { record: { session }, line: 1 };
  for (const message of await connection.all(MESSAGES, id)) {
    for await (const record of connection.rows(PARTS, id, String(message.id))) yield { record, line: ++line };
  }
}

function readCall({ tool: name, callID, state }: Payload, recorder: Recorder<Memo>): void {
  const { status, input, output, error, metadata } = fieldsOf(state);
  const tool = readTool({ tool_name: name, tool_input: input }, textOf(callID));
  recorder.call(tool);
  if (status !== 'completed' && status !== 'error') return;
  const { exit, answers } = fieldsOf(metadata);
  const response = { output: output ?? error, exit_code: exit, is_error: status === 'error' };
  recorder.result(tool.id, resultOf(tool, { tool_response: response }));
  if (status === 'completed') notePlan(recorder, name, fieldsOf(input));
  for (const [index, { question }] of listOf(fieldsOf(input).questions).map(fieldsOf).entries()) {
    const answer = textIn(listOf(answers)[index]);
    if (answer) recorder.answer(question, answer);
  }
}

/** A skill's text comes first, then its folder, then what the user typed, unless the text has a place for that. */
function withoutSkill(text: string): string {
  const [skill, name, typed] = text.split(SKILL_FOLDER);
  return name ? `/${name} ${typed?.trim() || skill}` : text;
}

function readPart({ role, summary, error, finish }: Payload, part: Payload, recorder: Recorder<Memo>): void {
  const text = part.type === 'text' && !part.synthetic && !part.ignored ? textOf(part.text) : undefined;
  if (part.type === 'tool') readCall(part, recorder);
  if (role === 'user') recorder.say('prompt', text && typedText(withoutSkill(text)));
  else recorder.say(summary === true ? 'compaction' : 'reply', text);
  if (role === 'user' || summary === true) return;
  const { name, data } = fieldsOf(error);
  const { statusCode, message } = fieldsOf(data);
  if (error) {
    recorder.facts.halt = {
      reason: name === 'MessageAbortedError' ? CANCELLED : failureFromMessage(`${statusCode} ${message}`),
    };
  } else if (finish !== 'stop') recorder.facts.halt ??= {};
  else recorder.facts.halt = undefined;
}

function read({ session, id, isSubagent, message, part, at }: Payload, recorder: Recorder<Memo>): void {
  const { facts, memo } = recorder;
  if (session) {
    const { directory, title, revert } = fieldsOf(session);
    recorder.place(textOf(directory));
    // It has such a title until a model has made one.
    facts.title = textOf(title)?.startsWith('New session - ') ? undefined : textOf(title);
    memo.undoneFrom = textOf(fieldsOf(revert).messageID);
    return;
  }
  recorder.time(at);
  if (id === memo.undoneFrom && !facts.rewound) recorder.rewind(recorder.entry.line, Number.MAX_SAFE_INTEGER);
  if (!isSubagent) readPart(fieldsOf(message), fieldsOf(part), recorder);
  else if (fieldsOf(part).type === 'tool') recorder.asSubagent(() => readCall(fieldsOf(part), recorder));
}

export const format: Format<Memo> = {
  identify: () => undefined,
  databases: [{ table: 'part', sessions, rows }],
  read,
  finish({ facts }) {
    if (facts.rewound) facts.halt = undefined;
  },
};
