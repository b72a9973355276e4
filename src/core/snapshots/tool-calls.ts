/** Snapshots round an agent's tool calls. The agent waits for each, and most find that nothing has changed. */

import { join } from 'node:path';
import { attempt } from '../base/attempt';
import { readStashIds } from '../base/git/stashes';
import { readStatus } from '../base/git/status';
import type { Project } from '../base/project/project';
import { CachedAnswer } from '../base/store/cache';
import { signatureFrom, statsOf } from '../base/store/glance';
import { capture } from './capture';
import { isMeant, type Loss, readLedger } from './ledger';
import type { Actor } from './manifest';
import { readUncommitted } from './repositories';
import { listStored, worktreeKey } from './store';
import { addsNothing, keepState, latestOf, settle } from './take';
import { WorkTree } from './work-tree';

/** Comparing may start git again, so it waits for the call's end, unless a client tells of none. */
const MOST_UNCOMPARED = 10;
/** Where files' times are whole seconds, a second change this soon could go unseen. */
const COARSE_TICK_MS = 3000;
/** With more files, reading the thousand that a snapshot keeps is quicker. */
const MOST_LOOKED_AT = 5000;

/** Keeps the work if it has changed. After a call, `by` is who made it, and the result is what it destroyed. */
export async function keepAtToolCall(project: Project, by?: Actor): Promise<Loss[]> {
  if (!(await readStatus(project)).isKnown) return [];
  const known = listStored(project);
  const latest = latestOf(project, known)?.id;
  const signature = await signatureOfWork(project);
  const memo = new CachedAnswer<string>(project, 'snapshot of the work as it is', signature ?? '');
  let id = latest;
  if (!signature || !latest || memo.read() !== latest) {
    const present = await capture(project, 'tool');
    if (!addsNothing(project, present.state))
      id = await keepState(project, { ...present, state: { ...present.state, by } }, 'tool');
    if (id) memo.keep(id);
  }
  const here = worktreeKey(project);
  const judged = readLedger(project, here)?.judged ?? 0;
  const older = known.filter(({ worktree, order }) => worktree === here && order > judged);
  const uncompared = older.length + Number(id !== latest);
  if (!id || uncompared < (by ? 1 : MOST_UNCOMPARED)) return [];
  const losses = await settle(project, [id]);
  return id === latest ? [] : losses.filter((loss) => loss.missedIn === id && !isMeant(loss));
}

/** Changes with the uncommitted work, and reads none of it. Nothing where that cannot be relied on. */
async function signatureOfWork(project: Project): Promise<unknown[] | undefined> {
  const [{ files, ...bases }, stashes] = await Promise.all([readUncommitted(project), readStashIds(project)]);
  if (files.length > MOST_LOOKED_AT) return undefined;
  const tree = new WorkTree(project.root);
  const index = project.git && statsOf(join(project.git.folder, 'index'));
  const all = [index, ...files.map(({ path }) => attempt(() => tree.stat(path)))];
  const isUnsure = all.some(
    (stats) => stats && stats.ctimeMs % 10 === 0 && Date.now() - stats.ctimeMs < COARSE_TICK_MS,
  );
  return isUnsure ? undefined : [bases, stashes, files, all.map((stats) => stats && signatureFrom(stats))];
}
