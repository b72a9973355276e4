import { t } from '@vscode/l10n';
import type { Range } from 'vscode-languageserver/node';
import type { Finding } from '../../core/checks/finding';
import { referenceChecker } from '../../core/checks/memory/broken-references';
import { knownRenames } from '../../core/memory/citations/known-renames';
import { FRAGMENT_TYPES } from '../../core/memory/names';
import type { OpenFile } from '../open-file';
import { entriesIn, type MemoryFile } from './entries';

export function statusesOf({ type }: MemoryFile): string[] {
  return type ? ['active', 'superseded', 'closed'] : ['active', 'archived'];
}

/** What `check` would say of the file once it is saved, and words that the header does not know. */
export function memoryFindings(file: OpenFile): (Finding & { range?: Range })[] {
  const { project, memory } = file;
  if (!memory) return [];
  const entries = entriesIn(file);
  const check = referenceChecker(project, [memory], new Map(knownRenames(project).read()?.renames));
  const broken = (memory.status === 'active' ? check(memory) : []).map((finding) => ({
    ...finding,
    range: entries.find(({ text }) => text === finding.entry)?.range,
  }));
  const unknown = (key: string, word: string | undefined, known: string[]): Finding[] => {
    if (!word || known.includes(word) || !memory.keyLines[key]) return [];
    const message = t`"${word}" is not one of: ${known.join(', ')}.`;
    return [{ code: 'memory-header', severity: 'warning', message, path: memory.path, line: memory.keyLines[key] }];
  };
  return [
    ...unknown('type', memory.type, FRAGMENT_TYPES),
    ...unknown('status', memory.status, statusesOf(memory)),
    ...broken,
  ];
}
