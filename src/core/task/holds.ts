/** Which task each agent's session has taken up: by starting it, by writing to it, or by being briefed on it. */

import { contentHash } from '../base/hash';
import { storePath } from '../base/project/folders';
import type { Project } from '../base/project/project';
import type { Transaction } from '../base/store/transaction';

const MAX_HOLDS = 200;

export interface Hold {
  task: string;
  /** When it took the task up, in milliseconds. */
  at: number;
}

export type Holds = Map<string, Hold>;

export function sessionHolder({ session }: Pick<Project, 'session'>): string | undefined {
  return session && contentHash(session);
}

/** A branch, or a detached work tree, holds the task that was begun there in place of one that came along. */
export function placeHolder({ worktree }: Project, branch: string | undefined): string {
  return `@${contentHash(branch ?? worktree)}`;
}

/** A line for each holder, so that a sandbox's copy merges. */
export function readHolds(project: Project, read: (path: string) => string | undefined): Holds {
  const lines = (read(storePath(project, 'holds.txt')) ?? '').matchAll(/^(\S+) (\w+) (\d+)$/gm);
  return new Map([...lines].map(([, holder = '', task = '', at]) => [holder, { task, at: Number(at) }]));
}

export function hold(transaction: Transaction, holder: string | undefined, task: string, now: Date): void {
  if (!holder) return;
  const holds = readHolds(transaction.project, (path) => transaction.read(path));
  if (holds.get(holder)?.task === task) return;
  holds.delete(holder);
  holds.set(holder, { task, at: now.getTime() });
  const lines = [...holds].slice(-MAX_HOLDS).map(([each, { task, at }]) => `${each} ${task} ${at}\n`);
  transaction.copy(storePath(transaction.project, 'holds.txt'), lines.join(''));
}
