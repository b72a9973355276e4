/** The comment at the end of a handoff: whose it is, and which lines the machine wrote. */
import * as v from 'valibot';
import { entryLine } from '../task/format/meta';
import { parseEntry } from '../task/records';

const textLike = (pattern: RegExp) => v.pipe(v.string(), v.regex(pattern));
const commit = v.optional(textLike(/^[0-9a-f]{7,64}$/));

const schema = v.object({
  /** It becomes a file's name in the store. */
  task: textLike(/^\w{1,64}$/),
  at: v.pipe(v.string(), v.isoTimestamp()),
  commit,
  startCommit: commit,
  withPatch: v.boolean(),
  /** The first commands, as a code block has no room for ids: id, number of lines, hash. */
  commands: v.array(v.strictTuple([textLike(/^\w+$/), v.number(), v.string()])),
  /** Items that are settled, or superseded by the second id, for when the task is handed back. */
  retired: v.array(v.strictTuple([v.string(), v.nullable(v.string())])),
  /** The keys of the machine's lines, with spaces between them. */
  lines: v.string(),
});

export type HandoffStamp = v.InferOutput<typeof schema>;

export function stampComment(stamp: HandoffStamp): string {
  return `<!-- ${entryLine('leftoff-handoff', stamp)} -->`;
}

/** A damaged stamp counts as missing, so that its file is treated as hand-written. */
export function findStamp(text: string): { stamp: HandoffStamp; from: number; to: number } | undefined {
  const match = [...text.matchAll(/<!-- leftoff-handoff (\{[^<>\r\n]*\}) -->/g)].at(-1);
  const stamp = parseEntry(schema, match?.[1]);
  return match && stamp && { stamp, from: match.index, to: match.index + match[0].length };
}
