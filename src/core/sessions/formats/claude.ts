/** Claude Code. Most of its records repeat the conversation or are its own bookkeeping, so only known ones are read. */
import { fieldsOf, listOf, type Payload, textOf } from '../../clients/events/payload';
import type { Recorder } from '../recorder';
import { addPullRequest, isPullRequestLink } from '../shell/pull-requests';
import { type PromptMemo, readQueuedPrompt, readQueueOperation, readUserText } from './claude-prompts';
import { readToolBlocks } from './claude-tools';
import { blockTexts, type Format } from './format';

interface Memo extends PromptMemo {
  hasOwnTitle?: boolean;
}

function readMessage(record: Payload, recorder: Recorder<Memo>): void {
  const message = fieldsOf(record.message);
  readToolBlocks(record, recorder);
  // A subagent's prompts are its parent's words.
  if (record.isSidechain) return;
  if (record.type === 'user') readUserText(record, message.content, recorder);
  else if (!record.isApiErrorMessage && message.model !== '<synthetic>') {
    const plans = listOf(message.content).map(
      (block) => fieldsOf(block).name === 'ExitPlanMode' && fieldsOf(fieldsOf(block).input).plan,
    );
    recorder.say('reply', [...blockTexts(message.content), ...plans.filter(textOf)].join('\n\n'), textOf(record.uuid));
  }
}

function read(record: Payload, recorder: Recorder<Memo>): void {
  const { facts, memo } = recorder;
  recorder.time(record.timestamp);
  if (!record.isSidechain || !facts.folder) recorder.place(textOf(record.cwd), textOf(record.gitBranch));
  memo.version = textOf(record.version) ?? memo.version;
  switch (record.type) {
    case 'user':
    case 'assistant':
      readMessage(record, recorder);
      break;
    case 'progress':
      readToolBlocks({ ...fieldsOf(fieldsOf(record.data).message), isSidechain: true }, recorder);
      break;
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
}

export const claude: Format<Memo> = {
  identify({ type, message, sessionId, cwd, isSidechain, parentUuid }) {
    const isMessage = (type === 'user' || type === 'assistant') && message !== undefined;
    if (!isMessage && parentUuid === undefined) return undefined;
    return { id: textOf(sessionId), folder: textOf(cwd), parent: isSidechain ? textOf(sessionId) : undefined };
  },
  read,
};
