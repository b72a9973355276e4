import { t } from '@vscode/l10n';
import { messageOf } from '../base/errors';
import type { Project } from '../base/project/project';
import { listSome } from '../base/text';
import type { Context } from '../operation';
import { capture } from './capture';
import { entriesOf, isExplicit, type Skipped, type Trigger } from './manifest';
import { prune } from './prune';
import { type Capture, holdsCopy, readManifest, type Stored, store, tidyShelves, worktreeKey } from './store';

type Kept = { id: string; skipped: Skipped[] } | { failure: string };

/** For saves, which must succeed whether or not this does. Nothing if there is nothing to keep or to name. */
export async function keepSnapshot({ project }: Context, trigger: Trigger): Promise<Kept | undefined> {
  if (!project.isTrusted) return undefined;
  try {
    const present = await capture(project, trigger);
    const { state } = present;
    if (entriesOf(state).length === 0 && (state.skipped.length === 0 || !project.git)) return undefined;
    const id = await storeUnlessKept(project, present, trigger);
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

/** The id of a snapshot that holds this state: the latest one if it does, else a new one. */
export async function storeUnlessKept(project: Project, present: Capture, trigger: Trigger): Promise<string> {
  const known = tidyShelves(project);
  const worktree = worktreeKey(project);
  const latest = known.find((stored) => stored.worktree === worktree);
  // An automatic snapshot is pruned sooner, so it cannot stand in for an explicit one.
  const lastsAsLong = latest && (isExplicit(latest.trigger) || !isExplicit(trigger));
  if (lastsAsLong && holds(latest, present)) return latest.id;
  const { id } = await store(project, present, trigger, known);
  prune(project, [id]);
  return id;
}

function holds(stored: Stored, { state, copies }: Capture): boolean {
  const kept = readManifest(stored)?.state;
  // Only an explicit snapshot names the ignored files, which does not make its state another.
  const isSame = JSON.stringify({ ...kept, skipped: [] }) === JSON.stringify({ ...state, skipped: [] });
  return isSame && [...copies].every(([hash, bytes]) => holdsCopy(stored, hash, bytes));
}
