/** What cited lines held when they were cited. */

import { join, posix } from 'node:path';
import { readCommitted } from '../../base/git/objects';
import { tryGit } from '../../base/git/run';
import { findRoot, type Project } from '../../base/project/project';
import { CachedAnswer } from '../../base/store/cache';
import { pathWithin, realPath } from '../../base/store/containment';
import { readSource, sourceOf } from '../../task/anchors';
import { docsOf, type FullFragment, parseCard, parseFragment, type TopicCard } from '../entries';
import { isCardFile } from '../names';
import { parseLink, resolveReference } from '../references';
import { readFragment } from '../store';
import { anchoredOrigin, citedLines, type Origin, originIn, rangeOf } from './anchors';

/** How often a path is traced back through changes by hand. */
const MOST_MENDINGS = 5;

type Citing = FullFragment | TopicCard;

/** By its anchor. What a person or the original wrote has none, and git's history stands in. */
export async function originOf(
  project: Project,
  entry: Citing,
  doc: string,
  pathNow: string,
): Promise<Origin | undefined> {
  const citation = citedLines(doc);
  const anchored = anchoredOrigin(entry.anchors, docsOf(entry), doc);
  if (anchored || !citation) return anchored;
  const first = firstToCite(project, entry, doc);
  const cache = remembered(project, first.path, doc);
  const known = anchoredOrigin(first.anchors, docsOf(first), doc) ?? cache.read();
  if (known) return known;
  const { commit, written = doc } = project.git ? await traceBack(project, first, doc) : {};
  const earlier = written === doc ? undefined : remembered(project, first.path, written).read();
  const text =
    commit &&
    ((await readCommitted(project, commit, citedLines(written)?.path ?? pathNow)) ??
      (await readCommitted(project, commit, pathNow)));
  const source = text ? sourceOf(text) : readSource(project, pathNow);
  const origin = earlier ?? (source && originIn(source, citation));
  // Once the folder is trusted, git will know better.
  return origin && project.isTrusted ? cache.keep(origin) : origin;
}

function remembered(project: Project, path: string, doc: string): CachedAnswer<Origin> {
  return new CachedAnswer(project, `origin of ${doc} in ${path}`, []);
}

/** A successor inherits its line numbers, which are as old as the fragment that first had them. */
function firstToCite(project: Project, entry: Citing, doc: string, seen = new Set([entry.path])): Citing {
  if (!('links' in entry)) return entry;
  for (const link of entry.links) {
    const target = resolveReference(project, parseLink(link), entry.topic);
    if (target.kind !== 'fragment' || seen.has(target.path)) continue;
    const earlier = readFragment(project, target.path);
    if (earlier.status === 'superseded' && earlier.relatedDocs.includes(doc))
      return firstToCite(project, earlier, doc, seen.add(target.path));
  }
  return entry;
}

/** The project's commit at which these lines were first cited, and how the entry was written then. */
async function traceBack(project: Project, entry: Citing, doc: string): Promise<{ commit?: string; written?: string }> {
  const { root, path } = ownerOf(project, entry.path);
  const parse = isCardFile(posix.basename(path)) ? parseCard : parseFragment;
  const linesOf = (text: string): string => rangeOf(citedLines(text) ?? {});
  let [written, docs, tip] = [doc, docsOf(entry), 'HEAD'];
  let [commit, time]: (string | undefined)[] = [];
  for (let mendings = 0; mendings <= MOST_MENDINGS; mendings++) {
    const search = ['log', '-1', '--follow', '--no-textconv', '--format=%H %cI', `-S${written}`, tip, '--', path];
    [commit, time] = (await tryGit(root, search))?.trim().split(' ') ?? [];
    if (commit) tip = `${commit}^`;
    const before = docsOf(parse(entry.path, (await readCommitted({ root }, tip, path)) ?? ''));
    const replaced = before.find((each) => !docs.includes(each) && linesOf(each) === linesOf(written));
    if (!replaced) break;
    [written, docs] = [replaced, before];
  }
  if (!commit || root === project.root) return { commit, written };
  // A store with a history of its own tells only when.
  return { commit: (await tryGit(project.root, ['rev-list', '-1', `--before=${time}`, 'HEAD']))?.trim(), written };
}

/** The repository that holds a path of the project. The store may be a submodule, or a repository of its own. */
function ownerOf({ root }: Project, path: string): { root: string; path: string } {
  const absolute = realPath(join(root, path));
  const owner = findRoot(absolute);
  return { root: owner, path: pathWithin(owner, absolute) || '.' };
}
