import { t } from '@vscode/l10n';
import { messageOf } from '../base/errors';
import { GitError } from '../base/git/run';
import type { Project } from '../base/project/project';
import { listSome } from '../base/text';
import type { Context } from '../operation';
import { capture, captureStash } from './capture';
import type { Loss } from './ledger';
import { recordLosses } from './lost';
import { entriesOf, isExplicit, isOfWorkTree, type Skipped, type State, type Trigger } from './manifest';
import { prune } from './prune';
import {
  type Capture,
  holdsCopy,
  listStored,
  readManifest,
  type Stored,
  store,
  tidyShelves,
  worktreeKey,
} from './store';

const MOST_STASHES = 10;

type Kept = { id: string; skipped: Skipped[] } | { failure: string };

/** For saves, which must succeed whether or not this does. Nothing if there is nothing to keep or to name. */
export async function keepSnapshot({ project }: Context, trigger: Trigger): Promise<Kept | undefined> {
  if (!project.isTrusted) return undefined;
  try {
    const present = await capture(project, trigger);
    const { state } = present;
    if (addsNothing(project, state)) return undefined;
    const id = await keepState(project, present, trigger);
    await settle(project, [id]);
    // Without git, a save need not say each time that it keeps only the tasks.
    return { id, skipped: project.git ? state.skipped : [] };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

/** What a save adds to its output: nothing, unless some work was not kept. */
export function snapshotNotice(kept: Kept | undefined): string {
  if (kept && 'failure' in kept) return t`\nNo snapshot of the uncommitted work was kept. ${kept.failure}`;
  const skipped = kept?.skipped.map(({ path, reason }) => `${path} (${reason})`) ?? [];
  return skipped.length > 0 ? t`\nNot in the snapshot: ${listSome(skipped, 5)}.` : '';
}

/** True for a state with nothing to keep or to name, unless work or a stash has gone since the last snapshot. */
export function addsNothing(project: Project, state: State): boolean {
  if (entriesOf(state).length > 0 || (state.skipped.length > 0 && project.git)) return false;
  const latest = latestOf(project, listStored(project));
  return !latest?.work && String(state.stashes ?? '') === String((latest && readManifest(latest)?.state.stashes) ?? '');
}

/** The id of a snapshot that holds this state: the latest one if it does, else a new one. */
export async function keepState(project: Project, present: Capture, trigger: Trigger): Promise<string> {
  const known = tidyShelves(project);
  const latest = latestOf(project, known);
  const { state } = present;
  const kept = latest && readManifest(latest)?.state;
  // An automatic snapshot is pruned sooner, so it cannot stand in for an explicit one.
  const lastsAsLong = latest && (isExplicit(latest.trigger) || !isExplicit(trigger));
  if (lastsAsLong && holds(latest, kept, present)) return latest.id;
  const unseen = state.stashes?.slice(0, MOST_STASHES).filter((stash) => !kept?.stashes?.includes(stash)) ?? [];
  for (const stash of unseen.reverse()) await keepStash(project, stash, known);
  return (await store(project, present, trigger, known)).id;
}

/** The same for another machine's files, which a pull may bring again and again. */
export async function keepParcel(project: Project, files: Capture): Promise<string> {
  const known = listStored(project);
  const same = known.find((each) => each.trigger === 'parcel' && holds(each, readManifest(each)?.state, files));
  return (same ?? (await store(project, files, 'parcel', known))).id;
}

export function latestOf(project: Project, known: readonly Stored[]): Stored | undefined {
  const here = worktreeKey(project);
  return known.find(({ worktree, trigger }) => worktree === here && isOfWorkTree(trigger));
}

/** Adds its copy to `known`. */
async function keepStash(project: Project, stash: string, known: Stored[]): Promise<void> {
  if (known.some((stored) => stored.trigger === 'stash' && readManifest(stored)?.state.stash === stash)) return;
  try {
    known.unshift(await store(project, await captureStash(project, stash), 'stash', known));
  } catch (error) {
    // A partial clone may lack its objects.
    if (!(error instanceof GitError)) throw error;
  }
}

/** Follows `keepState`. What is lost is worked out first, as pruning must spare it. */
export async function settle(project: Project, spared: readonly string[]): Promise<Loss[]> {
  const losses = await recordLosses(project);
  await prune(project, spared);
  return losses;
}

function holds(stored: Stored, kept: State | undefined, { state, copies }: Capture): boolean {
  // Only an explicit snapshot names the ignored files, which does not make its state another.
  const essence = (each?: State): string => JSON.stringify({ ...each, skipped: [], by: undefined });
  const isSame = essence(kept) === essence(state);
  return isSame && [...copies].every(([hash, bytes]) => holdsCopy(stored, hash, bytes));
}
