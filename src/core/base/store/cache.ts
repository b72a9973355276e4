import { join } from 'node:path';
import { contentHash } from '../hash';
import { worktreeFolder } from '../project/folders';
import type { Project } from '../project/project';
import { readDisposableJson, writeCache } from './user-file';

export function answerPath(project: Pick<Project, 'root'>, name: string): string {
  return join(worktreeFolder(project, 'cache'), `${contentHash(name)}.json`);
}

/** One remembered answer, valid while `basis` (all that it depends on) stays the same. */
export class CachedAnswer<T> {
  private readonly path: string;
  private readonly key: string;

  constructor(project: Project, name: string, basis: unknown) {
    this.path = answerPath(project, name);
    this.key = contentHash(JSON.stringify(basis));
  }

  read(): T | undefined {
    const stored = readDisposableJson(this.path) as { key?: string; answer?: T } | undefined;
    return stored?.key === this.key ? stored.answer : undefined;
  }

  keep(answer: T): T {
    writeCache(this.path, JSON.stringify({ key: this.key, answer }));
    return answer;
  }
}
