import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { DocumentLink } from 'vscode-languageserver/node';
import { pathWithin, realPath } from '../core/base/store/containment';
import { statsOf } from '../core/base/store/glance';
import { type CitationInText, citationsInText, parseCitation } from '../core/task/citations';
import type { Task } from '../core/task/tasks';
import { codeSpansIn } from '../core/text/markdown/inline';
import type { Line } from '../core/text/markdown/lines';
import { cellsOf } from '../core/text/markdown/table';
import { type OpenFile, rangeIn } from './open-file';

/** A target is always built from a file that exists in the project, never taken from the text. */
export function fileLinks(file: OpenFile): DocumentLink[] {
  const listed = listedFiles(file.task);
  const links: DocumentLink[] = [];
  // A header of work memory has links of its own.
  for (const line of file.lines.slice((file.memory?.bodyLine ?? 1) - 1).filter(({ kind }) => kind !== 'comment')) {
    let linkedUpTo = 0;
    for (const { citation, index } of candidatesIn(line, listed.get(line.number) ?? [])) {
      const target = index >= linkedUpTo && targetOf(file, citation.replaceAll('\\_', '_'));
      if (!target) continue;
      links.push({ range: rangeIn(line, index, citation.length), target });
      linkedUpTo = index + citation.length;
    }
  }
  return links;
}

/** The files of each item, by the lines of its Files field. */
function listedFiles(task: Task | undefined): Map<number, string[]> {
  const listed = new Map<number, string[]>();
  for (const { id, files } of task?.items ?? []) {
    const field = task?.document.sources.get(id)?.fields.get('files');
    if (!field) continue;
    for (let number = field.first.number; number <= field.last.number; number++) listed.set(number, files);
  }
  return listed;
}

/** From left to right. What is set apart need not look like a path, so `Makefile` counts there but not in a sentence. */
function candidatesIn({ text }: Line, listed: readonly string[]): CitationInText[] {
  const setApart = [listed, codeSpansIn(text), cellsOf(text) ?? []].flatMap((names) => findInOrder(text, names));
  // Outside code, `src/__tests__` is written with its underscores escaped.
  const inProse = citationsInText(text.replaceAll('\\_', '__')).map(({ citation, index }) => ({
    citation: text.slice(index, index + citation.length).replace(/\\(?!_)/g, '/'),
    index,
  }));
  return [...setApart, ...inProse].sort((a, b) => a.index - b.index || b.citation.length - a.citation.length);
}

function findInOrder(text: string, names: readonly string[]): CitationInText[] {
  let from = 0;
  return names.flatMap((citation) => {
    const index = text.indexOf(citation, from);
    if (index < 0) return [];
    from = index + citation.length;
    return { citation, index };
  });
}

export function targetOf({ project: { root }, shownRoot }: OpenFile, citation: string): string | undefined {
  const { path, line, endLine } = parseCitation(citation);
  const inner = pathWithin(root, resolve(root, path));
  if (!inner || !isFileWithin(root, join(root, inner))) return undefined;
  const url = pathToFileURL(join(shownRoot, inner));
  if (line) url.hash = endLine ? `L${line}-L${endLine}` : `L${line}`;
  return url.href;
}

function isFileWithin(root: string, path: string): boolean {
  return Boolean(statsOf(path)?.isFile() && pathWithin(root, realPath(path)));
}
