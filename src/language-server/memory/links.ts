import type { DocumentLink } from 'vscode-languageserver/node';
import { knownRenames } from '../../core/memory/citations/known-renames';
import { cardPath } from '../../core/memory/store';
import { parseCitation } from '../../core/task/citations';
import { targetOf } from '../file-links';
import type { OpenFile } from '../open-file';
import { type Entry, entriesIn } from './entries';

/** Commits are linked as in any other file. */
export function headerLinks(file: OpenFile): DocumentLink[] {
  return entriesIn(file).flatMap((entry) => {
    const citation = citationOf(file, entry);
    const target = citation && targetOf(file, citation);
    return target ? { range: entry.range, target } : [];
  });
}

function citationOf({ project }: OpenFile, { text, target }: Entry): string | undefined {
  switch (target.kind) {
    case 'file':
      return target.line ? `${target.path}:${target.line}-${target.endLine ?? target.line}` : target.path;
    case 'fragment':
    case 'task':
      return target.path;
    case 'topic':
      return cardPath(project, target.folder);
    case 'missing':
      return new Map(knownRenames(project).read()?.renames).get(parseCitation(text).path);
    default:
      return undefined;
  }
}
