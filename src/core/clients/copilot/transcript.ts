import { dirname, posix } from 'node:path';
import { parseJsonc } from '../../base/jsonc';
import type { Recorder } from '../../transcripts/recorder';
import type { ToolCall } from '../events/event';
import { fieldsOf, listOf, type Payload, textOf, textsOf } from '../events/payload';
import { outcomeOfExit, readTool } from '../events/tools';
import { type Format, notePlan, pathsIn } from '../records/format';
import { recordedPath, resolveRecorded } from '../records/paths';
import { holderOf, noteIn } from '../records/surroundings';
import { typedText } from '../records/typed-text';
import { breakIn, exitCodeIn } from './hooks';
import { isRequest, updateTree } from './log';

interface Memo {
  tree?: Payload;
}

/** The kinds of confirmation with which a call did not run. */
const NOT_RUN: unknown[] = [false, 0, 5];

function promptIn(message: unknown): string {
  const text = typedText(textOf(message) ?? '');
  return /^\[Terminal \S+ notification: /.test(text) ? '' : text;
}

function editedIn({ kind, uri, edits }: Payload): string[] {
  const moved =
    kind === 'workspaceEdit'
      ? listOf(edits)
          .map(fieldsOf)
          .flatMap((edit) => [edit.oldResource, edit.newResource])
      : [];
  const uris = kind === 'textEditGroup' || kind === 'notebookEditGroup' ? [uri] : moved;
  // An editor that was never saved has a name, but no path.
  return pathsIn(textsOf(uris.map((each) => fieldsOf(each).path ?? each)).map(recordedPath));
}

function readCall({ toolCallId, isConfirmed, toolSpecificData }: Payload, recorder: Recorder): void {
  if (NOT_RUN.includes(fieldsOf(isConfirmed).type ?? isConfirmed)) return;
  const data = fieldsOf(toolSpecificData);
  const { userEdited, original = data.command } = fieldsOf(data.commandLine);
  notePlan(recorder, 'manage_todo_list', data);
  recorder.ran(
    readTool({ tool_name: 'terminal', tool_input: { command: userEdited ?? original } }, textOf(toolCallId)),
    {
      outcome: outcomeOfExit(fieldsOf(data.terminalCommandState).exitCode),
      output: textOf(fieldsOf(data.terminalCommandOutput).text) ?? '',
    },
  );
}

/** A reply comes in pieces, with each file or symbol that it names as a piece of its own. */
function wordsIn({ kind, value, content, name, inlineReference }: Payload): string {
  if (kind === undefined || kind === 'markdownContent') return textOf(value ?? fieldsOf(content).value) ?? '';
  if (kind !== 'inlineReference') return kind === 'toolInvocationSerialized' ? '\n\n' : '';
  const target = fieldsOf(inlineReference);
  return textOf(name ?? target.name) ?? posix.basename(textOf(target.path ?? fieldsOf(target.uri).path) ?? '');
}

function readRequest(request: Payload, recorder: Recorder): void {
  recorder.entry = { line: Number(request.line ?? 1) };
  recorder.time(request.timestamp);
  // A click on a button such as "Continue" is saved as a request.
  if (!request.confirmation && !request.isSystemInitiated) {
    recorder.say('prompt', promptIn(fieldsOf(request.message).text ?? request.message));
  }
  const parts = listOf(request.response).map(fieldsOf);
  recorder.entry = { ...recorder.entry, line: Number(parts.find(({ line }) => line)?.line ?? recorder.entry.line) };
  for (const part of parts) {
    recorder.changed(editedIn(part));
    if (part.kind === 'toolInvocationSerialized') readCall(part, recorder);
  }
  // An edit leaves an empty code block behind.
  recorder.say(
    'reply',
    parts
      .map(wordsIn)
      .join('')
      .replace(/\n`{3,4}\w*\n+`{3,4}\n/g, '\n')
      .replace(/\n{3,}/g, '\n\n'),
  );
}

function toolIn({ toolCallId, toolName, arguments: input }: Payload): ToolCall {
  return readTool({ tool_name: toolName, tool_input: input }, textOf(toolCallId));
}

function readResult({ toolCallId, success, result, shellExecution }: Payload, recorder: Recorder): void {
  const id = textOf(toolCallId);
  // What a hook has added is only in the other field.
  const output = textOf(fieldsOf(result).detailedContent ?? fieldsOf(result).content) ?? '';
  const hasEdited = success === true && recorder.openCall(id)?.kind === 'edit';
  const outcome = hasEdited ? 'succeeded' : outcomeOfExit(fieldsOf(shellExecution).exitCode ?? exitCodeIn(output));
  recorder.result(id, { outcome, output });
}

function readWork({ type, data }: Payload, recorder: Recorder): void {
  if (type === 'tool.execution_start') recorder.call(toolIn(fieldsOf(data)));
  if (type === 'tool.execution_complete') readResult(fieldsOf(data), recorder);
}

/** The CLI's log. VS Code writes a plainer one for hooks, which on a remote machine is the only one. */
function readEvent(event: Payload, recorder: Recorder): void {
  const { type, timestamp, agentId } = event;
  const data = fieldsOf(event.data);
  const { facts } = recorder;
  recorder.time(timestamp);
  if (agentId || data.parentToolCallId) {
    recorder.asSubagent(() => readWork(event, recorder));
    return;
  }
  readWork(event, recorder);
  const reason = breakIn(event);
  if (reason) facts.halt = { ...facts.halt, reason };
  const { cwd, branch } = type === 'session.context_changed' ? data : fieldsOf(data.context);
  recorder.place(textOf(cwd), textOf(branch));
  if (type === 'user.message' && (data.source ?? 'user') === 'user') recorder.say('prompt', promptIn(data.content));
  if (type === 'assistant.message') recorder.say('reply', textOf(data.content));
  if (type === 'session.compaction_complete') recorder.say('compaction', textOf(data.summaryContent));
  if (type === 'session.title_changed') facts.title = textOf(data.title);
}

/** A workspace can have several folders. */
function workspaceFolders(storage: string): string[] {
  const { folder, workspace } = fieldsOf(noteIn(storage, 'workspace.json'));
  const file = textOf(workspace) && recordedPath(String(workspace));
  if (!file) return textsOf([folder]).map(recordedPath);
  const entries = listOf(fieldsOf(parseJsonc(noteIn(file) ?? '').value).folders).map(fieldsOf);
  return textsOf(entries.map(({ path, uri }) => path ?? uri)).map((path) => resolveRecorded(dirname(file), path));
}

export const format: Format<Memo> = {
  surroundings(path) {
    const storage = holderOf(path, 'chatSessions');
    const [folder, ...clues] = storage ? workspaceFolders(storage) : [];
    return { folder, clues };
  },
  // A workspace's further folders count too; where none is known, so do the folders of the files that it edited.
  foldersOf: ({ folder, clues = [] }) => (folder ? [folder, ...clues] : clues.map(dirname)),
  identify(record) {
    const { sessionId, context, requests } = fieldsOf(record.v ?? record.data ?? record);
    if (record.type === 'session.start') return { id: textOf(sessionId), folder: textOf(fieldsOf(context).cwd) };
    // The editor's log names no folder.
    if (record.type === 'tool.execution_start') return { clues: pathsIn(toolIn(fieldsOf(record.data)).files) };
    const parts = [
      ...listOf(record.response),
      ...listOf(record.v),
      ...listOf(requests).flatMap((each) => listOf(fieldsOf(each).response)),
    ];
    const isOwn = isRequest(record) || Array.isArray(requests) || Array.isArray(record.k);
    return isOwn
      ? { id: requests ? textOf(sessionId) : undefined, clues: parts.map(fieldsOf).flatMap(editedIn) }
      : undefined;
  },
  read(record, recorder) {
    if (record.type && record.data) readEvent(record, recorder);
    else if (Object.keys(record).length > 0) {
      recorder.memo.tree ??= {};
      updateTree(recorder.memo.tree, record, recorder.entry.line);
    }
  },
  finish(recorder) {
    const { tree } = recorder.memo;
    if (!tree) return;
    recorder.startOver();
    recorder.facts.title = textOf(tree.customTitle);
    for (const request of listOf(tree.requests)) readRequest(fieldsOf(request), recorder);
  },
};
