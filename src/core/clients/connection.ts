/**
 * Which agents a project has opted in to. The markers are in the store: they cover every work tree, and no file
 * that a clone brings can start recording. Every hook asks first, so this starts no process.
 */

import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileError } from '../base/errors';
import { storeFolder } from '../base/project/folders';
import { replaceFile } from '../base/store/user-file';
import type { ClientName } from './clients';

/** `root` is a work tree's root, as `findRoot` gives it. */
export function agentsFolder(root: string): string {
  return join(storeFolder(root), 'agents');
}

function markerPath(root: string, client: ClientName): string {
  return join(agentsFolder(root), `${client}.connected`);
}

export function isConnected(root: string, client: ClientName): boolean {
  return existsSync(markerPath(root, client));
}

export function setConnected(root: string, client: ClientName, connected: boolean): void {
  const path = markerPath(root, client);
  try {
    if (connected) replaceFile(path, '');
    else rmSync(path, { force: true });
  } catch (error) {
    throw fileError('write', path, error);
  }
}
