/** The past sessions that bear on the task. A brief only reads this small file, so a hook never waits for the index. */
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { CACHES } from '../../base/project/folders';
import type { Project } from '../../base/project/project';
import { readDisposableJson } from '../../base/store/user-file';

export interface RelatedSession {
  agent?: string;
  id: string;
  title: string;
  at?: string;
}

export interface Related {
  /** A checksum, as a hand-written goal may hold a secret. */
  topic: number;
  /** Changes with the sessions, but not as the latest grows. Nothing if not all of them were read. */
  basis?: number;
  checkedAt: number;
  sessions: RelatedSession[];
}

export function relatedPath(project: Project): string {
  return join(CACHES.search.folder(project), 'related.json');
}

export function readRelated(project: Project, topic: string): Related | undefined {
  const related = readDisposableJson(relatedPath(project)) as Related | undefined;
  const isSound = Array.isArray(related?.sessions) && related.sessions.every((each) => typeof each?.title === 'string');
  return isSound && related?.topic === crc32(topic) ? related : undefined;
}
