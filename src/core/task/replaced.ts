/** Keeps the words that commands take out of an open task, so that `undo` can bring them back. */
import { attempt } from '../base/attempt';
import { storePath } from '../base/project/folders';
import type { Project } from '../base/project/project';
import type { Transaction } from '../base/store/transaction';
import type { TaskDraft } from './draft';
import type { ItemContent } from './item';
import type { OverwrittenItem, Stamp } from './records';

const VERSION = 1;
const MOST_KEPT = 50;
const MOST_BYTES = 4 * 1024 * 1024;

/** What one command took. */
export interface Replaced {
  goal?: string;
  doneWhen?: string;
  /** Each as it was, with the fields that were changed. */
  items?: { id: string; item: ItemContent; keys: (keyof ItemContent)[]; stamp?: Stamp }[];
  overwritten?: OverwrittenItem[];
  /** The file's lines above its comment block, for a change that is about lines. */
  lines?: { before: string[]; after: string[] };
  /** `undo` took it, so `undo --redo` brings it back. */
  byUndo?: boolean;
}

function replacedPath(project: Project, task: string): string {
  return storePath(project, `tasks/replaced/${task}.json`);
}

/** Oldest first. */
export function readReplaced(transaction: Transaction, task: string): Replaced[] {
  const text = transaction.read(replacedPath(transaction.project, task));
  const stored = attempt(() => JSON.parse(text ?? ''));
  return stored?.version === VERSION && Array.isArray(stored.changes) ? stored.changes : [];
}

export function writeReplaced(transaction: Transaction, task: string, all: readonly Replaced[]): void {
  const path = replacedPath(transaction.project, task);
  const changes = all.slice(-MOST_KEPT);
  const text = (): string => JSON.stringify({ version: VERSION, changes });
  while (Buffer.byteLength(text()) > MOST_BYTES) changes.shift();
  if (changes.length > 0) transaction.copy(path, text());
  else transaction.remove(path);
}

export function keepReplaced(transaction: Transaction, { splicer, record }: TaskDraft): void {
  const { byUndo, ...taken } = splicer.replaced;
  if (splicer.erases || record.status === 'finished') writeReplaced(transaction, record.id, []);
  else if (Object.values(taken).some(Boolean))
    writeReplaced(transaction, record.id, [...readReplaced(transaction, record.id), splicer.replaced]);
}
