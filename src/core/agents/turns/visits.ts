/** A turn may walk into other work trees and repositories. It stays one round, which lists what it changed in each. */

import { homedir } from 'node:os';
import { join, posix, relative, resolve, sep } from 'node:path';
import { attempt } from '../../base/attempt';
import { commitsSince } from '../../base/git/changes';
import type { Commit } from '../../base/git/history';
import { gitFoldersOf, nearestWith } from '../../base/git/layout';
import { commitAt, headMoves } from '../../base/git/reflog';
import { type ChangedFile, readStatus } from '../../base/git/status';
import { inWorktree, type Project } from '../../base/project/project';
import { pathWithin, realPath } from '../../base/store/containment';
import { changedAt } from '../../base/store/glance';
import type { HookEvent } from '../../clients/events/event';
import type { Session } from '../../journal/live-sessions/session';
import { foldersEntered } from '../../text/shell';
import { companyOf } from './recorded';
import { roundMemoOf } from './turn';

const MAX_VISITS = 8;

/** Notes the work trees that a tool call may change, other than the one where the round began. */
export function noteVisits(project: Project, session: Session, event: HookEvent, cwd: string): void {
  const memo = roundMemoOf(session);
  if (!session.round || !memo.root || !('tool' in event)) return;
  const { folder = '', command = '', files } = event.tool;
  const entered = foldersEntered(command).map((path) => path.replace(/^~(?=\/|$)/, homedir()));
  for (const path of new Set(['', ...entered, ...files].map((each) => resolve(cwd, folder, each)))) {
    const root: string | undefined = path === memo.root ? path : attempt(() => nearestWith(realPath(path), ['.git']));
    const visits = memo.visits ?? [];
    if (!root || root === memo.root || visits.length >= MAX_VISITS || visits.some((each) => each.root === root))
      continue;
    const git = gitFoldersOf(root);
    // A repository round the project or the home holds far more than this work.
    const isAround = [project.root, homedir()].some((inner) => pathWithin(root, inner) !== undefined);
    if (!git || (isAround && git.commonFolder !== project.git?.commonFolder)) continue;
    const moves = headMoves(git);
    const since = event.kind === 'before-tool' ? Date.now() : Date.parse(session.round.at);
    memo.visits = [...visits, { root, commit: commitAt(moves, since) ?? moves[0]?.commit }];
  }
}

/** The work tree whose state the round noted when it began. */
export function firstTree(project: Project, session: Session): Project {
  const { root = project.root } = roundMemoOf(session);
  return root === project.root || !gitFoldersOf(root) ? project : inWorktree(project, root);
}

/** The project's other work trees that the round began in or entered. */
export function otherTreesOf(project: Project, session: Session): { project: Project; isFirst: boolean }[] {
  const { root: first = project.root, visits = [] } = roundMemoOf(session);
  return [first, ...visits.map(({ root }) => root)]
    .filter((root) => root !== project.root && gitFoldersOf(root))
    .map((root) => ({ project: inWorktree(project, root), isFirst: root === first }))
    .filter((other) => other.project.store === project.store);
}

/** Nothing was noted of these trees when the round began, so times tell. Another repository's paths lead to it. */
export async function workInVisits(
  project: Project,
  session: Session,
): Promise<{ commits: Commit[]; files: ChangedFile[] }> {
  const since = Date.parse(session.round?.at ?? '');
  const visits = (roundMemoOf(session).visits ?? []).map(async ({ root, commit = '' }) => {
    const tree = root === project.root ? project : inWorktree(project, root);
    const [{ files }, commits = []] = await Promise.all([readStatus(tree), commitsSince(tree, commit)]);
    const theirs = new Set(companyOf(tree, session).flatMap((other) => other.round?.files ?? other.last?.files ?? []));
    const prefix = tree.store === project.store ? '' : relative(project.root, root).replaceAll(sep, '/');
    const placed = <File extends { path: string }>(file: File): File => ({
      ...file,
      path: posix.join(prefix, file.path),
    });
    return {
      commits: commits
        .filter(({ at }) => Date.parse(at) > since - 1000)
        .map((each) => ({ ...each, changes: each.changes.map(placed) })),
      files: files.filter(({ path }) => !theirs.has(path) && changedAt(join(root, path)) >= since).map(placed),
    };
  });
  const found = await Promise.all(visits);
  return { commits: found.flatMap(({ commits }) => commits), files: found.flatMap(({ files }) => files) };
}
