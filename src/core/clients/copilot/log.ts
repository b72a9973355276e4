/** Copilot chat saves a conversation as a tree: whole in a `.json`, or as a snapshot and its changes in a `.jsonl`. */
import { fieldsOf, listOf, type Payload } from '../events/payload';
import { outputEnd } from '../records/format';

/** All else is dropped as it is read: the prompts as sent, attached files, and the edits themselves. */
const WANTED = new Set(
  [
    'requests customTitle timestamp message text confirmation isSystemInitiated response kind value content',
    'inlineReference name uri path toolCallId isConfirmed type toolSpecificData command commandLine original userEdited',
    'terminalCommandState exitCode terminalCommandOutput todoList title status edits oldResource newResource',
  ].flatMap((names) => names.split(' ')),
);
const MAX_DEPTH = 12;

function pruned(value: unknown, line: number, depth = 0): unknown {
  if (typeof value !== 'object' || !value) return value;
  if (depth > MAX_DEPTH) return null;
  if (Array.isArray(value)) return value.map((each) => pruned(each, line, depth + 1));
  const { kind, requestId, message, terminalCommandOutput: output } = value as Payload;
  if (kind === 'thinking') return { kind };
  const entries = Object.entries(value).filter(
    ([key]) => WANTED.has(key) && (key !== 'edits' || kind === 'workspaceEdit'),
  );
  return {
    ...Object.fromEntries(entries.map(([key, each]) => [key, pruned(each, line, depth + 1)])),
    ...(output ? { terminalCommandOutput: { text: outputEnd(String(fieldsOf(output).text ?? '')) } } : {}),
    ...(requestId || message || 'value' in value ? { line } : {}),
  };
}

function applyChange(tree: Payload, { kind, k: keys, v: value, i: keep }: Payload, line: number): void {
  const path = listOf(keys);
  const key = String(path.at(-1));
  if (!path.every((step) => typeof step === 'number' || WANTED.has(step as string))) return;
  const parent = path.slice(0, -1).reduce((node: Payload, step) => fieldsOf(node[String(step)]), tree);
  if (Array.isArray(parent) && !(Number(key) <= parent.length)) return;
  const kept = kind === 2 ? listOf(parent[key]) : [];
  if (typeof keep === 'number') kept.splice(keep);
  for (const item of kind === 2 ? listOf(value) : []) kept.push(pruned(item, line));
  parent[key] = kind === 2 ? kept : pruned(value, line);
}

export function isRequest(record: Payload): boolean {
  return 'message' in record && ('response' in record || 'variableData' in record);
}

/** A large tree comes as its requests one by one, and then the rest, with numbers in their places. */
export function updateTree(tree: Payload, record: Payload, line: number): void {
  const snapshot = fieldsOf(record.kind === 0 ? record.v : record);
  if (isRequest(record)) applyChange(tree, { kind: 2, k: ['requests'], v: [record] }, line);
  else if (record.k) applyChange(tree, record, line);
  else if (snapshot.requests) {
    const isRest = typeof listOf(snapshot.requests)[0] === 'number';
    Object.assign(tree, pruned(snapshot, line), isRest && { requests: tree.requests });
  }
}
