/** What the machine keeps about a task, in the comment block at the end of its file. */
import * as v from 'valibot';
import { attempt } from '../base/attempt';
import { entryText, type MetaBlock } from './format/meta';
import { ITEM_KINDS } from './item';

const text = v.optional(v.string());
const time = v.pipe(
  v.string(),
  v.check((value) => !Number.isNaN(Date.parse(value))),
);
const word = v.pipe(v.string(), v.regex(/^\w+$/));
const fingerprints = v.array(v.strictTuple([v.string(), v.string()]));

const place = v.object({ path: v.string(), line: v.number(), column: v.number() });

export const leavePoint = v.object({
  at: time,
  branch: text,
  commit: text,
  /** The uncommitted files. Missing if git could not be asked. */
  files: v.optional(fingerprints),
  /** The open files with their cursors, counted from 1, the last used first. */
  places: v.array(place),
});

/** What a further work tree keeps for itself, in place of the task's own fields of these names. */
const guest = v.object({
  activated: time,
  branch: text,
  left: v.optional(leavePoint),
  inherited: v.optional(fingerprints),
  adopted: v.optional(v.array(v.string())),
});

export const taskRecord = v.looseObject({
  /** It also names the task's copy in the store. */
  id: word,
  /** The file's name, by which its backup is found when a save by hand has dropped this block. */
  file: v.string(),
  /** The id of the work tree that it was begun in, unless that is the main one. */
  worktree: text,
  /** The further work trees that it is open in, by their ids. */
  guests: v.optional(v.record(v.string(), guest)),
  status: v.picklist(['active', 'paused', 'finished']),
  started: time,
  /** When it last became the active task of its branch. */
  activated: time,
  resumed: v.optional(time),
  finished: v.optional(time),
  /** The paths of the retros that were written of it. */
  retros: v.optional(v.array(v.string())),
  pauseReason: text,
  suggestedGoal: v.optional(v.object({ text: v.string(), source: v.string() })),
  /** The ids of the suggestions that were passed over when others were accepted. */
  rejected: v.optional(v.array(v.string())),
  /** A hash of the agent's session that opened it without a goal. */
  openedBy: text,
  startCommit: text,
  /** The id of its topic in work memory. */
  topic: text,
  /** Uncommitted files that are not the task's: they changed before it began, or while another task was active. */
  inherited: v.optional(fingerprints),
  /** Files that another task changed and this one has adopted since its last leave point. */
  adopted: v.optional(v.array(v.string())),
  /** The branch that a handoff's work is on, the commit that its uncommitted files changed, and which of them its patch has. */
  handoffOrigin: v.optional(v.object({ branch: text, commit: text, patched: v.optional(v.array(v.string())) })),
  /** The handoff that the task was resumed from, and the uncommitted files that stayed with its author. */
  handoff: v.optional(v.object({ source: v.string(), absent: v.array(v.string()) })),
});

export const runResult = v.object({
  at: time,
  /** Missing where a person checked a claim by hand. */
  command: text,
  passed: v.boolean(),
  commit: text,
  /** The files that were uncommitted then. */
  files: fingerprints,
  /** The claim as it read, and its own files as they were. */
  claim: text,
  cited: v.optional(fingerprints),
});

const anchor = v.object({
  citation: v.string(),
  /** Hashes of some of the file's lines, and of some of the cited ones. */
  sample: v.string(),
  lineSample: text,
  /** The first cited line that has words: how far below the start it is, and its hash. */
  first: v.optional(v.strictTuple([v.number(), v.string()])),
  /** The names in the item's text that the file held. */
  symbols: v.optional(v.array(word)),
});

const stamp = v.looseObject({
  at: time,
  by: text,
  commit: text,
  files: v.optional(fingerprints),
  anchors: v.optional(v.array(anchor)),
  result: v.optional(runResult),
  /** When a command last changed the item. */
  changed: v.optional(time),
  /** An agent's note of where things stand, which its next one replaces. */
  isStanding: v.optional(v.boolean()),
  /** When it was last reworded or verified, which ends the dismissals of findings about it. */
  vouched: v.optional(time),
  /** It is another machine's wording of this item, or of the goal or section of this name. */
  rivalOf: text,
  /** The item is gone, and its id stays taken. */
  forgotten: v.optional(v.boolean()),
});

const overwritten = v.array(
  v.object({
    id: v.string(),
    stamp,
    item: v.looseObject({
      kind: v.picklist(ITEM_KINDS),
      text: v.string(),
      files: v.array(v.string()),
      done: v.boolean(),
    }),
  }),
);

export type TaskRecord = v.InferOutput<typeof taskRecord>;
export type Guest = v.InferOutput<typeof guest>;
export type Place = v.InferOutput<typeof place>;
export type LeavePoint = v.InferOutput<typeof leavePoint>;
export type RunResult = v.InferOutput<typeof runResult>;
export type Anchor = v.InferOutput<typeof anchor>;
export type Stamp = v.InferOutput<typeof stamp>;
export type OverwrittenItem = v.InferOutput<typeof overwritten>[number];

const SCHEMAS = { format: v.number(), task: taskRecord, left: leavePoint, overwritten };
type Entries = { [Key in keyof typeof SCHEMAS]: v.InferOutput<(typeof SCHEMAS)[Key]> };

/** A damaged record counts as missing. */
export function asRecord<T>(schema: v.GenericSchema<unknown, T>, value: unknown): T | undefined {
  const { success, output } = v.safeParse(schema, value);
  return success ? output : undefined;
}

export function parseEntry<T>(schema: v.GenericSchema<unknown, T>, json: string | undefined): T | undefined {
  return json === undefined ? undefined : attempt(() => asRecord(schema, JSON.parse(json)));
}

export function readEntry<Key extends keyof Entries>(meta: MetaBlock, key: Key): Entries[Key] | undefined {
  return parseEntry(SCHEMAS[key] as v.GenericSchema, entryText(meta, key)) as Entries[Key] | undefined;
}

export function stampKey(id: string): string {
  return `item.${id}`;
}

export function readStamp(meta: MetaBlock, id: string): Stamp | undefined {
  return parseEntry(stamp, entryText(meta, stampKey(id)));
}

export function forgottenIds({ entries }: MetaBlock): string[] {
  return [...entries].flatMap(([key, { text }]) =>
    text.includes('"forgotten":true') ? key.slice(key.indexOf('.') + 1) : [],
  );
}
