/** The task that a branch or work tree without one of its own has taken along from where it was made. */

import { dirname, join } from 'node:path';
import { checkedOutBranch, type GitFolders, gitFoldersOf, listedWorktrees, nearestWith } from '../base/git/layout';
import { branchMoves, type Cut, commitAt, cutOf, headMoves } from '../base/git/reflog';
import type { Head } from '../base/git/status';
import { inWorktree, type Project } from '../base/project/project';
import { pathWithin, realPath } from '../base/store/containment';
import { readInProject } from '../base/store/source';
import { HOUR } from '../base/time';
import { CLIENTS } from '../clients/clients';
import { type Holds, placeHolder, readHolds } from './holds';
import { branchTrail } from './leave-point';
import { findTasks, type Task, timesOfUse } from './tasks';

/** How many branches back, each cut from the one before, a task is looked for. */
const MOST_CUTS = 5;

export function inheritedTask(project: Project, head: Head, open: readonly Task[]): Task | undefined {
  const { git } = project;
  const holds = readHolds(project, (path) => readInProject(project, path));
  if (!git || holds.has(placeHolder(project, head.branch))) return undefined;
  if (isMadeByClient(project, git)) return taskOfLaunchingTree(project, git);
  let cut = cutOf(git, head.branch);
  for (let count = 0; cut && count < MOST_CUTS; count++) {
    const made = cut;
    const task = open.find((each) => isCutFrom(git, made, each) && wasInUse(project, each, holds, made.at));
    if (task) return task;
    cut = cut.from ? cutOf(git, cut.from) : undefined;
  }
  return undefined;
}

function isCutFrom(git: GitFolders, { from, commit, at }: Cut, { branch, record }: Task): boolean {
  const branches = [branch, ...Object.values(record?.guests ?? {}).map((guest) => guest.branch)];
  return branches.some(
    (name) =>
      name && (from ? [name, `origin/${name}`].includes(from) : commitAt(branchMoves(git, name), at) === commit),
  );
}

function wasInUse(project: Project, task: Task, holds: Holds, time: number): boolean {
  if (task.status !== 'active' || !hadBegun(task, time)) return false;
  const held = [...holds.values()].flatMap((hold) => (hold.task === task.id ? hold.at : []));
  const worked = Date.parse(branchTrail(project, task)?.at ?? '');
  return [...timesOfUse(task), ...held, worked].some((at) => time - HOUR <= at && at <= time);
}

function hadBegun({ record }: Task, time: number): boolean {
  return Date.parse(record?.started ?? '') <= time;
}

/** Clients keep theirs in `worktrees`, in their folder in the project or in the user's home. */
function isMadeByClient({ root }: Project, git: GitFolders): boolean {
  if (git.folder === git.commonFolder) return false;
  const isInHome = (home: string): boolean => pathWithin(join(realPath(home), 'worktrees'), root) !== undefined;
  return (
    /[\\/]\.\w+[\\/]worktrees[\\/]/.test(root) || Object.values(CLIENTS).some((each) => isInHome(each.places().home))
  );
}

/** That is the tree round it, else one that stood at its first commit, else the main one. */
function taskOfLaunchingTree(project: Project, git: GitFolders): Task | undefined {
  const made = cutOf(git, undefined);
  const around = nearestWith(dirname(project.root), ['.git']);
  const trees = listedWorktrees(git)
    .map(realPath)
    .flatMap((root) => {
      const own = root === project.root ? undefined : gitFoldersOf(root);
      return own ? { root, git: own } : [];
    });
  const enclosing = trees.filter(({ root }) => root === around);
  const level = trees.filter((tree) => made && commitAt(headMoves(tree.git), made.at) === made.commit);
  const launching = [enclosing, level, trees.slice(0, 1)].find((some) => some.length > 0) ?? [];
  return launching
    .flatMap((tree) => {
      const head = { branch: checkedOutBranch(tree.git) };
      return findTasks({ ...inWorktree(project, tree.root), session: undefined }, head).active ?? [];
    })
    .filter((task) => !made || hadBegun(task, made.at))
    .sort((a, b) => Math.max(...timesOfUse(b)) - Math.max(...timesOfUse(a)))[0];
}
