/** Where Leftoff keeps what it knows of a project's sessions. All work trees share both folders. */

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt';
import { contentHash } from '../base/hash';
import { CACHES } from '../base/project/folders';
import type { Project } from '../base/project/project';
import { namesIn } from '../base/store/glance';
import { CLIENT_NAMES } from '../clients/clients';
import { isConnected } from '../clients/connection';
import type { Transcript } from './model';

export function keptFolder(project: Project): string {
  return join(project.store, 'sessions');
}

export function isProjectConnected(project: Project): boolean {
  return project.isTrusted && CLIENT_NAMES.some((client) => isConnected(project.root, client));
}

export function progressFolder(project: Project): string {
  return join(CACHES.sessions.folder(project), 'read');
}

/** Holds what was read of a transcript, and how far. */
export function progressPath(
  project: Project,
  { id, path }: Pick<Transcript, 'id' | 'path'>,
  isSkimmed = false,
): string {
  return join(progressFolder(project), `${contentHash(id)}.${contentHash(path)}${isSkimmed ? '.skimmed' : ''}`);
}

/** Deletes the cached readings of transcripts that are gone. Only a kept copy may outlive its transcript. */
export function forgetProgress(project: Project, remaining: readonly Transcript[]): void {
  const folder = progressFolder(project);
  const wanted = new Set(remaining.map(({ id }) => contentHash(id)));
  const unwanted = namesIn(folder).filter((name) => !wanted.has(name.replace(/\..*/, '')));
  // The cache may be read-only.
  for (const name of unwanted) attempt(() => rmSync(join(folder, name)));
}
