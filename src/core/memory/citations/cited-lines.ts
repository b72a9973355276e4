/** Where the lines that fragments cite are now. */
import type { Project } from '../../base/project/project';
import { sourceOf } from '../../task/anchors';
import { type Citation, parseCitation } from '../../task/citations';
import type { FullFragment } from '../entries';
import { FRAGMENT_TYPES } from '../names';
import { parseReference } from '../references';
import { readFragment } from '../store';
import { citationsIn, type FragmentCitation, presentPath } from './citations';
import { readDigests } from './digests';
import { originOf } from './origins';
import { type FoundLines, findLines, placeFinder } from './places';
import { followPaths } from './renames';

const MAX_IN_FILE = 100;

export interface CitedLines extends FoundLines {
  fragment: FullFragment;
  /** As the fragment spells it. */
  text: string;
}

/** The paths that cited files have now. */
export async function listCitedFiles(project: Project): Promise<string[]> {
  const { present, renamed } = await followPaths(project, await readDigests(project));
  return [...present.values(), ...renamed.values()];
}

/** `content` is the file's text, saved or not. Pitfalls come first. A citation of the whole file has no line. */
export async function findCitedLines(project: Project, path: string, content: string): Promise<CitedLines[]> {
  const digests = await readDigests(project);
  const citations = citationsIn(digests);
  const { present, renamed } = await followPaths(project, digests);
  const rank = ({ fragment: { type = '' } }: FragmentCitation): number =>
    ['pitfall', ...FRAGMENT_TYPES, type].indexOf(type);
  const here = citations.filter((citation) => (present.get(citation.path) ?? renamed.get(citation.path)) === path);
  const { lines } = sourceOf(content);
  const found: CitedLines[] = [];
  for (const citation of here.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_IN_FILE)) {
    const fragment = readFragment(project, citation.fragment.path);
    const origin = await originOf(project, fragment, citation.text, path);
    found.push({ fragment, text: citation.text, ...(origin ? findLines(origin, lines) : { isChanged: false }) });
  }
  return found;
}

/** Where a citation of the fragment at `path` leads now. */
export async function placeOfCitation(project: Project, path: string, text: string): Promise<Citation> {
  const place = (await placeFinder(project)(readFragment(project, path))).find(({ written }) => written === text);
  const now = parseReference(place?.now ?? text);
  if (now.kind !== 'file') return parseCitation(text);
  return { path: presentPath(project, now.path) ?? now.path, line: place?.isGone ? undefined : now.line };
}
