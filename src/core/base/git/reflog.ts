/** Where branches and work trees came from, read from git's logs without starting it. A reftable has no such files. */
import { join } from 'node:path';
import { statsOf } from '../store/glance';
import { type GitFolders, readGitFile } from './layout';

export interface Move {
  commit: string;
  /** In milliseconds, though git keeps only seconds. */
  at: number;
  message: string;
}

function movesIn(path: string): Move[] {
  const lines = readGitFile(path).matchAll(/^\w+ (\w+) .*?> (\d+) [+-]\d+\t?(.*)$/gm);
  return [...lines].map(([, commit = '', seconds, message = '']) => ({ commit, at: Number(seconds) * 1000, message }));
}

function branchLog({ commonFolder }: GitFolders, branch: string): string {
  return join(commonFolder, 'logs', 'refs', 'heads', branch.replaceAll('..', ''));
}

function headLog({ folder }: GitFolders): string {
  return join(folder, 'logs', 'HEAD');
}

/** Oldest first. */
export function branchMoves(git: GitFolders, branch: string): Move[] {
  return movesIn(branchLog(git, branch));
}

/** Those of one work tree's HEAD, oldest first. */
export function headMoves(git: GitFolders): Move[] {
  return movesIn(headLog(git));
}

export function commitAt(moves: readonly Move[], time: number): string | undefined {
  return moves.findLast(({ at }) => at <= time)?.commit;
}

export interface Cut extends Omit<Move, 'message'> {
  /** The branch that it was cut from. Git does not note that of a new work tree. */
  from?: string;
}

/** How a branch began, or without one, a linked work tree. */
export function cutOf(git: GitFolders, branch: string | undefined): Cut | undefined {
  if (!branch) return git.folder === git.commonFolder ? undefined : firstMove(headLog(git));
  const first = firstMove(branchLog(git, branch));
  const source = /^branch: Created from (?:refs\/(?:heads|remotes)\/)?(.+)/.exec(first?.message ?? '')?.[1];
  if (!first || !source) return undefined;
  if (source !== 'HEAD') return { ...first, from: source };
  const checkout = headMoves(git).find(({ at, message }) => at > first.at - 1000 && message.endsWith(` to ${branch}`));
  return { ...first, from: /^checkout: moving from (\S+)/.exec(checkout?.message ?? '')?.[1] };
}

/** The file's birth tells where in its second the move was. Without that, it counts as late as it can have been. */
function firstMove(path: string): Move | undefined {
  const [first] = movesIn(path);
  const within = first && (statsOf(path)?.birthtimeMs ?? 0) - first.at;
  return first && { ...first, at: first.at + (within && within > -10 && within < 1000 ? within : 999) };
}
