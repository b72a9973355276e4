/**
 * The `anchors` of a header say what each cited range of lines held, so that every checkout can find it again.
 * An entry is `v1 <lines> <hash of the path>`, and then a landmark for the first line and, if it is another, the last.
 */
import { contentHash } from '../../base/hash';
import type { Project } from '../../base/project/project';
import { isSecretFile } from '../../base/secrets/files';
import { readSource, type SourceFile } from '../../task/anchors';
import type { Citation } from '../../task/citations';
import { parseReference, resolveReference } from '../references';
import { LANDMARK_LINES, type Landmark, landmarkAt } from './landmarks';

const VERSION = 'v1';
const NO_WORDS = '0';

export type Origin = [first: Landmark, last: Landmark];

export function originIn({ lines }: SourceFile, { line = 1, endLine = line }: Citation): Origin {
  // A line past the end is not one of the lines before it.
  const at = (number: number): Landmark => landmarkAt(number > lines.length ? [] : lines, number);
  return [at(line), at(Math.max(line, endLine))];
}

/** Nothing for an entry of `related_docs` that names no lines. */
export function citedLines(doc: string): (Citation & { line: number }) | undefined {
  const reference = parseReference(doc);
  return reference.kind === 'file' && reference.line ? { ...reference, line: reference.line } : undefined;
}

export function rangeOf({ line, endLine }: Omit<Citation, 'path'>): string {
  return endLine ? `${line}-${endLine}` : `${line}`;
}

function nameOf(citation: Citation): string {
  return `${VERSION} ${rangeOf(citation)} ${contentHash(citation.path).slice(0, 4)}`;
}

/** Nothing for a file of secrets: anchors are committed, and a short value can be guessed from its hash. */
export function anchorOf(doc: string, [first, last]: Origin): string[] {
  const citation = citedLines(doc);
  if (!citation || isSecretFile(citation.path) || !first.around.some(Boolean)) return [];
  const words = (first.line === last.line ? [first] : [first, last]).flatMap(({ isUnique, around }) => [
    isUnique ? 'one' : 'many',
    ...around.map((hash) => hash || NO_WORDS),
  ]);
  return [[nameOf(citation), ...words].join(' ')];
}

/** For lines that are cited as they are now: the version that their author saw is often never committed. */
export function anchorsNow(project: Project, docs: readonly string[]): string[] {
  return docs.flatMap((doc) => {
    const target = resolveReference(project, parseReference(doc));
    const source = target.kind === 'file' && target.line && readSource(project, target.path);
    return source ? anchorOf(doc, originIn(source, target)) : [];
  });
}

/** A path that was mended by hand keeps its anchor, which is the one for those lines that no other entry owns. */
export function anchoredOrigin(anchors: readonly string[], docs: readonly string[], doc: string): Origin | undefined {
  const citation = anchors.length > 0 ? citedLines(doc) : undefined;
  if (!citation) return undefined;
  const range = rangeOf(citation);
  const rivals = docs.flatMap((each) => citedLines(each) ?? []).filter((each) => rangeOf(each) === range);
  const isOwn = (anchor: string, each: Citation): boolean => anchor.startsWith(`${nameOf(each)} `);
  const spare = anchors.filter(
    (anchor) => anchor.startsWith(`${VERSION} ${range} `) && !rivals.some((each) => isOwn(anchor, each)),
  );
  const mended = rivals.filter((each) => !anchors.some((anchor) => isOwn(anchor, each)));
  const anchor =
    anchors.find((each) => isOwn(each, citation)) ?? spare[mended.findIndex(({ path }) => path === citation.path)];
  const words = anchor?.split(/\s+/).slice(3) ?? [];
  const size = LANDMARK_LINES + 1;
  if (words.length !== size && words.length !== 2 * size) return undefined;
  const landmark = (line: number, [kind, ...hashes]: string[]): Landmark => ({
    line,
    isUnique: kind === 'one',
    around: hashes.map((hash) => (hash === NO_WORDS ? '' : hash)),
  });
  const { line, endLine = line } = citation;
  return [landmark(line, words.slice(0, size)), landmark(Math.max(line, endLine), words.slice(-size))];
}
