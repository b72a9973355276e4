import type { ItemKind } from '../../task/item';

export const FACT_KINDS = ['decision', 'insight', 'risk'] as const satisfies ItemKind[];

export type FactKind = (typeof FACT_KINDS)[number];

export interface ProjectIdentity {
  /** Of one repository with its work trees. */
  id: string;
  name: string;
  /** A hash of the remote's address, which its clones share. */
  origin?: string;
}

/** Which fact it is, whose version of it, and from when. */
export interface Mark {
  project: ProjectIdentity;
  /** The task that holds it, or `IMPORTED`, or `NO_TASK`. */
  task: string;
  /** The item's id in its task. */
  id: string;
  changed: string;
}

export interface Fact extends Mark {
  kind: FactKind;
  text: string;
  why?: string;
  insteadOf?: string;
  /** Missing while it is in force. */
  state?: 'superseded' | 'resolved';
  /** When it was first recorded. */
  at: string;
}

/** Stands for a fact that is gone, and holds none of its text. */
interface Tombstone extends Mark {
  /** `removed` ends one task's copy. `forgotten` ends every copy that was recorded before. */
  gone: 'removed' | 'forgotten';
}

export type Version = Fact | Tombstone;

export const IMPORTED = 'imported';
export const NO_TASK = 'none';

export function isFact(version: Version): version is Fact {
  return !('gone' in version);
}

export function isFactKind(kind: string): kind is FactKind {
  return (FACT_KINDS as readonly string[]).includes(kind);
}

/** Versions in one slot follow each other in time, as only one work tree writes them. */
export function slotOf({ project, task, id }: Mark): string {
  return `${project.id}/${task}/${id}`;
}

export function versionName(mark: Mark): string {
  return `${slotOf(mark)}/${mark.changed}`;
}

/** Now, unless the clock is behind the version that it must follow. */
export function timeAfter(earlier: string | undefined, now: Date): string {
  return new Date(Math.max(now.getTime(), earlier ? Date.parse(earlier) + 1 : 0)).toISOString();
}
