/** Claude Code. Most of its records repeat the conversation or are its own bookkeeping, so only known ones are read. */
import { basename, dirname } from 'node:path';
import type { Recorder } from '../../transcripts/recorder';
import { CANCELLED, failureReason } from '../events/event';
import { fieldsOf, listOf, type Payload, textOf } from '../events/payload';
import { lastRow, readTail } from '../events/transcript';
import { slugOf } from '../records/aliases';
import { blockTexts, type Format } from '../records/format';
import { addPullRequest, isPullRequestLink } from '../records/pull-requests';
import { followTree, type RewindMemo } from '../records/rewinds';
import { type PromptMemo, readQueuedPrompt, readQueueOperation, readUserText } from './prompts';
import { readToolBlocks } from './tools';

interface Memo extends PromptMemo, RewindMemo {
  hasOwnTitle?: boolean;
}

const POSTSCRIPT_CHARACTERS = 300;

/** A subagent's prompts are its parent's words. */
function readSubagentWork(record: Payload, recorder: Recorder<Memo>): void {
  recorder.asSubagent(() => readToolBlocks({ ...record, isSidechain: true }, recorder));
}

function readReply(record: Payload, recorder: Recorder<Memo>): void {
  const { content, model, stop_reason: stop } = fieldsOf(record.message);
  if (record.isApiErrorMessage) recorder.facts.halt = { reason: failureReason(textOf(record.error)) };
  if (record.isApiErrorMessage || model === '<synthetic>') return;
  const plans = listOf(content).map(
    (block) => fieldsOf(block).name === 'ExitPlanMode' && fieldsOf(fieldsOf(block).input).plan,
  );
  const { turns, halt } = recorder.facts;
  const before = turns.at(-1);
  recorder.say('reply', [...blockTexts(content), ...plans.filter(textOf)].join('\n\n'), textOf(record.uuid));
  const said = turns.at(-1);
  if (!halt && before?.role === 'reply' && said && said !== before && said.text.length < POSTSCRIPT_CHARACTERS)
    said.isPostscript = true;
  if (stop === 'tool_use') recorder.facts.halt ??= {};
  if (stop === 'end_turn' && blockTexts(content).length > 0) recorder.facts.halt = undefined;
}

function readMessage(record: Payload, recorder: Recorder<Memo>): void {
  if (record.type === 'assistant') readReply(record, recorder);
  readToolBlocks(record, recorder);
  if (record.type === 'assistant') return;
  const { content } = fieldsOf(record.message);
  readUserText(record, content, recorder);
  if (blockTexts(content)[0]?.startsWith('[Request interrupted')) recorder.facts.halt = { reason: CANCELLED };
}

function read(record: Payload, recorder: Recorder<Memo>): void {
  const { facts, memo } = recorder;
  recorder.time(record.timestamp);
  if (!record.isSidechain || !facts.folder) recorder.place(textOf(record.cwd), textOf(record.gitBranch));
  memo.version = textOf(record.version) ?? memo.version;
  if (record.entrypoint) facts.isScripted = textOf(record.entrypoint)?.startsWith('sdk-');
  switch (record.type) {
    case 'user':
    case 'assistant':
      if (record.isSidechain) readSubagentWork(record, recorder);
      else readMessage(record, recorder);
      break;
    case 'progress': {
      const { type, message } = fieldsOf(record.data);
      // A call is under way, though its progress may have pushed it out of the part that is read.
      // Some versions write it only after the turn, with the time that it had.
      if (type !== 'hook_progress' && recorder.entry.at === facts.endedAt) facts.halt ??= {};
      readSubagentWork(fieldsOf(message), recorder);
      break;
    }
    case 'attachment':
      readQueuedPrompt(record, recorder);
      break;
    case 'queue-operation':
      readQueueOperation(record, recorder);
      break;
    case 'system':
      if (record.subtype !== 'away_summary') break;
      recorder.say('away', textOf(record.content)?.replace('(disable recaps in /config)', ''), textOf(record.uuid));
      break;
    case 'pr-link': {
      const url = textOf(record.prUrl) ?? '';
      if (isPullRequestLink(url)) addPullRequest(facts.pullRequests, { ...recorder.entry, url, branch: facts.branch });
      break;
    }
    case 'custom-title':
      facts.title = textOf(record.customTitle);
      memo.hasOwnTitle = facts.title !== undefined;
      break;
    case 'ai-title':
      if (!memo.hasOwnTitle) facts.title = textOf(record.aiTitle);
  }
  if (!record.isSidechain && record.type !== 'progress') followTree(record, recorder);
}

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

export const format: Format<Memo> = {
  // Only for records that name no folder.
  surroundings: (path) => ({ alias: slugOf(basename(dirname(path))) }),
  // A session that continues another starts with records under the other's id.
  idOf: (path, name) => (UUID.test(name) ? name : textOf(lastRow(readTail(path), '"sessionId":', /\}\s*$/).sessionId)),
  identify({ type, message, systemPayload, sessionId, cwd, isSidechain, parentUuid }) {
    // Qwen Code has the same outer fields.
    if (systemPayload || fieldsOf(message).parts) return undefined;
    const isMessage = (type === 'user' || type === 'assistant') && message !== undefined;
    if (!isMessage && parentUuid === undefined) return undefined;
    return { id: textOf(sessionId), folder: textOf(cwd), parent: isSidechain ? textOf(sessionId) : undefined };
  },
  read,
  skim: {
    outline:
      /"role":"user","content":(?:"|\[\{"type":"(?:text|image)")|"type":"(?:queued_command|queue-operation|\w+-title|pr-link)"/,
    replies: /"content":\[\{"type":"text"/,
  },
};
