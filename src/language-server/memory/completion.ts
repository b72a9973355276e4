/** Completes a header's keys and values. */
import { join } from 'node:path';
import {
  type CompletionItem,
  CompletionItemKind,
  CompletionItemTag,
  type Position,
  Range,
  TextEdit,
} from 'vscode-languageserver/node';
import type { Project } from '../../core/base/project/project';
import { maskSecrets } from '../../core/base/secrets/mask';
import { statsOf } from '../../core/base/store/glance';
import { listInProject } from '../../core/base/store/source';
import { linkTo, readDigests } from '../../core/memory/citations/digests';
import { FRAGMENT_TYPES } from '../../core/memory/names';
import { listTaskFiles } from '../../core/memory/task-files';
import { isInsideProject } from '../../core/task/citations';
import type { OpenFile } from '../open-file';
import type { MemoryFile } from './entries';
import { statusesOf } from './findings';

const FRAGMENT_KEYS = ['title', 'type', 'status', 'created_at', 'created_by', 'links', 'related_docs'];
const CARD_KEYS = ['title', 'status', 'related_topics', 'key_docs', 'task_indices'];
const MOST_ITEMS = 500;

export async function completions({ project, memory, lines }: OpenFile, position: Position): Promise<CompletionItem[]> {
  const number = position.line + 1;
  if (!memory || number === 1 || number >= memory.bodyLine - 1) return [];
  const before = lines[position.line]?.text.slice(0, position.character) ?? '';
  const replacing = (typed: string, items: CompletionItem[]): CompletionItem[] => {
    const range = Range.create(position.line, position.character - typed.length, position.line, position.character);
    return items.map((item) => ({ ...item, textEdit: TextEdit.replace(range, item.insertText ?? item.label) }));
  };
  if (/^\w*$/.test(before)) {
    const keys = (memory.type ? FRAGMENT_KEYS : CARD_KEYS).filter((key) => !memory.keyLines[key]);
    return replacing(
      before,
      keys.map((label) => ({ label, insertText: `${label}: `, kind: CompletionItemKind.Property })),
    );
  }
  const above = Object.entries(memory.keyLines).filter(([, line]) => line <= number);
  const [key = '', line] = above.sort(([, a], [, b]) => b - a)[0] ?? [];
  const value = line === number ? before.slice(before.search(/[:：]/) + 1) : before.replace(/^\s*[-*+•]/, '');
  const typed = value.slice(value.lastIndexOf(',') + 1).replace(/^\s*\[?\s*/, '');
  return replacing(typed, await valuesOf(project, memory, key, typed));
}

async function valuesOf(project: Project, memory: MemoryFile, key: string, typed: string): Promise<CompletionItem[]> {
  const words = (labels: string[]): CompletionItem[] =>
    labels.map((label) => ({ label, kind: CompletionItemKind.EnumMember }));
  switch (key) {
    case 'type':
      return words(FRAGMENT_TYPES);
    case 'status':
      return words(statusesOf(memory));
    case 'links':
    case 'related_topics':
      return relatives(project, memory, typed);
    case 'related_docs':
    case 'key_docs':
      return [...paths(project, typed), ...tasks(project).map(({ id, detail }) => ({ label: `task:${id}`, detail }))];
    case 'task_indices':
      return tasks(project).map(({ index, detail }) => ({ label: `${index}`, detail }));
    default:
      return [];
  }
}

/** Fragments for a fragment, and topics for a card. They are found by their titles too. */
async function relatives(project: Project, memory: MemoryFile, typed: string): Promise<CompletionItem[]> {
  const all = (await readDigests(project)).filter(
    (other) => Boolean(other.type) === Boolean(memory.type) && other.path !== memory.path,
  );
  // The editor's own filter is looser, so it is left all that it can be sent.
  const wanted = all.length < MOST_ITEMS ? '' : typed.toLowerCase();
  return all
    .filter((other) => `${linkTo(other)} ${other.title}`.toLowerCase().includes(wanted))
    .filter((other) => !memory.links.includes(linkTo(other)))
    .slice(0, MOST_ITEMS)
    .map((other) => ({
      label: linkTo(other),
      detail: other.status === 'active' ? other.title : `${other.title} [${other.status}]`,
      filterText: `${linkTo(other)} ${other.title}`,
      kind: CompletionItemKind.Reference,
      tags: other.status === 'active' ? [] : [CompletionItemTag.Deprecated],
    }));
}

function paths(project: Project, typed: string): CompletionItem[] {
  const folder = typed.slice(0, typed.lastIndexOf('/') + 1);
  if (!isInsideProject(folder) || folder.includes(':')) return [];
  return listInProject(project, folder)
    .filter((name) => !name.startsWith('.'))
    .map((name) =>
      statsOf(join(project.root, folder, name))?.isDirectory()
        ? { label: `${folder}${name}/`, kind: CompletionItemKind.Folder }
        : { label: folder + name, kind: CompletionItemKind.File },
    );
}

function tasks(project: Project): { index: number; id: string; detail: string }[] {
  return listTaskFiles(project).map(({ index, id, title }) => ({ index, id, detail: maskSecrets(title) }));
}
