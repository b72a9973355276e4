import { fingerprint } from '../../base/project/fingerprint';
import type { Project } from '../../base/project/project';
import { isCovered } from '../../base/store/containment';
import { citedPaths } from '../citations';
import type { Item } from '../item';
import { readStamp } from '../records';
import type { Task } from '../tasks';
import { filesChangedSince } from './run-result';

export type ClaimState = 'unverified' | 'verified' | 'failed' | 'stale';

export async function claimState(project: Project, task: Task, claim: Item): Promise<ClaimState> {
  const stamp = readStamp(task.document.meta, claim.id);
  if (!stamp?.result || stamp.result.command !== claim.run || stamp.result.claim !== claim.text) return 'unverified';
  if (!stamp.result.passed) return 'failed';
  return (await changedUnderClaim(project, task, claim)).length > 0 ? 'stale' : 'verified';
}

/** The claim's files that changed since it was checked. A claim that names none is about all of them. */
export async function changedUnderClaim(project: Project, task: Task, claim: Item): Promise<string[]> {
  const result = readStamp(task.document.meta, claim.id)?.result;
  if (!result) return [];
  const cited = citedPaths(claim);
  const checked = new Map(result.cited);
  const edited = cited.filter((path) => checked.get(path) !== fingerprint(project, path));
  const folders = cited.filter((path) => checked.get(path) === 'folder');
  if (cited.length > 0 && folders.length === 0) return edited;
  const changed = (await filesChangedSince(project, result)) ?? (project.git ? ['the history'] : []);
  return [
    ...edited,
    ...changed.filter((path) => cited.length === 0 || folders.some((folder) => isCovered(path, folder))),
  ];
}
