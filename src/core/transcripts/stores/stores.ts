/** Where each client keeps its transcripts. */

import { existsSync, type Stats } from 'node:fs';
import { signatureFrom } from '../../base/store/glance';
import type { DatabaseFile, Store } from '../../clients/client';
import { CLIENT_NAMES, CLIENTS, type ClientName } from '../../clients/clients';
import type { Transcript } from '../model';

export function stores(): Store[] {
  return Object.values(CLIENTS).flatMap((client) => client.stores?.(client.places().home) ?? []);
}

export function databases(roots: string[]): (DatabaseFile & { agent: ClientName })[] {
  return CLIENT_NAMES.flatMap((agent) => {
    const files = CLIENTS[agent].databases?.(CLIENTS[agent].places().home, roots) ?? [];
    return files.filter(({ path }) => existsSync(path)).map((file) => ({ agent, ...file }));
  });
}

export function versionOf(stats: Stats): Pick<Transcript, 'version' | 'modifiedAt'> {
  return { version: signatureFrom(stats), modifiedAt: stats.mtimeMs };
}
