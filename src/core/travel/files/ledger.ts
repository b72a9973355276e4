/** The versions of a work tree's uncommitted files, with copies of the last few that have travelled, to merge from. */
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { attempt } from '../../base/attempt';
import { contentHash } from '../../base/hash';
import type { Project } from '../../base/project/project';
import { namesIn } from '../../base/store/glance';
import { transact } from '../../base/store/transaction';
import { replaceFile } from '../../base/store/user-file';
import { type Clone, readTravelFile, writeTravelFile } from '../clone';
import { type Counters, counters, covers, Versions, versionList } from '../versions';

const MOST_COPIES_OF_A_FILE = 4;
/** Of the files that are as committed again, only the latest are remembered. */
const MOST_CLEAN = 2000;
const MOST_CLEAN_WITH_COPIES = 100;

/** `on` is git's id of the committed file that it was a change to. */
const copy = v.object({ path: v.string(), hash: v.string(), seen: counters, on: v.optional(v.string()) });
const stored = v.object({ version: v.literal(1), versions: versionList, copies: v.array(copy) });

export class FileLedger extends Versions {
  private readonly copies: v.InferOutput<typeof copy>[];
  private readonly unwritten = new Map<string, Buffer>();

  constructor(
    private readonly project: Project,
    { history }: Clone,
  ) {
    const { versions, copies = [] } = readTravelFile(project, `files/${project.worktree}.json`, stored) ?? {};
    super(contentHash(history.id + project.worktree).slice(0, 12), versions);
    this.copies = copies;
  }

  private get folder(): string {
    return join(this.project.store, 'travel', 'files', this.project.worktree);
  }

  keepCopy(path: string, seen: Counters, data: Buffer, on: string | undefined): void {
    const hash = contentHash(data);
    this.unwritten.set(hash, data);
    const last = this.copies.findLast((each) => each.path === path);
    if (last?.hash !== hash || last.on !== on) this.copies.push({ path, hash, seen, on });
  }

  /** The last uncommitted version that both sides had, unless the committed file has changed since. */
  commonVersion(path: string, theirs: Counters, on: string | undefined): Buffer | undefined {
    const common = this.copies.findLast((each) => each.path === path && covers(theirs, each.seen));
    const data = common && common.on === on ? attempt(() => readFileSync(join(this.folder, common.hash))) : undefined;
    return data && contentHash(data) === common?.hash ? data : undefined;
  }

  async save(): Promise<void> {
    const clean = [...this.all].flatMap(([path, { hash }]) => (hash ? [] : path));
    for (const path of clean.slice(0, -MOST_CLEAN)) this.all.delete(path);
    const room = new Map(clean.slice(0, -MOST_CLEAN_WITH_COPIES).map((path) => [path, 0]));
    const hasRoom = ({ path }: { path: string }): boolean => {
      const left = room.get(path) ?? MOST_COPIES_OF_A_FILE;
      room.set(path, left - 1);
      return left > 0;
    };
    const copies = this.copies.toReversed().filter(hasRoom).reverse();
    for (const [hash, data] of this.unwritten)
      if (!existsSync(join(this.folder, hash))) replaceFile(join(this.folder, hash), data);
    await transact(this.project, (transaction) =>
      writeTravelFile(transaction, `files/${this.project.worktree}.json`, { versions: [...this.all], copies }),
    );
    const needed = new Set(copies.map(({ hash }) => hash));
    for (const name of namesIn(this.folder)) if (!needed.has(name)) rmSync(join(this.folder, name), { force: true });
  }
}
