/** The original's task files, in `Tasks/tasks` beside the store. They belong to another program, and are only read. */

import { unlessUnreadable } from '../base/errors';
import type { Project } from '../base/project/project';
import { listInProject, readInProject } from '../base/store/source';
import { savedPath } from '../base/store/spelling';
import { taskFolder } from './folder';
import { listIn, splitHeader, textIn, wordIn } from './header';
import { taskName } from './names';

export interface TaskFile {
  index: number;
  /** `TASK-0008` */
  id: string;
  /** From the project's root. */
  path: string;
  title: string;
  status: string;
  isClosed: boolean;
  /** Each as `name (role)`. */
  participants: string[];
  memoryTopic?: string;
  /** The line of `memory_topic`, from 1. */
  memoryTopicLine?: number;
  archivedCommit?: string;
  /** As written in the file. */
  updatedAt?: string;
}

const CLOSED = ['done', 'cancelled', 'canceled'];

export function taskFilePath(project: Project, index: number): string | undefined {
  const folder = taskFolder(project);
  return folder && savedPath(project, folder, `${String(index).padStart(4, '0')}.md`);
}

/** Nothing if the file is missing or cannot be read. */
export function readTaskFile(project: Project, index: number): TaskFile | undefined {
  const path = taskFilePath(project, index);
  const text = path && unlessUnreadable(() => readInProject(project, path));
  return path && text !== undefined ? parseTaskFile(index, path, text) : undefined;
}

export function listTaskFiles(project: Project): TaskFile[] {
  const folder = taskFolder(project);
  return (folder ? listInProject(project, folder) : [])
    .filter((name) => /^\d{4,9}\.md$/i.test(name))
    .flatMap((name) => readTaskFile(project, Number.parseInt(name, 10)) ?? []);
}

function parseTaskFile(index: number, path: string, text: string): TaskFile {
  const { header } = splitHeader(text);
  const status = wordIn(header, 'status') ?? 'unknown';
  const participants: string[] = [];
  for (const line of header.get('participants')?.bullets ?? []) {
    const [, key, value] = /^(persona|role):\s*(.+)$/.exec(line) ?? [];
    if (key && value) participants.push(key === 'persona' ? value : `${participants.pop() ?? ''} (${value})`);
  }
  return {
    index,
    id: taskName(index),
    path,
    title: textIn(header, 'title') ?? '',
    status,
    isClosed: CLOSED.includes(status),
    participants,
    memoryTopic: listIn(header, 'memory_topic')[0] || undefined,
    memoryTopicLine: header.get('memory_topic')?.line,
    archivedCommit: wordIn(header, 'memory_archived_commit'),
    updatedAt: textIn(header, 'updated_at'),
  };
}
