/** Lost work is a kept version of a file that no later snapshot carries on, and that is neither here nor in git. */

import { GitError } from '../base/git/run';
import { readStatus } from '../base/git/status';
import { oncePerProject, type Project } from '../base/project/project';
import { compareText } from '../base/text';
import { findLostFiles, type LostFile, type Moment, momentOf, presentMoment, stillLost } from './fates';
import { isMinor, type Ledger, type Loss, readLedger, writeLedger } from './ledger';
import { type Actor, isOfWorkTree, type SnapshotFile } from './manifest';
import { openSnapshot, type Snapshot } from './read';
import { listStored, type Stored, worktreeKey } from './store';

/** Of minor losses, and of those whose copy is gone, only the latest are remembered. */
const MOST_MINOR_LOSSES = 20;

export interface LostWork extends Loss {
  /** False once the size cap has taken the snapshot. */
  isKept: boolean;
}

/** Newest first. It writes nothing. */
export const readLostWork = oncePerProject(async (project): Promise<LostWork[]> => {
  const stored = project.git ? listStored(project) : [];
  if (stored.length === 0) return [];
  const history = new History(project, stored);
  await history.catchUp({ toPresent: true });
  return history.ledger.losses.map((loss) => ({ ...loss, isKept: stored.some(({ id }) => id === loss.id) })).reverse();
});

/** For writers: compares the snapshots that are new, and records what is lost. `restored` is no longer. */
export async function recordLosses(project: Project, restored?: { id: string; paths: Set<string> }): Promise<Loss[]> {
  const history = new History(project, listStored(project));
  const before = JSON.stringify(history.ledger);
  await history.catchUp({ toPresent: false });
  if (restored) history.remove(({ path }, { id }) => id === restored.id && restored.paths.has(path));
  if (JSON.stringify(history.ledger) !== before) writeLedger(project, worktreeKey(project), history.ledger);
  return history.ledger.losses;
}

class History {
  readonly ledger: Ledger;
  /** From the last one that was judged. */
  private readonly snapshots: Snapshot[] = [];

  constructor(
    private readonly project: Project,
    private readonly stored: readonly Stored[],
  ) {
    const here = worktreeKey(project);
    this.ledger = readLedger(project, here) ?? { version: 1, judged: 0, authors: [], losses: [] };
    for (const each of stored) {
      const snapshot = each.worktree === here && isOfWorkTree(each.trigger) ? openSnapshot(each) : undefined;
      // One that was taken while git could not be asked says nothing about the files.
      if (!snapshot || !(snapshot.state.stashes || snapshot.state.commit)) continue;
      this.snapshots.unshift(snapshot);
      // Leftoff 0.1.0 noted no stashes, and left gaps between its snapshots that would pass for losses.
      if (each.order <= this.ledger.judged || !snapshot.state.stashes) break;
    }
  }

  /** Where git fails, the rest waits for the next time. */
  async catchUp({ toPresent }: { toPresent: boolean }): Promise<void> {
    const { project, ledger } = this;
    if (!(await readStatus(project)).isKnown) return;
    try {
      const present = await presentMoment(project);
      ledger.losses = ledger.losses
        .map((loss) => ({ ...loss, files: stillLost(project, loss.files) }))
        .filter(({ files, stash = '' }) => files.length > 0 && !present.stashes.includes(stash));
      for (const [index, snapshot] of this.snapshots.entries()) {
        if (snapshot.order <= ledger.judged) continue;
        await this.step(this.snapshots[index - 1], momentOf(snapshot, present), snapshot);
        ledger.judged = snapshot.order;
      }
      if (toPresent) await this.step(this.snapshots.at(-1), present);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
    }
    const minor = ledger.losses.filter((loss) => isMinor(loss) || !this.stored.some(({ id }) => id === loss.id));
    const forgotten = minor.slice(0, -MOST_MINOR_LOSSES);
    ledger.losses = ledger.losses.filter((loss) => !forgotten.includes(loss));
  }

  private copyOfStash(stash: string): Snapshot | undefined {
    const copies = this.stored.filter(({ trigger }) => trigger === 'stash').map(openSnapshot);
    return copies.find((copy) => copy?.state.stash === stash);
  }

  /** `kept` is the snapshot that `next` stands for, unless that is the present. */
  private async step(previous: Snapshot | undefined, next: Moment, kept?: Snapshot): Promise<void> {
    const { project, ledger } = this;
    const by = kept?.state.by;
    const authors = new Map(ledger.authors);
    const isOwn = (path: string): boolean => changedBy(by, path) !== undefined && authors.get(path) === by?.session;
    const before = new Map(previous?.state.files.map(({ path, content }) => [path, content?.hash]));
    const losses: Loss[] = [];
    // What a restore replaces was shown first, and has its undo.
    if (previous && !by?.isRestore) {
      const isEditedOn = ({ path }: SnapshotFile): boolean => isOwn(path) && next.hashOf(path) !== undefined;
      const entries = previous.state.files.filter((entry) => !isEditedOn(entry));
      const files = mostSerious(await findLostFiles(project, previous, entries, next));
      losses.push({ id: previous.id, files, isOwn: files.every(({ path }) => isOwn(path)) });
    }
    for (const stash of previous?.state.stashes?.filter((id) => !next.stashes.includes(id)) ?? []) {
      const copy = this.copyOfStash(stash);
      if (!copy) continue;
      // A stash that was popped is gone too, and a person may have typed over its work since.
      const mayHaveTyped = (path: string): boolean => !next.isByAgent && before.get(path) !== next.hashOf(path);
      const files = mostSerious(await findLostFiles(project, copy, copy.state.files, next, mayHaveTyped));
      losses.push({ id: copy.id, stash, files });
    }
    for (const loss of losses.filter(({ files }) => files.length > 0)) this.add({ ...loss, missedIn: kept?.id });
    if (!kept) return;
    ledger.authors = kept.state.files.flatMap(({ path, content }): Ledger['authors'] => {
      const isSame = before.has(path) && before.get(path) === content?.hash;
      const author = isSame ? authors.get(path) : (!before.has(path) || isOwn(path)) && changedBy(by, path);
      return author ? [[path, author]] : [];
    });
  }

  /** A version that is lost for the second time is told once. */
  private add(loss: Loss): void {
    const versions = new Set(loss.files.map(({ path, hash }) => `${hash} ${path}`));
    this.remove(({ path, hash }) => versions.has(`${hash} ${path}`));
    loss.files.sort((a, b) => compareText(a.path, b.path));
    this.ledger.losses.push(loss);
  }

  remove(matches: (file: LostFile, loss: Loss) => boolean): void {
    this.ledger.losses = this.ledger.losses
      .map((loss) => ({ ...loss, files: loss.files.filter((file) => !matches(file, loss)) }))
      .filter(({ files }) => files.some(({ hash }) => hash));
  }
}

/** A warning names no file whose change was meant. */
function mostSerious(files: LostFile[]): LostFile[] {
  const unmeant = files.filter(({ isMeant }) => !isMeant);
  return unmeant.some(({ hash }) => hash) ? unmeant : files;
}

function changedBy(actor: Actor | undefined, path: string): string | undefined {
  return !actor?.files || actor.files.includes(path) ? actor?.session : undefined;
}
