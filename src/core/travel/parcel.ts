/** What one push sends: JSON, compressed, then sealed. */
import { gunzipSync, gzipSync } from 'node:zlib';
import { t } from '@vscode/l10n';
import * as v from 'valibot';
import { attempt } from '../base/attempt';
import { LeftoffError } from '../base/errors';
import { isCommitId } from '../base/git/history';
import { isAgentName, isSessionId } from '../clients/clients';
import { isEntry, MEGABYTE } from '../snapshots/manifest';
import { asRecord, leavePoint, taskRecord } from '../task/records';
import { storedEdit } from '../trail/edits';
import { seal, unseal } from './seal';
import { counters, version, versionList } from './versions';

export const MOST_MEGABYTES = 10;
/** With room for the tasks and sessions beside files that are just within the limit. */
export const MOST_SEALED_BYTES = 2 * MOST_MEGABYTES * MEGABYTE;
const MOST_UNPACKED_BYTES = 100 * MEGABYTE;

const textThat = (test: (text: string) => boolean) => v.pipe(v.string(), v.check(test));
const path = textThat((path) => isEntry({ path }));
const commit = textThat(isCommitId);
const branch = textThat((name) => /^[^-\s]\S*$/.test(name));
const word = textThat((text) => /^\w+$/.test(text));

const file = v.object({
  path,
  /** The hash is empty for a file that is as committed again. */
  version,
  /** In base64, with the line ends that git would store. Missing if the file is deleted, or as committed. */
  data: v.optional(v.string()),
  mode: v.optional(v.picklist(['plain', 'executable', 'link'])),
});

/** Where the work on a task stands, as the sender's work tree sees it. */
const position = v.object({
  ...v.pick(taskRecord, ['pauseReason', 'suggestedGoal', 'topic', 'inherited', 'activated']).entries,
  isPaused: v.boolean(),
  branch: v.optional(v.string()),
  left: v.optional(leavePoint),
});

const task = v.object({
  id: word,
  versions: versionList,
  /** The whole file. Missing once the task is forgotten. */
  text: v.optional(v.string()),
  position: v.optional(position),
});

const parcel = v.object({
  /** It rises with each push of a clone. */
  sequence: v.number(),
  machine: v.string(),
  at: v.string(),
  /** For each other clone, the last push whose work this one holds. */
  includes: counters,
  /** A hash of the project's address. */
  origin: v.optional(v.string()),
  commits: v.object({
    branch: v.optional(branch),
    head: v.optional(commit),
    /** The branches of the other open tasks. */
    others: v.array(v.tuple([branch, commit])),
    /** The pushed commits that the work is built on. */
    bases: v.array(commit),
    /** The history's first commits, if none of it is pushed. */
    roots: v.array(commit),
    /** A git pack of the unpushed commits, in base64. */
    pack: v.optional(v.string()),
  }),
  files: v.array(file),
  /** The uncommitted files that stayed behind, and why. */
  behind: v.array(v.object({ path: v.string(), reason: v.string() })),
  tasks: v.array(task),
  activeTask: v.optional(word),
  /** Fingerprints that held at the sender's, each with a hash that leaves out the line ends. */
  prints: v.array(v.tuple([path, v.string(), v.string()])),
  story: v.object({
    /** As the journal writes them, the oldest first. */
    rounds: v.array(v.string()),
    sessions: v.array(
      v.looseObject({ agent: textThat(isAgentName), id: textThat(isSessionId), modifiedAt: v.number() }),
    ),
    /** The branch's file of test results. */
    tests: v.optional(v.string()),
    places: v.array(v.object({ path, line: v.number(), column: v.number() })),
    edits: v.array(v.object({ ...storedEdit.entries, path })),
  }),
});

export type Parcel = v.InferOutput<typeof parcel>;
export type ParcelFile = v.InferOutput<typeof file>;
export type ParcelTask = v.InferOutput<typeof task>;
export type Position = v.InferOutput<typeof position>;

export function closeParcel(key: Buffer, ref: string, content: Parcel): Buffer {
  return seal(key, ref, gzipSync(JSON.stringify(content)));
}

/** A refusal's message completes "… is refused: ". */
export function openParcel(key: Buffer, ref: string, sealed: Buffer): Parcel {
  const packed = unseal(key, ref, sealed);
  const json = attempt(() => JSON.parse(String(gunzipSync(packed, { maxOutputLength: MOST_UNPACKED_BYTES }))));
  const content = asRecord(parcel, json);
  if (content) return content;
  throw new LeftoffError('refused', t`it is malformed, or names a place outside the project`);
}
