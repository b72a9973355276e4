import type { DocumentLink } from 'vscode-languageserver/node';
import { type Place, placeFinder } from '../../core/memory/citations/places';
import { parseCard, parseFragment } from '../../core/memory/entries';
import { parseReference, resolveReference, type Target } from '../../core/memory/references';
import { cardPath } from '../../core/memory/store';
import { targetOf } from '../file-links';
import type { OpenFile } from '../open-file';
import { entriesIn } from './entries';

/** Commits are linked as in any other file. */
export async function headerLinks(file: OpenFile): Promise<DocumentLink[]> {
  const { project, path, text, memory } = file;
  if (!memory) return [];
  const places = await placeFinder(project, { isInHurry: true })((memory.type ? parseFragment : parseCard)(path, text));
  return entriesIn(file).flatMap((entry) => {
    const place = places.find(({ written }) => written === entry.text);
    const citation = citationOf(
      file,
      place ? resolveReference(project, parseReference(place.now)) : entry.target,
      place,
    );
    const target = citation && targetOf(file, citation);
    return target ? { range: entry.range, target } : [];
  });
}

function citationOf({ project }: OpenFile, target: Target, place?: Place): string | undefined {
  switch (target.kind) {
    case 'file':
      return target.line && !place?.isGone
        ? `${target.path}:${target.line}-${target.endLine ?? target.line}`
        : target.path;
    case 'fragment':
    case 'task':
      return target.path;
    case 'topic':
      return cardPath(project, target.folder);
    default:
      return undefined;
  }
}
