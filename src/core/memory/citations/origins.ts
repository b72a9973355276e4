/** What cited lines held when they were cited. A fragment has only their numbers. */

import { join } from 'node:path';
import { readCommitted } from '../../base/git/objects';
import { tryGit } from '../../base/git/run';
import { findRoot, type Project } from '../../base/project/project';
import { CachedAnswer } from '../../base/store/cache';
import { pathWithin, realPath } from '../../base/store/containment';
import { readSource, type SourceFile, sourceOf } from '../../task/anchors';
import type { Citation } from '../../task/citations';
import { parseReference, resolveReference } from '../references';
import { type Landmark, landmarkAt } from './landmarks';

type Origin = [first: Landmark, last: Landmark];

/** For a fragment that was just written: the version that its author saw is often never committed. */
export function rememberOrigins(project: Project, fragment: string, docs: readonly string[]): void {
  for (const text of docs) {
    const target = resolveReference(project, parseReference(text));
    const source = target.kind === 'file' && target.line && readSource(project, target.path);
    if (source) remembered(project, fragment, text).keep(originIn(source, target));
  }
}

/** As it was remembered, else from the commit that wrote the citation, else from the file at `pathNow` as it is saved. */
export async function originOf(
  project: Project,
  fragment: string,
  citation: Citation & { text: string },
  pathNow: string,
): Promise<Origin | undefined> {
  const cache = remembered(project, fragment, citation.text);
  const known = cache.read();
  if (known) return known;
  const commit = project.git && (await commitThatCites(project, fragment, citation.text));
  const text =
    commit &&
    ((await readCommitted(project, commit, citation.path)) ?? (await readCommitted(project, commit, pathNow)));
  const source = text ? sourceOf(text) : readSource(project, pathNow);
  // Once the folder is trusted, git will know better.
  return source && (project.isTrusted ? cache.keep(originIn(source, citation)) : originIn(source, citation));
}

function remembered(project: Project, fragment: string, text: string): CachedAnswer<Origin> {
  return new CachedAnswer(project, `origin of ${text} in ${fragment}`, []);
}

function originIn({ lines }: SourceFile, { line = 1, endLine = line }: Citation): Origin {
  return [landmarkAt(lines, line), landmarkAt(lines, Math.max(line, endLine))];
}

async function commitThatCites(project: Project, fragment: string, text: string): Promise<string | undefined> {
  const { root, path } = ownerOf(project, fragment);
  const search = ['log', '-1', '--follow', '--no-textconv', '--format=%H %cI', `-S${text}`, '--', path];
  const [commit, time] = (await tryGit(root, search))?.trim().split(' ') ?? [];
  if (!commit || root === project.root) return commit;
  // A store with a history of its own tells only when.
  return (await tryGit(project.root, ['rev-list', '-1', `--before=${time}`, 'HEAD']))?.trim();
}

/** The repository that holds a path of the project. The store may be a submodule, or a repository of its own. */
function ownerOf({ root }: Project, path: string): { root: string; path: string } {
  const absolute = realPath(join(root, path));
  const owner = findRoot(absolute);
  return { root: owner, path: pathWithin(owner, absolute) || '.' };
}
