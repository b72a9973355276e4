import { crc32 } from 'node:zlib';
import type { Project } from '../base/project/project';
import { readSourceText } from '../base/store/source';
import { citationsOf, isInsideProject, parseCitation } from './citations';
import type { ItemContent } from './item';
import type { Anchor } from './records';

const MAX_SKETCHED_BYTES = 1024 * 1024;
const SAMPLES = 12;

export interface SourceFile {
  text: string;
  /** A hash of each line, whatever its spacing; empty for a line without words. */
  lines: string[];
}

export function readSource(project: Project, path: string): SourceFile | undefined {
  const text = readSourceText(project.root, path, MAX_SKETCHED_BYTES);
  return text === undefined ? undefined : sourceOf(text);
}

export function sourceOf(text: string): SourceFile {
  return { text, lines: text.replace(/\n$/, '').split('\n').map(lineHash) };
}

/** A formatter's choice of spaces, quotes and line endings changes nothing. */
function lineHash(line: string): string {
  const essence = line.replace(/[\s'"`;,]+/g, '');
  return /^[{}()[\]<>/*#-]*$/.test(essence) ? '' : crc32(essence).toString(36);
}

/** Names that can only be code: `applyCoupon`, `MAX_RETRIES`, `total()`, or a longer word in backticks. */
export function symbolsIn({ text, why = '' }: ItemContent): string[] {
  const names = `${text} ${why}`.matchAll(
    /`([A-Za-z_]\w{3,})(?:\(\))?`|(?<![\w/.-])([A-Za-z_]\w{2,}(?=\(\))|[A-Za-z][a-z\d]+[A-Z]\w*|[A-Za-z]\w*_\w+)(?![\w/]|\.\w)/g,
  );
  return [...new Set([...names].map(([, quoted, bare]) => quoted ?? bare ?? ''))];
}

export function holdsSymbol(text: string, symbol: string): boolean {
  return new RegExp(`\\b${symbol}\\b`).test(text);
}

/** The lowest hashes are a fair sample of the lines. */
export function sampleOf(lines: string[]): string {
  return [...new Set(lines)].filter(Boolean).sort().slice(0, SAMPLES).join(' ');
}

export function anchorsOf(project: Project, item: ItemContent): Anchor[] {
  return citationsOf(item)
    .filter(isInsideProject)
    .flatMap((citation) => {
      const { path, line, endLine = line } = parseCitation(citation);
      const source = readSource(project, path);
      if (!source) return [];
      const cited = line ? source.lines.slice(line - 1, endLine) : source.lines;
      const offset = cited.findIndex(Boolean);
      const symbols = symbolsIn(item).filter((symbol) => holdsSymbol(source.text, symbol));
      return {
        citation,
        sample: sampleOf(source.lines),
        lineSample: line ? sampleOf(cited) : undefined,
        first: line && offset >= 0 ? ([offset, cited[offset] ?? ''] as [number, string]) : undefined,
        symbols: symbols.length > 0 ? symbols : undefined,
      };
    });
}

/** The share of the sampled lines that the file still holds. */
export function survivingShare(sample: string, source: SourceFile): number {
  if (!sample) return 1;
  const hashes = sample.split(' ');
  return hashes.filter((hash) => source.lines.includes(hash)).length / hashes.length;
}

/** Where the cited lines start now: the nearest match to where they were. */
export function presentLine({ first }: Anchor, source: SourceFile, line: number): number | undefined {
  const starts = source.lines.flatMap((hash, index) => (hash === first?.[1] ? index + 1 - first[0] : []));
  return starts.filter((start) => start > 0).sort((a, b) => Math.abs(a - line) - Math.abs(b - line))[0];
}

/** The anchor's citation with the line numbers that its code has now in the file at `path`, if those are others. */
export function movedCitation(project: Project, anchor: Anchor, path?: string): string | undefined {
  const { line, endLine, path: cited } = parseCitation(anchor.citation);
  const source = line && anchor.first && readSource(project, path ?? cited);
  const now = source && presentLine(anchor, source, line);
  return now && now !== line ? `${path ?? cited}:${now}${endLine ? `-${endLine + now - line}` : ''}` : undefined;
}
