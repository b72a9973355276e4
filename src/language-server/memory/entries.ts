/** The links and references in the header of a fragment or a topic's card, and where each stands. */
import { posix } from 'node:path';
import type { Range } from 'vscode-languageserver/node';
import type { Project } from '../../core/base/project/project';
import { type Digest, digestOf, topicOf } from '../../core/memory/citations/digests';
import { parseCard, parseFragment } from '../../core/memory/entries';
import { memoryFolder } from '../../core/memory/folder';
import { isCardFile, isFragmentFile, taskName } from '../../core/memory/names';
import { parseLink, parseReference, resolveReference, type Target } from '../../core/memory/references';
import { type OpenFile, rangeIn } from '../open-file';

export interface MemoryFile extends Digest {
  keyLines: Record<string, number>;
  bodyLine: number;
}

export interface HeaderValue {
  text: string;
  range: Range;
  target: Target;
}

/** Nothing for a file that is not part of the project's store. */
export function memoryFile(project: Project, path: string, text: string): MemoryFile | undefined {
  const name = posix.basename(path);
  if (posix.dirname(posix.dirname(path)) !== memoryFolder(project)) return undefined;
  const parsed = isCardFile(name) ? parseCard(path, text) : isFragmentFile(name) && parseFragment(path, text);
  return parsed ? { ...digestOf(parsed), keyLines: parsed.keyLines, bodyLine: parsed.bodyLine } : undefined;
}

export function entriesIn({ project, lines, memory }: OpenFile): HeaderValue[] {
  if (!memory) return [];
  const locate = (texts: string[], keyLine = 0, parse = parseReference): HeaderValue[] => {
    let [number, from] = [keyLine, (lines[keyLine - 1]?.text.search(/[:：]/) ?? 0) + 1];
    return texts.flatMap((text) => {
      // A list may go on in bullets below its key.
      for (let [at, start] = [number, from]; at < memory.bodyLine; [at, start] = [at + 1, 0]) {
        const line = lines[at - 1];
        const index = line?.text.indexOf(text, start) ?? -1;
        if (!line || index < 0) continue;
        [number, from] = [at, index + text.length];
        const target = resolveReference(project, parse(text), topicOf(memory));
        return { text, range: rangeIn(line, index, text.length), target };
      }
      return [];
    });
  };
  return [
    ...locate(memory.links, memory.lines.links, parseLink),
    ...locate(memory.docs, memory.lines.docs),
    ...locate(memory.tasks?.map(String) ?? [], memory.lines.tasks, (text) => parseReference(taskName(Number(text)))),
  ];
}
