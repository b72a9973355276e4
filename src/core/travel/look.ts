import { hash } from 'node:crypto';
import type { Context } from '../operation';
import { readClone } from './clone';
import { findKey } from './key';
import { openRemote } from './remote';
import { findWaiting } from './waiting';

export interface WaitingWork {
  machine: string;
  at: string;
  branch?: string;
}

/** By the key and the parcel's commit, so that each is fetched once while the editor runs. */
const described = new Map<string, WaitingWork | undefined>();

/** The newest work that this clone has not taken. It changes nothing, and reaches only the remote that pauses push to. */
export async function lookForWork(context: Context): Promise<WaitingWork | undefined> {
  const { project } = context;
  const clone = readClone(project);
  const key = project.git && clone.setUp.onPause && findKey();
  if (!key) return undefined;
  const remote = await openRemote(context, clone);
  if (remote.id !== clone.setUp.agreed) return undefined;
  remote.isInBackground = true;
  const nameOf = (commit: string): string => `${project.store} ${hash('sha256', key)} ${commit}`;
  const untaken: string[] = [];
  const { deliveries } = await findWaiting(context, clone, remote, key, (sender, commit) => {
    if (clone.history.taken[sender]?.commit === commit) return false;
    untaken.push(nameOf(commit));
    return !described.has(nameOf(commit));
  });
  for (const name of untaken) if (!described.has(name)) described.set(name, undefined);
  for (const { commit, parcel } of deliveries) {
    described.set(nameOf(commit), { machine: parcel.machine, at: parcel.at, branch: parcel.commits.branch });
  }
  return untaken.flatMap((name) => described.get(name) ?? []).sort((a, b) => Date.parse(b.at) - Date.parse(a.at))[0];
}
