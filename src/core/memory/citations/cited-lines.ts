/** Where the lines that fragments cite are now. */
import type { Project } from '../../base/project/project';
import { readSource, sourceOf } from '../../task/anchors';
import { type Citation, parseCitation } from '../../task/citations';
import type { FullFragment } from '../entries';
import { FRAGMENT_TYPES } from '../names';
import { readFragment } from '../store';
import { citationsIn, type FragmentCitation } from './citations';
import { type Digest, linkTo, readDigests } from './digests';
import { findLandmark } from './landmarks';
import { originOf } from './origins';
import { followPaths } from './renames';

const MAX_IN_FILE = 100;

export interface CitedLines extends Omit<Citation, 'path'> {
  fragment: FullFragment;
  /** As the fragment spells it. */
  text: string;
  /** The first or last line reads differently now. Without `line`, the place is gone. */
  isChanged: boolean;
}

/** The paths that cited files have now. */
export async function listCitedFiles(project: Project): Promise<string[]> {
  const { present, renamed } = await followPaths(project, citationsIn(await readDigests(project)));
  return [...present.values(), ...renamed.values()];
}

/** `content` is the file's text, saved or not. Pitfalls come first. A citation of the whole file has no line. */
export async function findCitedLines(project: Project, path: string, content: string): Promise<CitedLines[]> {
  const digests = await readDigests(project);
  const citations = citationsIn(digests);
  const { present, renamed } = await followPaths(project, citations);
  const rank = ({ fragment: { type = '' } }: FragmentCitation): number =>
    ['pitfall', ...FRAGMENT_TYPES, type].indexOf(type);
  const here = citations.filter((citation) => (present.get(citation.path) ?? renamed.get(citation.path)) === path);
  const { lines } = sourceOf(content);
  const found: CitedLines[] = [];
  for (const citation of here.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_IN_FILE)) {
    const origin = citation.line
      ? await originOf(project, firstToCite(digests, citation).path, citation, path)
      : undefined;
    const [first, last] = origin?.map((landmark) => findLandmark(landmark, lines)) ?? [];
    found.push({
      fragment: readFragment(project, citation.fragment.path),
      text: citation.text,
      line: first?.line,
      endLine: first && Math.max(first.line, last?.line ?? 0),
      isChanged: Boolean(origin) && (!first || first.isChanged || !last || last.isChanged),
    });
  }
  return found;
}

/** Where a citation of the fragment at `path` leads now. */
export async function placeOfCitation(project: Project, path: string, text: string): Promise<Citation> {
  const citations = citationsIn(await readDigests(project));
  const citation = citations.find((each) => each.fragment.path === path && each.text === text) ?? parseCitation(text);
  const { present, renamed } = await followPaths(project, citations);
  const file = present.get(citation.path) ?? renamed.get(citation.path) ?? citation.path;
  const source = readSource(project, file);
  const found = source ? await findCitedLines(project, file, source.text) : [];
  return {
    path: file,
    line: found.find((each) => each.fragment.path === path && each.text === text)?.line ?? citation.line,
  };
}

/** A successor inherits its line numbers, which are as old as the fragment that first had them. */
function firstToCite(digests: readonly Digest[], { fragment, text }: FragmentCitation): Digest {
  const retired = new Set(digests.filter(({ status, docs }) => status === 'superseded' && docs.includes(text)));
  let first = fragment;
  for (;;) {
    const { links } = first;
    const earlier = [...retired].find((digest) => links.includes(linkTo(digest)));
    if (!earlier) return first;
    retired.delete(earlier);
    first = earlier;
  }
}
