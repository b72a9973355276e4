/** Where what a fragment cites is now. Whatever shows a citation, or changes it, asks here. */
import { t } from '@vscode/l10n';
import { memoized } from '../../base/memoized';
import type { Project } from '../../base/project/project';
import { readSource } from '../../task/anchors';
import { docsOf, type FullFragment, type TopicCard } from '../entries';
import { parseReference, resolveReference } from '../references';
import { anchorOf, citedLines, type Origin, rangeOf } from './anchors';
import { knownRenames } from './known-renames';
import { findLandmark } from './landmarks';
import { originOf } from './origins';

export interface FoundLines {
  /** Nothing if the lines are gone. */
  line?: number;
  endLine?: number;
  /** The first or last line reads differently now, or is gone. */
  isChanged: boolean;
}

export interface Place {
  /** The entry as the header has it. */
  written: string;
  /** The same, with the path and the lines of today. It stays as written if there is no telling. */
  now: string;
  /** The file is there, and the cited lines are no longer in it. */
  isGone?: boolean;
  /** What the lines held when they were cited, as an anchor for `now`. */
  anchors: string[];
}

export function findLines([start, end]: Origin, lines: readonly string[]): FoundLines {
  const first = findLandmark(start, lines);
  if (!first) return { isChanged: true };
  const shifted = { line: first.line + end.line - start.line, isChanged: false };
  const last = end.around.some(Boolean) ? findLandmark(end, lines) : shifted;
  const endLine = last && last.line >= first.line ? last.line : shifted.line;
  return { line: first.line, endLine, isChanged: first.isChanged || !last || last.isChanged };
}

/**
 * Returns the function that follows the entries of one fragment or card, and reads each file once.
 * In a hurry it knows only the renames that were found earlier.
 */
export function placeFinder(
  project: Project,
  { isInHurry = false } = {},
): (entry: FullFragment | TopicCard) => Promise<Place[]> {
  const sourceAt = memoized((path) => readSource(project, path));
  let renames: Promise<Map<string, string>> | undefined;
  const findRenames = async (): Promise<Map<string, string>> => {
    if (isInHurry) return new Map(knownRenames(project).read()?.renames);
    const [{ followPaths }, { readDigests }] = await Promise.all([import('./renames'), import('./digests')]);
    return (await followPaths(project, await readDigests(project))).renamed;
  };
  const placeOf = async (entry: FullFragment | TopicCard, written: string): Promise<Place> => {
    const cited = parseReference(written);
    if (cited.kind !== 'file') return { written, now: written, anchors: [] };
    const target = resolveReference(project, cited);
    if (target.kind === 'missing') renames ??= findRenames();
    const renamed = target.kind === 'missing' ? (await renames)?.get(cited.path) : undefined;
    const path = target.kind === 'file' ? target.path : (renamed ?? cited.path);
    const origin = target.kind === 'external' ? undefined : await originOf(project, entry, written, path);
    const source = origin?.[0].around.some(Boolean) ? sourceAt(path) : undefined;
    const found = origin && source && findLines(origin, source.lines);
    const lines = found?.line ? { line: found.line, endLine: cited.endLine && found.endLine } : cited;
    const hasMoved = renamed !== undefined || rangeOf(lines) !== rangeOf(cited);
    const now = hasMoved ? (renamed ?? cited.path) + (lines.line ? `:${rangeOf(lines)}` : '') : written;
    return { written, now, isGone: found && !found.line, anchors: origin ? anchorOf(now, origin) : [] };
  };
  return async (entry) => {
    const places: Place[] = [];
    for (const doc of docsOf(entry)) places.push(await placeOf(entry, doc));
    return places;
  };
}

/** For a reader, whom the old numbers of lines that are gone would lead to other code. */
export function placeText({ now, isGone }: Place): string {
  return isGone ? t`${citedLines(now)?.path ?? now} (the cited lines are gone)` : now;
}
