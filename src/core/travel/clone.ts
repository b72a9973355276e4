/**
 * What a clone remembers of its pushes and pulls. That is in the store. What the user has agreed to is in their own
 * folder, so nothing that comes with a project can name a remote or switch anything on.
 */
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import * as v from 'valibot';
import { fileError, LeftoffError } from '../base/errors';
import { contentHash } from '../base/hash';
import { storePath } from '../base/project/folders';
import type { Project } from '../base/project/project';
import { userFolder } from '../base/project/user-folder';
import { locate } from '../base/store/locate';
import { takeLock } from '../base/store/lock';
import { assertWritable, type Transaction, transact } from '../base/store/transaction';
import { readDisposableJson, replaceFile } from '../base/store/user-file';
import { CLIENTS } from '../clients/clients';
import type { Context } from '../operation';
import { asRecord } from '../task/records';
import { newCloneId } from './seal';

const taken = v.object({
  sequence: v.number(),
  commit: v.string(),
  /** Its tasks always come. Its files may have been passed over for newer ones, or wait for diverged commits. */
  work: v.picklist(['brought', 'passed', 'waiting']),
});

const history = v.object({
  version: v.literal(1),
  id: v.pipe(v.string(), v.regex(/^[\da-f]{16}$/)),
  sequence: v.number(),
  sent: v.optional(v.object({ digest: v.string(), commit: v.string() })),
  /** By the other clones' ids. */
  taken: v.record(v.string(), taken),
  /** Hashes of the rounds that have been here, so that one which was cleaned away does not come back. */
  rounds: v.array(v.string()),
});

const setUp = v.object({
  version: v.literal(1),
  /** Git's folder. A move keeps its inode, and a remount its path. A copy has neither, and is another clone. */
  folder: v.string(),
  inode: v.string(),
  remote: v.optional(v.string()),
  /** A hash of the address that the user has agreed to push to. */
  agreed: v.optional(v.string()),
  onPause: v.optional(v.boolean()),
});

export type Taken = v.InferOutput<typeof taken>;

export interface Clone {
  history: v.InferOutput<typeof history>;
  setUp: v.InferOutput<typeof setUp>;
}

export function travelPath(project: Project, name: string): string {
  return storePath(project, `travel/${name}`);
}

/** Nothing for a file that is missing or damaged. */
export function readTravelFile<T>(project: Project, name: string, schema: v.GenericSchema<unknown, T>): T | undefined {
  return asRecord(schema, readDisposableJson(locate(project, travelPath(project, name))));
}

export function writeTravelFile(transaction: Transaction, name: string, content: object): void {
  transaction.copy(travelPath(transaction.project, name), JSON.stringify({ version: 1, ...content }));
}

function setUpPath(id: string): string {
  return join(userFolder('data'), 'travel', `${id}.json`);
}

export function readClone(project: Project): Clone {
  const folder = project.git?.commonFolder ?? project.root;
  const place = { version: 1, folder, inode: String(statSync(folder, { bigint: true }).ino) } as const;
  const stored = readTravelFile(project, 'clone.json', history);
  const own = stored && asRecord(setUp, readDisposableJson(setUpPath(stored.id)));
  if (own && (own.folder === folder || own.inode === place.inode))
    return { history: stored, setUp: { ...own, ...place } };
  const { taken = {}, rounds = [] } = stored ?? {};
  return { history: { version: 1, id: newCloneId(), sequence: 0, taken, rounds }, setUp: place };
}

export async function saveClone(project: Project, { history, setUp }: Clone): Promise<void> {
  const path = setUpPath(history.id);
  try {
    replaceFile(path, JSON.stringify(setUp));
  } catch (error) {
    throw fileError('write', path, error);
  }
  await transact(project, (transaction) => writeTravelFile(transaction, 'clone.json', history));
}

/** One push or pull at a time. The store's own lock stays free meanwhile, as a remote may be slow. */
export async function withClone<T>({ project }: Context, work: (clone: Clone) => Promise<T>): Promise<T> {
  assertWritable(project);
  if (!project.git)
    throw new LeftoffError('bad-input', t`Work travels through git, and ${project.root} is no repository.`);
  const folder = join(userFolder('data'), 'travel', 'locks', contentHash(project.store));
  const release = await takeLock(folder).catch((error) => Promise.reject(fileError('write', folder, error)));
  try {
    return await work(readClone(project));
  } catch (error) {
    const { syscall, path = project.root } = error as NodeJS.ErrnoException;
    throw syscall ? fileError('write', path, error) : error;
  } finally {
    release();
  }
}

export function isAgentCalling({ actor, surface }: Context): boolean {
  const isInShellOfAgent = Object.values(CLIENTS).some(({ shellVariable = '' }) => process.env[shellVariable]);
  return Boolean(actor.isAgent || actor.session || surface === 'mcp' || (surface === 'cli' && isInShellOfAgent));
}
