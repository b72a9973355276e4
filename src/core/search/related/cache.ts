/** The past sessions that bear on the task. A brief only reads this small file, so a hook never waits for the index. */
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { isMainBranch } from '../../base/git/branches';
import type { Head } from '../../base/git/status';
import { searchFolder } from '../../base/project/folders';
import type { Project } from '../../base/project/project';
import { readDisposableJson } from '../../base/store/user-file';
import type { Task } from '../../task/tasks';

export interface RelatedSession {
  agent?: string;
  id: string;
  title: string;
  at?: string;
}

export interface Related {
  /** A checksum, as a hand-written goal may hold a secret. */
  topic: number;
  /** Changes with the transcripts. Nothing if not all of them were read. */
  basis?: number;
  checkedAt: number;
  sessions: RelatedSession[];
}

export function relatedPath(project: Project): string {
  return join(searchFolder(project), 'related.json');
}

/** The goal, else what the branch is called. Empty if neither says anything. */
export function topicOf(task: Task | undefined, { branch = '' }: Head): string {
  const name = isMainBranch(branch) ? '' : branch.replace(/.*\//, '');
  return task?.goal ?? name.replace(/[-_]/g, ' ');
}

export function readRelated(project: Project, topic: string): Related | undefined {
  const related = readDisposableJson(relatedPath(project)) as Related | undefined;
  const isSound = Array.isArray(related?.sessions) && related.sessions.every((each) => typeof each?.title === 'string');
  return isSound && related?.topic === crc32(topic) ? related : undefined;
}
