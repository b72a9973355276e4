import type { Transcript } from '../../transcripts/model';
import type { Recorder } from '../../transcripts/recorder';
import type { Row } from '../../transcripts/stream/rows';
import type { DatabaseFile } from '../client';
import { fieldsOf, listOf, type Payload, textOf, textsOf } from '../events/payload';
import type { Connection } from './sqlite/engine';

/** What a transcript's first records say about it. */
export interface Header {
  id?: string;
  folder?: string;
  /** For a subagent's transcript, the session that started it. */
  parent?: string;
  /** Stands for the folder, where a client records only its hash or slug. */
  alias?: string;
  /** Other absolute paths that it worked on. */
  clues?: string[];
}

export type StoredSession = Omit<Transcript, 'agent' | 'path'>;

/** How to read the SQLite file of a client that keeps its sessions in one. */
export interface Database {
  /** A table that tells it from every other kind. */
  table: string;
  /** It may leave out those whose folder is not wanted. */
  sessions(connection: Connection, file: DatabaseFile, isWanted: (folder: string) => boolean): Promise<StoredSession[]>;
  rows(connection: Connection, transcript: Transcript): AsyncIterable<Row>;
}

export interface Format<Memo = object> {
  /** Nothing for a record that does not show the file to be this client's. */
  identify(record: Payload): Header | undefined;
  /** What the files round a transcript say about it, where its records do not name their folder. */
  surroundings?(path: string): Header;
  /** A record may tell the folder before another tells the id. */
  tellsIdLate?: boolean;
  /** The session's id, where the first one that its records name may be another's. `name` is the file's. */
  idOf?(path: string, name: string): string | undefined;
  /** The folders that it counts as a session of, where those can be several. */
  foldersOf?(header: Header): string[];
  databases?: Database[];
  read(record: Payload, recorder: Recorder<Memo>): void;
  /** For a format whose later records change earlier ones. */
  finish?(recorder: Recorder<Memo>): void;
  /** Tell a line by its opening, so that the brief can skim a long transcript. `outline` is all but the work itself. */
  skim?: { outline: RegExp; replies: RegExp };
}

/** The absolute paths among a tool's arguments. */
export function pathsIn(input: unknown): string[] {
  return textsOf(Object.values(fieldsOf(input))).filter((text) => /^(\/|[a-z]:[\\/])[^\n]{1,500}$/i.test(text));
}

/** A list, which may come as JSON text. */
export function listIn(value: unknown): unknown[] {
  return listOf(typeof value === 'string' ? fieldsOf(`{"list":${value}}`).list : value);
}

/** The texts of a message, which is a string or a list of blocks. */
export function blockTexts(content: unknown): string[] {
  const blocks = Array.isArray(content) ? content : [content];
  return textsOf(
    blocks.map((block) => (typeof block === 'string' ? block : !fieldsOf(block).thought && fieldsOf(block).text)),
  );
}

const MAX_OUTPUT_CHARACTERS = 8000;

/** Cut at a line's start, so that no half of a secret is left. */
export function outputEnd(output: string): string {
  return output.length > MAX_OUTPUT_CHARACTERS ? output.slice(-MAX_OUTPUT_CHARACTERS).replace(/^.*/, '') : output;
}

export interface PlanMemo {
  /** The agent's to-do list, with the ids by which it changes single items. */
  tasks?: { id: string; text: string; done: boolean }[];
}

const PLANNERS = /^(TodoWrite|todowrite|todo_write|write_todos|update_plan|manage_todo_list|todo|CreatePlan)$/;
const MAX_TASKS = 200;

/** Reads the to-do list from a call of any client's planning tool. */
export function notePlan(recorder: Recorder<PlanMemo>, name: unknown, input: Payload): void {
  const list = input.todos ?? input.plan ?? input.todoList;
  if (!PLANNERS.test(textOf(name) ?? '') || !Array.isArray(list)) return;
  // With `merge`, a call names only the items that change, and only what changes in them.
  if (!input.merge) recorder.memo.tasks = [];
  changeTasks(recorder, list.map(fieldsOf));
}

export function changeTasks(recorder: Recorder<PlanMemo>, changes: Payload[]): void {
  const tasks = new Map(recorder.memo.tasks?.map((task) => [task.id, task]));
  for (const { id: given, content, step, title, subject, description, status } of changes) {
    const text = textOf(content ?? step ?? title ?? subject ?? description);
    const id = String(given ?? text);
    const done = status ? status === 'completed' || status === 'cancelled' : Boolean(tasks.get(id)?.done);
    if (status === 'deleted') tasks.delete(id);
    else tasks.set(id, { id, text: text ?? tasks.get(id)?.text ?? '', done });
  }
  recorder.memo.tasks = [...tasks.values()].slice(-MAX_TASKS);
  recorder.plan(recorder.memo.tasks.map(({ text, done }) => ({ text, done })));
}
