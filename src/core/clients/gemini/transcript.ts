/** Gemini CLI: one JSON document in older versions, and later a log in which a message is written again as it changes. */
import { basename, dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Recorder } from '../../transcripts/recorder';
import { CANCELLED } from '../events/event';
import { fieldsOf, listOf, type Payload, textOf } from '../events/payload';
import { readTool, textIn } from '../events/tools';
import { blockTexts, type Format, notePlan, pathsIn } from '../records/format';
import { holderOf, noteIn } from '../records/surroundings';
import { inTag, typedText } from '../records/typed-text';
import { resultOf } from './hooks';

interface Memo {
  isSubagent?: boolean;
  /** Checksums of the last prompt, as it was shown and as it was sent. */
  last?: [shown: number, sent: number];
  /** The messages that outlive a compression are written again with it, under new ids. */
  compressedAt?: number;
}

const CLIENTS_OWN =
  /^(System: |\[System: |This is the Gemini CLI\. We are setting up|I ran the following shell command:|Please continue\.$|Here is (a summary of changes in )?the user's editor context|User has manually exited Plan Mode\.|\[Continuing from previous AI|### \[System Note:)/;
const NO_REPLY = /^\[The previous response was interrupted/;
/** The model writes the summary, and may put its notes before it or a code fence round it. */
const SUMMARY = /^<(state_snapshot|scratchpad)>|<\/state_snapshot>\s*(```)?$/;
const STEERING = 'User steering update:\n';
const SLASH_COMMAND = /^\/[\w:-]+$|^\/(chat|compress|resume|model|memory|mcp|rewind|restore|stats|directory) /;
const COPYING_MS = 100;

function wordsIn(content: unknown): string {
  return typedText(
    blockTexts(content)
      .join('\n')
      .split(/--- Content from referenced (?:files|context) ---/, 1)[0] ?? '',
  );
}

function readUser({ id, content, displayContent }: Payload, recorder: Recorder<Memo>): void {
  const { memo } = recorder;
  const sent = wordsIn(content);
  // What the user types during a turn comes in a wrapper, alone or with the tools' results.
  if (sent.startsWith(STEERING) && !memo.isSubagent) {
    recorder.say('prompt', inTag(sent, 'user_input'), textOf(id));
    return;
  }
  const shown = wordsIn(displayContent) || sent;
  // When a hook sends the agent back, its reason is recorded under the words of the prompt before.
  const isEcho = memo.last?.[0] === crc32(shown) && memo.last[1] !== crc32(sent) && !sent.startsWith(shown);
  const isResult = listOf(content).some((part) => fieldsOf(part).functionResponse);
  if (!shown || isEcho || isResult || memo.isSubagent || CLIENTS_OWN.test(sent)) return;
  memo.last = [crc32(shown), crc32(sent)];
  recorder.say(SLASH_COMMAND.test(shown) ? 'command' : 'prompt', shown, textOf(id));
}

function readCall({ id, name, args, status, result }: Payload, recorder: Recorder): void {
  recorder.facts.halt = { reason: status === 'cancelled' ? CANCELLED : undefined };
  if (status !== 'success' && status !== 'error') return;
  const response = fieldsOf(fieldsOf(fieldsOf([result].flat()[0]).functionResponse).response);
  const error = status === 'error' || response.error;
  const payload = { tool_name: name, tool_input: args, tool_response: { llmContent: textIn(response), error } };
  const tool = readTool(payload, textOf(id));
  const { outcome, output } = resultOf(tool, payload);
  recorder.ran(tool, { outcome, output: output.replace(/^Output: /m, '') });
  if (!error) notePlan(recorder, name, fieldsOf(args));
  if (tool.kind !== 'question') return;
  const answers = fieldsOf(fieldsOf(output).answers);
  for (const [index, { question }] of listOf(fieldsOf(args).questions).map(fieldsOf).entries()) {
    if (textOf(answers[index])) recorder.answer(question, answers[index], tool.id);
  }
}

function readMessage(message: Payload, recorder: Recorder<Memo>): void {
  const { id, type, content, toolCalls, timestamp } = message;
  const time = Date.parse(textOf(timestamp) ?? '');
  if (Math.abs(time - Number(recorder.memo.compressedAt)) < COPYING_MS) return;
  recorder.time(timestamp);
  const text = blockTexts(content).join('');
  if (type === 'user' && SUMMARY.test(wordsIn(content))) {
    recorder.memo.compressedAt = time;
    recorder.say('compaction', inTag(text, 'state_snapshot'), textOf(id));
  } else if (type === 'user') readUser(message, recorder);
  if (type !== 'gemini') return;
  if (!NO_REPLY.test(text)) recorder.say('reply', text, textOf(id));
  for (const call of listOf(toolCalls)) readCall(fieldsOf(call), recorder);
}

export const format: Format<Memo> = {
  surroundings(path) {
    const holder = holderOf(path, 'chats');
    const inner = basename(dirname(path));
    return holder ? { folder: noteIn(holder, '.project_root'), parent: inner === 'chats' ? undefined : inner } : {};
  },
  tellsIdLate: true,
  identify({ sessionId, projectHash, type, id, content, toolCalls }) {
    if (projectHash) return { id: textOf(sessionId), alias: textOf(projectHash) };
    const isMessage = type === 'gemini' || (type === 'user' && id !== undefined && content !== undefined);
    return isMessage ? { clues: listOf(toolCalls).flatMap((call) => pathsIn(fieldsOf(call).args)) } : undefined;
  },
  read(record, recorder) {
    const header = record.projectHash ? record : fieldsOf(record.$set);
    if (header.kind === 'subagent') recorder.memo.isSubagent = true;
    recorder.facts.title = textOf(header.summary) ?? recorder.facts.title;
    for (const message of [record, ...listOf(header.messages ?? record.messages)])
      readMessage(fieldsOf(message), recorder);
  },
};
